package dev.daybreak.core.diagnosis;

import dev.daybreak.messages.DiagnosisPhrase;
import dev.daybreak.messages.Text;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.stream.Collectors;

/** Says whether an executor keeps up with its work. Its worst member decides. */
public final class ExecutorAnalysis {
  private static final double LONG_WAIT = 1;
  private static final double LONG_QUEUE = 5;
  private static final double SHORTEST_HANG = 10;
  private static final List<Diagnosis.DiagnosisVerdict> WORST_FIRST =
      List.of(
          Diagnosis.DiagnosisVerdict.FULL,
          Diagnosis.DiagnosisVerdict.HUNG,
          Diagnosis.DiagnosisVerdict.FAILING,
          Diagnosis.DiagnosisVerdict.BACKLOG,
          Diagnosis.DiagnosisVerdict.UNKNOWN,
          Diagnosis.DiagnosisVerdict.HEALTHY);

  private ExecutorAnalysis() {}

  /**
   * Diagnoses each executor from its members' readings, which are oldest first. Executors of
   * different kinds may share a name, which then has the kind after it.
   */
  public static List<Diagnosis> diagnose(Collection<List<ExecutorTotals>> histories) {
    Map<String, Map<String, List<List<ExecutorTotals>>>> byName =
        histories.stream()
            .collect(
                Collectors.groupingBy(
                    one -> one.get(0).name(),
                    TreeMap::new,
                    Collectors.groupingBy(
                        one -> one.get(0).kind(), TreeMap::new, Collectors.toList())));
    List<Diagnosis> all = new ArrayList<>();
    byName.forEach(
        (name, kinds) ->
            kinds.forEach(
                (kind, members) ->
                    all.add(
                        executor(
                            kinds.size() == 1 || kind.equals("executor")
                                ? name
                                : name + " (" + kind + ")",
                            members))));
    return all;
  }

  private static Diagnosis executor(String name, List<List<ExecutorTotals>> members) {
    List<ExecutorBacklog> queues =
        members.stream()
            .map(ExecutorAnalysis::sinceRestart)
            .sorted(Comparator.comparing(one -> one.after().member()))
            .toList();
    return queues.stream()
        .map(one -> member(name, one, queues))
        .min(Comparator.<Diagnosis>comparingInt(one -> WORST_FIRST.indexOf(one.verdict())))
        .orElseThrow();
  }

  private static ExecutorBacklog sinceRestart(List<ExecutorTotals> readings) {
    ExecutorTotals last = readings.get(readings.size() - 1);
    return new ExecutorBacklog(
        readings.stream().filter(last::continues).findFirst().orElse(last), last);
  }

  private static Diagnosis member(String name, ExecutorBacklog one, List<ExecutorBacklog> all) {
    Text where =
        all.size() == 1 ? Text.EMPTY : DiagnosisPhrase.ON_MEMBER.text(one.after().member());
    BiFunction<Diagnosis.DiagnosisVerdict, Text, Diagnosis> found =
        (verdict, evidence) ->
            new Diagnosis(
                name,
                verdict,
                null,
                null,
                where.plus(evidence),
                remedy(verdict, one),
                List.of(),
                all);
    if (one.more("rejected") + one.more("overflows") > 0
        || (one.after().get("queueSize") > 0 && one.after().get("remainingQueueCapacity") == 0)) {
      return found.apply(
          Diagnosis.DiagnosisVerdict.FULL, DiagnosisPhrase.QUEUE_FULL.text(one.waiting()));
    }
    if (!one.after().figures().containsKey("started")) {
      return found.apply(Diagnosis.DiagnosisVerdict.UNKNOWN, DiagnosisPhrase.NO_STATISTICS.text());
    }
    if (one.seconds() <= 0) {
      return found.apply(Diagnosis.DiagnosisVerdict.UNKNOWN, DiagnosisPhrase.JUST_STARTED.text());
    }
    boolean unmoved = one.more("started") == 0 && one.more("completed") == 0;
    boolean still = unmoved && one.before().waiting() > 0 && one.waiting() > 0;
    if ((still || (unmoved && one.after().running() > 0))
        && one.seconds() >= Math.max(SHORTEST_HANG, 3 * one.meanRun().orElse(0))) {
      // If no task has ever ended and none is kept waiting, the tasks may simply be long.
      return found.apply(
          still || one.meanRun().isPresent()
              ? Diagnosis.DiagnosisVerdict.HUNG
              : Diagnosis.DiagnosisVerdict.UNKNOWN,
          DiagnosisPhrase.EXECUTOR_HUNG.text(
              Diagnosis.time(one.seconds()), one.after().running(), one.waiting()));
    }
    if (2 * one.more("failed") > one.more("completed")) {
      return found.apply(
          Diagnosis.DiagnosisVerdict.FAILING,
          DiagnosisPhrase.LAST_TASKS_FAILED.text(one.more("failed"), one.more("completed")));
    }
    boolean behind =
        still
            || one.meanWait().orElse(0) >= Math.max(LONG_WAIT, one.meanRun().orElse(0))
            || (one.before().waiting() > 0 && one.waiting() > LONG_QUEUE * one.completions());
    Text waits =
        one.meanWait().isEmpty()
            ? Text.EMPTY
            : DiagnosisPhrase.QUEUE_WAIT.text(Diagnosis.time(one.meanWait().getAsDouble()));
    Text drain =
        one.waiting() == 0
            ? Text.EMPTY
            : one.timeToDrain().isEmpty()
                ? DiagnosisPhrase.QUEUE_NOT_SHRINKING.text()
                : DiagnosisPhrase.QUEUE_DRAINS_IN.text(
                    Diagnosis.time(one.timeToDrain().getAsDouble()));
    return found.apply(
        behind ? Diagnosis.DiagnosisVerdict.BACKLOG : Diagnosis.DiagnosisVerdict.HEALTHY,
        (one.waiting() == 1 ? DiagnosisPhrase.ONE_TASK_WAITING : DiagnosisPhrase.TASKS_WAITING)
            .text(waits, one.waiting(), drain));
  }

  private static Text remedy(Diagnosis.DiagnosisVerdict verdict, ExecutorBacklog one) {
    long needed = (long) Math.ceil(one.arrivals() * one.meanRun().orElse(0) / 0.8);
    if (verdict == Diagnosis.DiagnosisVerdict.HUNG) {
      return DiagnosisPhrase.TAKE_THREAD_DUMP.text();
    }
    if (verdict == Diagnosis.DiagnosisVerdict.FAILING) {
      return DiagnosisPhrase.SEE_JOB_LOG.text();
    }
    return !verdict.trouble()
        ? Text.EMPTY
        : verdict == Diagnosis.DiagnosisVerdict.BACKLOG
                && needed > Math.max(1, one.after().get("maximumPoolSize"))
            ? DiagnosisPhrase.THREADS_NEEDED.text(needed)
            : DiagnosisPhrase.ADVICE_MORE_THREADS.text();
  }
}
