package dev.daybreak.core.time;

import static dev.daybreak.core.time.Times.HOUR;

import java.time.Instant;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Converts between instants and wall-clock seconds in one zone. A forecast does this for every run,
 * so the zone's transitions are kept in arrays and nothing is allocated.
 */
public final class WallClock {
  private static final Map<ZoneId, WallClock> KNOWN = new ConcurrentHashMap<>();
  private static final Instant LAST = Instant.parse("2200-01-01T00:00:00Z");
  private static final DateTimeFormatter CLOCK = DateTimeFormatter.ofPattern("HH:mm", Locale.ROOT);
  private static final DateTimeFormatter DATED =
      DateTimeFormatter.ofPattern("EEE yyyy-MM-dd HH:mm", Locale.ENGLISH);
  private static final DateTimeFormatter ISO =
      DateTimeFormatter.ofPattern("yyyy-MM-dd'T'HH:mm:ssxxx", Locale.ROOT);

  private final ZoneId zone;
  private final long[] changes;
  private final long[] wallChanges;
  private final int[] offsets;

  private WallClock(ZoneId zone) {
    this.zone = zone;
    ZoneRules rules = zone.getRules();
    List<ZoneOffsetTransition> all = new ArrayList<>();
    for (ZoneOffsetTransition next = rules.nextTransition(Instant.EPOCH);
        next != null && next.getInstant().isBefore(LAST);
        next = rules.nextTransition(next.getInstant())) {
      all.add(next);
    }
    changes = new long[all.size()];
    wallChanges = new long[all.size()];
    offsets = new int[all.size() + 1];
    offsets[0] = rules.getOffset(Instant.EPOCH).getTotalSeconds();
    for (int i = 0; i < all.size(); i++) {
      changes[i] = all.get(i).toEpochSecond();
      offsets[i + 1] = all.get(i).getOffsetAfter().getTotalSeconds();
      wallChanges[i] = changes[i] + Math.max(offsets[i], offsets[i + 1]);
    }
  }

  public static WallClock of(ZoneId zone) {
    return KNOWN.computeIfAbsent(zone, WallClock::new);
  }

  public ZoneId zone() {
    return zone;
  }

  /** What the wall clock reads at an instant, counted as if it were UTC. */
  public long wall(long instant) {
    return instant + offsets[passed(changes, instant)];
  }

  /**
   * The instant of a wall-clock second. A time that summer time skips moves later by the gap, and a
   * repeated time gives its first instant.
   */
  public long instant(long wall) {
    return wall - offsets[passed(wallChanges, wall)];
  }

  /** The second of a repeated wall-clock time; for any other time, the same as {@link #instant}. */
  public long laterInstant(long wall) {
    long first = instant(wall);
    long second = wall - offsets[passed(changes, first + 3 * HOUR)];
    return second > first && wall(second) == wall ? second : first;
  }

  /** The epoch day of the local date. */
  public long day(long instant) {
    return Times.day(wall(instant));
  }

  /** Such as 07:30. */
  public String clock(long instant) {
    return CLOCK.format(zoned(instant));
  }

  /** Such as 07:30, with the date in front unless it is the date of {@code near}. */
  public String clock(long instant, long near) {
    return day(instant) == day(near) ? clock(instant) : dated(instant);
  }

  /** Such as Mon 2026-01-05 07:30. */
  public String dated(long instant) {
    return DATED.format(zoned(instant));
  }

  public String iso(long instant) {
    return ISO.format(zoned(instant));
  }

  private ZonedDateTime zoned(long instant) {
    return Instant.ofEpochSecond(instant).atZone(zone);
  }

  private static int passed(long[] sorted, long value) {
    if (sorted.length == 0 || value >= sorted[sorted.length - 1]) {
      return sorted.length;
    }
    int found = Arrays.binarySearch(sorted, value);
    return found >= 0 ? found + 1 : -found - 1;
  }
}
