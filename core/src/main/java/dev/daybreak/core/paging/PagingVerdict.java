package dev.daybreak.core.paging;

import dev.daybreak.core.forecast.Cause;
import dev.daybreak.core.plan.Conditions;
import dev.daybreak.messages.Text;
import org.jspecify.annotations.Nullable;

/**
 * The verdict on one open occurrence, before incidents are taken into account.
 *
 * @param cause the run to name; null for general load, and when there is no trouble
 * @param reason why it pages, or why not
 * @param outage set if the trouble is that its runs cannot be seen
 * @param forWarning whether it pages only because its warning time has come
 */
public record PagingVerdict(
    Urgency level,
    @Nullable Cause cause,
    Text reason,
    Conditions.@Nullable Outage outage,
    boolean forWarning) {
  PagingVerdict(
      Urgency level, @Nullable Cause cause, Text reason, Conditions.@Nullable Outage outage) {
    this(level, cause, reason, outage, false);
  }

  PagingVerdict(Urgency level, @Nullable Cause cause, Text reason) {
    this(level, cause, reason, null);
  }

  /** From least to most urgent. */
  public enum Urgency {
    ON_TRACK,
    UNKNOWN,
    THREATENED,
    PAGE
  }
}
