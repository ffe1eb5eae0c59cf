package dev.daybreak.core.deadline;

import static dev.daybreak.core.time.Times.NONE;

import dev.daybreak.core.run.Cycle;
import dev.daybreak.core.run.RunKey;
import dev.daybreak.core.schedule.Firing;
import dev.daybreak.core.settings.Deadline;
import dev.daybreak.core.settings.Timing;
import dev.daybreak.messages.Text;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One time at which a deadline falls due.
 *
 * @param targets the runs that it promises
 * @param unwatchable why it stands in for a deadline that has no occurrence to watch; else empty
 * @param recorded what the record holds, if it was made before its deadline or the graph was edited
 */
public record Occurrence(
    Deadline deadline,
    long due,
    List<Target> targets,
    Text unwatchable,
    @Nullable RecordedOccurrence recorded) {
  public Occurrence(Deadline deadline, long due, List<Target> targets) {
    this(deadline, due, targets, Text.EMPTY, null);
  }

  /**
   * A promised run.
   *
   * @param task -1 while the graph has none of that name
   * @param firing when its cycle is meant to begin
   * @param candidates the runs of which any one delivers it, the preferred ones first
   * @param supposed true if the deadline needs this run but no schedule or pattern predicts it
   */
  public record Target(
      String name,
      int task,
      long cycle,
      long firing,
      List<Candidate> candidates,
      boolean supposed) {
    public static Target unknown(String name, long time) {
      return new Target(name, -1, time, time, List.of(), true);
    }
  }

  /**
   * A run that can deliver a target. {@code firedByHand} is when a person started it, or {@link
   * Times#NONE} for a scheduled run.
   */
  public record Candidate(long cycle, long firedByHand) {
    public static Candidate scheduled(long cycle) {
      return new Candidate(cycle, NONE);
    }

    static Candidate byHand(Firing firing) {
      return new Candidate(firing.cycle(), firing.actual());
    }
  }

  /** Identifies an occurrence across decisions. */
  public record Key(String deadline, long due) {}

  public boolean namesUnknownTask() {
    return targets.stream().anyMatch(target -> target.task() < 0);
  }

  public Key key() {
    return new Key(deadline.name(), due);
  }

  /**
   * The last run that it promises, by which it is known again after its deadline is renamed or its
   * due is moved. A {@code fresh} one takes any run, so only its task is given. Null if it promises
   * none.
   */
  public @Nullable RunKey lastRun() {
    return targets.stream()
        .max(Comparator.comparing(Target::name).thenComparingLong(Target::cycle))
        .map(
            last ->
                new RunKey(
                    last.name(),
                    Cycle.at(deadline.timing() instanceof Timing.Fresh ? 0 : last.cycle())))
        .orElse(null);
  }

  /** Its promised runs. Their cycles are all given as times. */
  public List<RunKey> runs() {
    return targets.stream()
        .map(target -> new RunKey(target.name(), Cycle.at(target.cycle())))
        .toList();
  }

  /** The epoch day on which it is due. */
  public long day() {
    return deadline.clock().day(due);
  }

  /** When the first of its runs is fired. */
  public long firing() {
    return targets.stream().mapToLong(Target::firing).min().orElse(due);
  }
}
