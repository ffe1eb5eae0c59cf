package dev.daybreak.core.settings;

import static dev.daybreak.core.time.Times.HOUR;
import static dev.daybreak.core.time.Times.MINUTE;

/**
 * The thresholds of paging. Lengths are seconds.
 *
 * @param certain the miss chance that pages at once, if a finding explains it
 * @param likely the miss chance at which an occurrence is at risk, and pages at the warning time
 * @param lead how long before act by a run that needs a person pages
 * @param slip how much later the forecast must move for a follow-up message
 * @param resolveAfter how long an occurrence must be on track to leave its incident
 * @param together runs that fail within this of each other share an incident
 * @param classicMargin how near due the classic estimate must be for a finding to page
 */
public record PagingRules(
    Policy policy,
    double certain,
    double likely,
    Threshold lead,
    long slip,
    Threshold resolveAfter,
    long together,
    Threshold classicMargin) {
  public static final PagingRules DEFAULT =
      new PagingRules(
          Policy.FORECAST,
          0.9,
          0.4,
          Threshold.byDefault(30 * MINUTE),
          HOUR,
          Threshold.byDefault(15 * MINUTE),
          5 * MINUTE,
          Threshold.byDefault(20 * MINUTE));
}
