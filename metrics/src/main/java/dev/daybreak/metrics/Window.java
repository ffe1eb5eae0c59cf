package dev.daybreak.metrics;

import dev.daybreak.core.metric.Precision;
import dev.daybreak.messages.Names;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;

/** From one instant up to another, at one level. Raw samples expire by windows of five minutes. */
public record Window(Precision precision, long since, long until) {
  /**
   * The window that contains an instant. An hour is cut where the zone's offset changes, so that
   * every hour lies within one day.
   */
  static Window around(Precision precision, long at, ZoneId zone) {
    Instant instant = Instant.ofEpochMilli(at);
    if (precision == Precision.DAYS) {
      LocalDate day = LocalDate.ofInstant(instant, zone);
      Window whole = new Window(precision, start(day, zone), start(day.plusDays(1), zone));
      // Where clocks go back across midnight, the repeated time belongs to the new day.
      return at < whole.until
          ? whole
          : new Window(precision, whole.until, start(day.plusDays(2), zone));
    }
    long length = Math.max(precision.millis(), Precision.MINUTES.millis());
    if (precision != Precision.HOURS) {
      return new Window(
          precision, at - Math.floorMod(at, length), at - Math.floorMod(at, length) + length);
    }
    ZoneRules rules = zone.getRules();
    long since =
        at - Math.floorMod(at + rules.getOffset(instant).getTotalSeconds() * 1000L, length);
    ZoneOffsetTransition last = rules.previousTransition(instant.plusMillis(1));
    ZoneOffsetTransition next = rules.nextTransition(instant);
    return new Window(precision, since, since + length)
        .within(
            last == null ? since : last.toEpochSecond() * 1000,
            next == null ? Long.MAX_VALUE : next.toEpochSecond() * 1000);
  }

  private static long start(LocalDate day, ZoneId zone) {
    return day.atStartOfDay(zone).toInstant().toEpochMilli();
  }

  Window within(long earliest, long latest) {
    return new Window(precision, Math.max(since, earliest), Math.min(until, latest));
  }

  boolean holds(long at) {
    return since <= at && at < until;
  }

  @Override
  public String toString() {
    return Names.lower(precision)
        + " ["
        + Instant.ofEpochMilli(since)
        + ", "
        + Instant.ofEpochMilli(until)
        + ")";
  }
}
