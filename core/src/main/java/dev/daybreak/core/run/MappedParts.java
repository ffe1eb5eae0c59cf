package dev.daybreak.core.run;

import static dev.daybreak.core.time.Times.NONE;

import dev.daybreak.core.time.Times;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Adds up the attempts of a run's parts. A task that is not mapped has one part. */
final class MappedParts {
  private static final List<AttemptState> BEST_TO_WORST =
      List.of(
          AttemptState.SKIPPED,
          AttemptState.SUCCESS,
          AttemptState.WAITING,
          AttemptState.QUEUED,
          AttemptState.RUNNING,
          AttemptState.RETRYING,
          AttemptState.PAUSED,
          AttemptState.FAILED,
          AttemptState.KILLED);
  private static final Comparator<Attempt> FURTHER_FROM_DONE =
      Comparator.<Attempt>comparingInt(row -> BEST_TO_WORST.indexOf(row.state()))
          .thenComparing(row -> row.state().failure() && row.trigger() == Trigger.MANUAL)
          .thenComparingInt(row -> row.state().failure() ? row.number() : 0)
          .thenComparingLong(row -> row.state().finished() ? row.ended() : ~row.opened());

  private MappedParts() {}

  static List<List<Attempt>> of(List<Attempt> rows) {
    List<List<Attempt>> parts = new ArrayList<>();
    Attempt previous = null;
    for (Attempt row : rows) {
      if (row.trigger() == Trigger.BACKFILL) {
        continue;
      }
      if (previous == null || !previous.part().equals(row.part())) {
        parts.add(new ArrayList<>());
      } else if (repeats(previous, row)) {
        continue;
      }
      parts.get(parts.size() - 1).add(row);
      previous = row;
    }
    // Before a mapped task expands, schedulers show one waiting row with no part.
    if (parts.size() > 1 && parts.get(0).stream().allMatch(MappedParts::placeholder)) {
      parts.remove(0);
    }
    return parts;
  }

  /** Rerunning a workflow can list its untouched tasks again, under a new attempt number. */
  private static boolean repeats(Attempt previous, Attempt row) {
    return row.start() != NONE
        && row.start() == previous.start()
        && row.end() == previous.end()
        && row.state() == previous.state();
  }

  private static boolean placeholder(Attempt row) {
    return row.part().isEmpty() && row.state().compareTo(AttemptState.QUEUED) <= 0;
  }

  static @Nullable Attempt current(List<List<Attempt>> parts) {
    Attempt worst = parts.stream().map(MappedParts::last).max(FURTHER_FROM_DONE).orElse(null);
    if (worst == null || parts.size() == 1) {
      return worst;
    }
    long first = firstStart(parts);
    boolean betweenParts =
        worst.state().compareTo(AttemptState.RUNNING) <= 0 && worst.number() == 1;
    // A mapped task's usual duration runs from its first part's start, so its running time must
    // too.
    return betweenParts && first != NONE
        ? worst.with(AttemptState.RUNNING, first, NONE, NONE)
        : worst;
  }

  /** Null unless every part has finished, and not all by being skipped. */
  static @Nullable Attempt success(
      List<List<Attempt>> parts, long due, Predicate<Attempt> accepted) {
    Attempt latest = null;
    long start = NONE;
    boolean byHand = false;
    for (List<Attempt> part : parts) {
      Attempt found = standingSuccess(part, due, accepted);
      if (found == null) {
        if (last(part).state() != AttemptState.SKIPPED) {
          return null;
        }
        continue;
      }
      start = Times.earlier(start, found.start());
      byHand |= found.trigger() == Trigger.MANUAL;
      if (latest == null || found.ended() > latest.ended()) {
        latest = found;
      }
    }
    if (latest == null || parts.size() == 1) {
      return latest;
    }
    return new Attempt(
        latest.task(),
        latest.cycle(),
        latest.number(),
        latest.part(),
        AttemptState.SUCCESS,
        byHand ? Trigger.MANUAL : Trigger.SCHEDULED,
        NONE,
        start,
        latest.ended(),
        NONE);
  }

  private static @Nullable Attempt standingSuccess(
      List<Attempt> part, long due, Predicate<Attempt> accepted) {
    for (int i = 0; i < part.size(); i++) {
      Attempt row = part.get(i);
      boolean cleared = i + 1 < part.size() && part.get(i + 1).opened() < due;
      if (row.state() == AttemptState.SUCCESS && !cleared && accepted.test(row)) {
        return row;
      }
    }
    return null;
  }

  /**
   * The seconds that the parts which have not started will take, at the pace of those that have.
   */
  static long backlog(List<List<Attempt>> parts) {
    List<Attempt> lasts = parts.stream().map(MappedParts::last).toList();
    double each =
        lasts.stream()
            .filter(row -> row.state() == AttemptState.SUCCESS && row.timed())
            .mapToLong(row -> row.end() - row.start())
            .average()
            .orElse(0);
    long waiting =
        lasts.stream().filter(row -> row.state().compareTo(AttemptState.QUEUED) <= 0).count();
    List<Attempt> started =
        lasts.stream()
            .filter(row -> row.start() != NONE && row.state().compareTo(AttemptState.QUEUED) > 0)
            .toList();
    long latest = started.stream().mapToLong(Attempt::start).max().orElse(NONE);
    long abreast =
        started.stream().filter(row -> !row.state().ended() || row.end() > latest).count();
    return Math.round(each * Math.ceil(waiting / (double) Math.max(1, abreast)));
  }

  static long firstStart(List<List<Attempt>> parts) {
    return parts.stream()
        .flatMap(List::stream)
        .filter(row -> row.state().compareTo(AttemptState.QUEUED) > 0)
        .mapToLong(Attempt::start)
        .reduce(NONE, Times::earlier);
  }

  static int failures(List<List<Attempt>> parts) {
    return parts.stream()
        .mapToInt(part -> (int) part.stream().filter(row -> row.state().failure()).count())
        .max()
        .orElse(0);
  }

  private static Attempt last(List<Attempt> part) {
    return part.get(part.size() - 1);
  }
}
