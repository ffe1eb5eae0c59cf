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
   * Empty if nothing started, and for Hazelcast's scheduled executors, whose latency includes the
   * intended delay.
   */
  public OptionalDouble meanWait() {
    return more("started") <= 0 || (after.scheduled() && !after.figures().containsKey("rejected"))
        ? OptionalDouble.empty()
        : OptionalDouble.of(more("totalStartLatency") / 1000.0 / more("started"));
  }

  /** Over its whole life, if nothing has completed lately. */
  public OptionalDouble meanRun() {
    return more("completed") > 0
        ? OptionalDouble.of(more("totalExecutionTime") / 1000.0 / more("completed"))
        : after.get("completed") > 0
            ? OptionalDouble.of(after.get("totalExecutionTime") / 1000.0 / after.get("completed"))
            : OptionalDouble.empty();
  }

  /** Empty if the queue is not shrinking. */
  public OptionalDouble timeToDrain() {
    // A few long tasks end too seldom for the queue's own movement to say much.
    boolean few = more("completed") < FEW && after.running() > 0 && meanRun().orElse(0) > 0;
    double shrinking =
        few
            ? Math.max(0, after.running() / meanRun().getAsDouble() - arrivals())
            : rate(before.waiting() - after.waiting());
    return waiting() == 0
        ? OptionalDouble.of(0)
        : shrinking == 0 ? OptionalDouble.empty() : OptionalDouble.of(waiting() / shrinking);
  }

  /** All the members as one. */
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
                            figure, value, figure.equals("creationTime") ? Math::min : Long::sum)));
    return new ExecutorTotals(members.get(0).kind(), members.get(0).name(), "", at, sums);
  }
}
