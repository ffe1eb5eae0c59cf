package dev.daybreak.core.diagnosis;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class QueueingTest {
  private static ExecutorTotals totals(String kind, long second, String figures) {
    return new ExecutorTotals(
        kind,
        "work",
        "m",
        second * 1000,
        Stream.of(figures.split(" ", -1))
            .map(one -> one.split("=", -1))
            .collect(Collectors.toMap(one -> one[0], one -> Long.parseLong(one[1]))));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      scheduledExecutor | started=2 completed=1 overdue=5 | started=2 completed=1 overdue=5 totalExecutionTime=50 | HUNG | Waiting: 5
      executor | started=1 pending=4 | started=1 pending=4 | UNKNOWN | Waiting: 4
      executor | started=3 completed=3 unobserved=3 | started=3 completed=3 unobserved=3 | UNKNOWN | cannot be seen
      scheduledExecutor | started=0 pending=5 overdue=0 | started=0 pending=5 overdue=0 | HEALTHY | 0 tasks
      executor | started=2 running=2 | started=2 running=2 | UNKNOWN | Running: 2
      executor | started=3 completed=1 totalExecutionTime=50 | started=3 completed=1 totalExecutionTime=50 | HUNG | Running: 2
      executor | started=0 | started=9 completed=9 failed=9 | FAILING | 9 of its last 9
      executor | started=4 completed=4 failed=4 | started=4 completed=4 failed=4 | FAILING | 4 of its last 4
      executor | started=0 | started=10 completed=10 failed=4 | HEALTHY | 4 of its last 10
      executor | started=9 completed=9 failed=0 | started=69 completed=9 cancelled=60 failed=0 | FAILING | 60 tasks were all cancelled
      executor | started=0 | started=9 completed=9 | HEALTHY | does not say whether its tasks succeed
      scheduledExecutor | started=1 maximumPoolSize=16 | started=13 completed=12 totalExecutionTime=48000 maximumPoolSize=16 | UNKNOWN | skips a periodic run
      scheduledExecutor | started=1 completed=1 pending=1 | started=61 completed=61 pending=1 totalExecutionTime=3000 | HEALTHY | 0 tasks
      executor | started=0 | started=9 completed=9 overflows=4 | FULL | full
      executor | started=9 creationTime=1 | started=20 creationTime=2 | UNKNOWN | restarted
      executor | started=2 pending=58 | started=4 completed=2 pending=56 totalExecutionTime=60000 | BACKLOG | gone in 14m
      """)
  void aMinutesFiguresGiveTheirVerdict(
      String kind, String before, String after, Diagnosis.DiagnosisVerdict verdict, String words) {
    Diagnosis diagnosis =
        ExecutorAnalysis.diagnose(
                List.of(List.of(totals(kind, 0, before), totals(kind, 60, after))))
            .get(0);
    assertThat(diagnosis.verdict()).isEqualTo(verdict);
    assertThat(diagnosis.evidence().english()).contains(words);
  }

  @Test
  void aStageWhoseThreadsHaveDiedIsHung() {
    Vertex read =
        new Vertex("a", "read", List.of(), 1, List.of(new Subtask(0, true, 0, 1000, 0, 0, 0)));
    assertThat(
            BackPressureAnalysis.diagnose(
                    "job", List.of(read, new Vertex("b", "write", List.of("a"), 1, List.of())), 0)
                .evidence()
                .english())
        .startsWith("no thread works in write");
  }

  @Test
  void aStageWhoseThreadsHaveDiedIsHungAlsoWhileItsQueueHasRoom() {
    Vertex read =
        new Vertex("a", "read", List.of(), 1, List.of(new Subtask(0, true, 10, 0, 990, 10, 10)));
    assertThat(
            BackPressureAnalysis.diagnose(
                    "job", List.of(read, new Vertex("b", "write", List.of("a"), 1, List.of())), 0)
                .verdict())
        .isEqualTo(Diagnosis.DiagnosisVerdict.HUNG);
  }
}
