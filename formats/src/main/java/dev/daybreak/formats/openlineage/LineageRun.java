package dev.daybreak.formats.openlineage;

import static dev.daybreak.core.time.Times.NONE;

import dev.daybreak.core.run.AttemptState;
import dev.daybreak.core.time.Times;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * All that the events of one run have said. Merging is commutative and idempotent, so events may
 * come in any order and any number of times. This is stored as JSON, so do not rename its fields.
 *
 * @param first the time of its earliest event
 * @param start like the other times, {@link Times#NONE} if no event has given it
 * @param end when it reached a terminal state
 * @param details single values, such as its parent or its try number
 * @param marks what it read ("in ..."), wrote ("out ...") and follows ("after ...")
 * @param steps for a DAG: each task's downstream tasks
 * @param states for a DAG: how each task ended
 */
public record LineageRun(
    String id,
    LineageJob job,
    long first,
    long start,
    long end,
    AttemptState state,
    long nominal,
    @Nullable LineageJob parentJob,
    Map<String, String> details,
    Set<String> marks,
    Map<String, Set<String>> steps,
    Map<String, String> states) {
  static final String KIND = "kind";
  static final String PARENT = "parent";
  static final String FAILED_AT = "failed";
  static final String COMPLETED_AT = "completed";
  static final String ERROR = "error";

  /**
   * The key of the detail that orders jobs by when each was first seen. Runs stored in format 1 do
   * not have it.
   */
  static final String ARRIVAL = "arrival";

  long arrival() {
    return detail(ARRIVAL).isEmpty() ? 0 : Long.parseLong(detail(ARRIVAL));
  }

  LineageRun arrivedAt(long arrival) {
    Map<String, String> dated = new HashMap<>(details);
    dated.put(ARRIVAL, Long.toString(arrival).intern());
    return new LineageRun(
        id,
        job,
        first,
        start,
        end,
        state,
        nominal,
        parentJob,
        Map.copyOf(dated),
        marks,
        steps,
        states);
  }

  LineageRun merge(LineageRun other) {
    return new LineageRun(
        id,
        job.compareTo(other.job) <= 0 ? job : other.job,
        Math.min(first, other.first),
        earlier(start, other.start),
        Math.max(end, other.end),
        worse(state, other.state),
        earlier(nominal, other.nominal),
        Stream.of(parentJob, other.parentJob)
            .filter(Objects::nonNull)
            .min(Comparator.naturalOrder())
            .orElse(null),
        union(details, other.details, BinaryOperator.maxBy(Comparator.<String>naturalOrder())),
        union(marks, other.marks),
        union(steps, other.steps, LineageRun::union),
        union(states, other.states, BinaryOperator.minBy(Comparator.<String>naturalOrder())));
  }

  /** Some producers send COMPLETE after FAIL for one run, and that must not read as a success. */
  private static AttemptState worse(AttemptState one, AttemptState other) {
    return one.failure() != other.failure()
        ? (one.failure() ? one : other)
        : one.compareTo(other) >= 0 ? one : other;
  }

  private static long earlier(long one, long other) {
    return one == NONE || other == NONE ? Math.max(one, other) : Math.min(one, other);
  }

  private static Set<String> union(Set<String> one, Set<String> other) {
    return Stream.concat(one.stream(), other.stream()).collect(Collectors.toUnmodifiableSet());
  }

  private static <T> Map<String, T> union(
      Map<String, T> one, Map<String, T> other, BinaryOperator<T> both) {
    return Stream.concat(one.entrySet().stream(), other.entrySet().stream())
        .collect(Collectors.toUnmodifiableMap(Map.Entry::getKey, Map.Entry::getValue, both));
  }

  String detail(String name) {
    return details.getOrDefault(name, "");
  }

  boolean dag() {
    return detail(KIND).equals("DAG");
  }

  /** A job event describes a job without running it. */
  boolean ran() {
    return !id.startsWith("job ");
  }

  Stream<String> marked(String kind) {
    return marks.stream()
        .filter(mark -> mark.startsWith(kind + " "))
        .map(mark -> mark.substring(kind.length() + 1));
  }

  boolean dbtNode() {
    return detail(KIND).equals("DBT");
  }

  /**
   * When a person marked it a success after it had failed, or {@link Times#NONE}. Airflow reports
   * that under the failed run's id.
   */
  long markedAt() {
    boolean both =
        detail(KIND).equals("TASK")
            && !detail(FAILED_AT).isEmpty()
            && !detail(COMPLETED_AT).isEmpty();
    return both && Long.parseLong(detail(COMPLETED_AT)) > Long.parseLong(detail(FAILED_AT))
        ? Long.parseLong(detail(COMPLETED_AT))
        : NONE;
  }
}
