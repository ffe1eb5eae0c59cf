package dev.daybreak.core.diagnosis;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;

/**
 * What one member's executor did between two readings. Times are seconds, and rates are tasks a
 * second.
 */
public record ExecutorBacklog(ExecutorTotals before, ExecutorTotals after) {
  private static final int FEW = 10;

  double seconds() {
    return (after.at() - before.at()) / 1000.0;
  }

  long more(String figure) {
    return after.get(figure) - before.get(figure);
  }

  private double rate(long tasks) {
    return seconds() <= 0 ? 0 : Math.max(0, tasks) / seconds();
  }

  public long waiting() {
    return after.waiting();
  }

  public double completions() {
    return rate(more("completed"));
  }

  public double arrivals() {
    return rate(more("started") + after.waiting() - before.waiting());
  }

  /**
   * The mean seconds that a task waited to start. Empty if nothing started, and for Hazelcast's
   * scheduled executors, whose latency includes the intended delay.
   */
  public OptionalDouble meanWait() {
    return more("started") <= 0
            || !after.has("totalStartLatency")
            || (after.scheduled() && !after.figures().containsKey("rejected"))
        ? OptionalDouble.empty()
        : OptionalDouble.of(more("totalStartLatency") / 1000.0 / more("started"));
  }

  /**
   * The mean seconds that a task ran between the readings or, if none completed then, since the
   * executor was created.
   */
  public OptionalDouble meanRun() {
    if (!after.has("totalExecutionTime")) {
      return OptionalDouble.empty();
    }
    return more("completed") > 0
        ? OptionalDouble.of(more("totalExecutionTime") / 1000.0 / more("completed"))
        : after.get("completed") > 0
            ? OptionalDouble.of(after.get("totalExecutionTime") / 1000.0 / after.get("completed"))
            : OptionalDouble.empty();
  }

  /** The seconds until the queue is empty; empty if it is not shrinking. */
  public OptionalDouble timeToDrain() {
    // With few completions the change in queue size is too noisy, so use the mean run time.
    boolean few =
        more("completed") < FEW
            && after.running() > 0
            && meanRun().orElse(0) > 0
            && (more("completed") > 0 || seconds() < 3 * meanRun().orElse(0));
    double shrinking =
        few
            ? Math.max(0, after.running() / meanRun().getAsDouble() - arrivals())
            : rate(before.waiting() - after.waiting());
    return waiting() == 0
        ? OptionalDouble.of(0)
        : shrinking == 0 ? OptionalDouble.empty() : OptionalDouble.of(waiting() / shrinking);
  }

  /** Adds up the readings of all members. */
  public static ExecutorBacklog sum(List<ExecutorBacklog> members) {
    return new ExecutorBacklog(
        sum(
            members.stream().map(ExecutorBacklog::before).toList(),
            members.stream().mapToLong(one -> one.before.at()).min().orElseThrow()),
        sum(
            members.stream().map(ExecutorBacklog::after).toList(),
            members.stream().mapToLong(one -> one.after.at()).max().orElseThrow()));
  }

  private static ExecutorTotals sum(List<ExecutorTotals> members, long at) {
    Map<String, Long> sums = new LinkedHashMap<>();
    members.forEach(
        member ->
            member
                .figures()
                .forEach(
                    (figure, value) ->
                        sums.merge(
                            figure,
                            value,
                            figure.equals("creationTime")
                                ? Math::min
                                : figure.matches("oldest.*|longest.*") ? Math::max : Long::sum)));
    return new ExecutorTotals(members.get(0).kind(), members.get(0).name(), "", at, sums);
  }
}
