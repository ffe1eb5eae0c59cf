package dev.daybreak.core.advice;

import dev.daybreak.core.deadline.Occurrence;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;

/** An occurrence that landed, with the runs that delivered it. */
record PastOccurrence(Occurrence occurrence, List<PastRun> runs) {
  String deadline() {
    return occurrence.deadline().name();
  }

  /** Seconds after its due time, given each run's end. */
  long lateness(ToLongFunction<PastRun> ends) {
    return runs.stream().mapToLong(ends).max().orElseThrow() - occurrence.due();
  }

  long lateness() {
    return lateness(run -> run.end);
  }

  /** Its critical path, last run first. */
  List<PastRun> path() {
    return Stream.iterate(
            Collections.max(runs, Comparator.comparingLong(run -> run.end)),
            Objects::nonNull,
            PastRun::via)
        .toList();
  }
}
