package dev.daybreak.watch.port.store;

import java.util.Map;
import java.util.Set;

/**
 * The open incident of a rule on metrics.
 *
 * @param beyond the series that have been reported as beyond its bound
 * @param silent for each series that has no data, since when
 * @param wellSince since when no series has been in trouble, or 0
 */
public record RuleBreach(
    String rule,
    String incident,
    long opened,
    Set<String> beyond,
    Map<String, Long> silent,
    long wellSince) {

  /** Firing, no_data, or recovering. */
  public String state() {
    return wellSince != 0
        ? "recovering"
        : beyond.stream().anyMatch(series -> !silent.containsKey(series)) ? "firing" : "no_data";
  }
}
