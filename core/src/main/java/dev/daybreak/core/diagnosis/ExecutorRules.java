package dev.daybreak.core.diagnosis;

import dev.daybreak.core.diagnosis.Diagnosis.DiagnosisVerdict;
import dev.daybreak.messages.DiagnosisPhrase;
import dev.daybreak.messages.Text;
import java.util.List;
import java.util.Optional;

/**
 * The rules that give one member's executor its verdict. Times are seconds.
 *
 * @param leastRunning the fewest tasks that any reading found running
 */
record ExecutorRules(ExecutorBacklog one, long leastRunning) {
  private static final double LONG_WAIT = 1;
  private static final double LONG_QUEUE = 5;
  private static final double SHORTEST_HANG = 10;
  private static final double SHORTEST_STUCK_TASK = 30;

  /** With no task that has ended to compare with, one may take this long. */
  private static final double LONGEST_FIRST_TASK = 3600;

  /** Hazelcast reads its figures one after another, so they may disagree by this many tasks. */
  private static final long READ_APART = 2;

  record RuleResult(DiagnosisVerdict verdict, Text evidence) {}

  RuleResult judge() {
    ExecutorTotals now = one.after();
    long refused = one.more("refused");
    if (one.more("rejected") + one.more("overflows") > 0
        || refused > (now.get("refused") > now.get("queueSize") + READ_APART ? 0 : READ_APART)
        || (now.get("queueSize") > 0 && now.get("remainingQueueCapacity") == 0)) {
      return new RuleResult(DiagnosisVerdict.FULL, DiagnosisPhrase.QUEUE_FULL.text(one.waiting()));
    }
    if (!now.has("started")) {
      return new RuleResult(DiagnosisVerdict.UNKNOWN, DiagnosisPhrase.NO_STATISTICS.text());
    }
    if (now.get("died") > 0) {
      return new RuleResult(DiagnosisVerdict.FAILING, DiagnosisPhrase.PERIODIC_DIED.text());
    }
    if (one.seconds() <= 0) {
      return new RuleResult(DiagnosisVerdict.UNKNOWN, DiagnosisPhrase.JUST_STARTED.text());
    }
    return oldTask().or(this::standstill).or(this::heldThreads).orElseGet(this::flow);
  }

  /** A probe knows how long each running task has run. */
  private Optional<RuleResult> oldTask() {
    double age = one.after().get("oldestRunningTime") / 1000.0;
    double longest = one.after().get("longestExecutionTime") / 1000.0;
    return age
            < (one.meanRun().isEmpty()
                ? LONGEST_FIRST_TASK
                : Math.max(SHORTEST_STUCK_TASK, 10 * longest))
        ? Optional.empty()
        : Optional.of(
            new RuleResult(
                DiagnosisVerdict.HUNG,
                DiagnosisPhrase.OLD_TASK.text(
                    Diagnosis.time(age),
                    Diagnosis.time(longest),
                    one.after().running(),
                    one.waiting())));
  }

  private boolean longEnough() {
    return one.seconds() >= Math.max(SHORTEST_HANG, 3 * one.meanRun().orElse(0));
  }

  private boolean keptWaiting() {
    return one.after().unmovedSince(one.before())
        && one.before().waiting() > 0
        && one.waiting() > 0;
  }

  private Optional<RuleResult> standstill() {
    if (!longEnough()
        || !(keptWaiting()
            || (one.after().unmovedSince(one.before()) && one.after().running() > 0))) {
      return Optional.empty();
    }
    return Optional.of(
        one.meanRun().isEmpty() && one.seconds() < LONGEST_FIRST_TASK
            ? new RuleResult(
                DiagnosisVerdict.UNKNOWN,
                DiagnosisPhrase.MAY_BE_LONG.text(one.after().running(), one.waiting()))
            : new RuleResult(
                DiagnosisVerdict.HUNG,
                DiagnosisPhrase.EXECUTOR_HUNG.text(
                    Diagnosis.time(one.seconds()), one.after().running(), one.waiting())));
  }

  /**
   * Without the tasks' ages, a stuck thread shows as a running task that the ended ones' times do
   * not account for. One such may be a short task that each reading happened to catch.
   */
  private Optional<RuleResult> heldThreads() {
    long held = Math.round(leastRunning - busyThreads());
    return one.after().has("running")
            || one.more("completed") == 0
            || !longEnough()
            || held < 1
            || held * 4 < leastRunning
        ? Optional.empty()
        : Optional.of(
            new RuleResult(
                held > 1 ? DiagnosisVerdict.HUNG : DiagnosisVerdict.UNKNOWN,
                DiagnosisPhrase.THREADS_HELD.text(
                    Diagnosis.time(one.seconds()), held, one.after().get("maximumPoolSize"))));
  }

  /** A count between the readings or, if no task completed then, since the executor was created. */
  private long lately(String figure) {
    return one.more("completed") == 0 ? one.after().get(figure) : one.more(figure);
  }

  private RuleResult flow() {
    Text failures =
        lately("failed") == 0
            ? Text.EMPTY
            : DiagnosisPhrase.LAST_TASKS_FAILED.text(lately("failed"), lately("completed"));
    if (2 * lately("failed") > lately("completed")) {
      return new RuleResult(DiagnosisVerdict.FAILING, failures);
    }
    // Only a probe knows that a cancelled task had started. A scheduler's timers are cancelled as a
    // matter of course.
    if (one.after().has("failed")
        && !one.after().scheduled()
        && one.more("completed") == 0
        && Math.min(one.more("started"), one.more("cancelled")) > 1) {
      return new RuleResult(
          DiagnosisVerdict.FAILING, DiagnosisPhrase.ALL_CANCELLED.text(one.more("cancelled")));
    }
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
    Text queue =
        (one.waiting() == 1 ? DiagnosisPhrase.ONE_TASK_WAITING : DiagnosisPhrase.TASKS_WAITING)
            .text(waits, one.waiting(), drain);
    if (keptWaiting()
        || one.meanWait().orElse(0) >= Math.max(LONG_WAIT, one.meanRun().orElse(0))
        || (one.before().waiting() > 0 && one.waiting() > LONG_QUEUE * one.completions())) {
      return new RuleResult(DiagnosisVerdict.BACKLOG, queue);
    }
    Text unseen = unseen();
    if (!unseen.isEmpty()) {
      return new RuleResult(DiagnosisVerdict.UNKNOWN, Text.sentences(List.of(queue, unseen)));
    }
    return new RuleResult(
        DiagnosisVerdict.HEALTHY,
        Text.sentences(
            List.of(
                queue,
                one.after().has("failed") ? failures : DiagnosisPhrase.FAILURES_UNCOUNTED.text())));
  }

  /** What could be wrong without showing in the figures, or empty. */
  private Text unseen() {
    if (2 * lately("unobserved") > lately("completed")) {
      return DiagnosisPhrase.OUTCOMES_UNSEEN.text();
    }
    return one.after().scheduled() && !one.after().has("overdue")
        ? unseenInHazelcastTimers()
        : Text.EMPTY;
  }

  /**
   * A periodic task counts as pending between its runs. Hazelcast reports neither its period nor
   * the runs that it skips.
   */
  private Text unseenInHazelcastTimers() {
    ExecutorTotals now = one.after();
    if (now.get("pending") > 0 && one.more("started") == 0) {
      return DiagnosisPhrase.TIMERS_SILENT.text();
    }
    long usableThreads =
        Math.min(now.get("pending") + now.running(), Math.max(1, now.get("maximumPoolSize")));
    return usableThreads > 0 && busyThreads() >= usableThreads / 2.0
        ? DiagnosisPhrase.TIMERS_BUSY.text()
        : Text.EMPTY;
  }

  /** How many threads the tasks that ended between the readings kept busy, on average. */
  private double busyThreads() {
    return one.more("totalExecutionTime") / 1000.0 / one.seconds();
  }
}
