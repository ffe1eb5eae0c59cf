package dev.daybreak.sources.airflow;

import static dev.daybreak.core.time.Times.DAY;
import static dev.daybreak.core.time.Times.MINUTE;
import static dev.daybreak.core.time.Times.NONE;
import static java.util.Objects.requireNonNull;

import dev.daybreak.core.run.Attempt;
import dev.daybreak.core.run.AttemptState;
import dev.daybreak.core.run.Trigger;
import dev.daybreak.sources.common.RunOrigin;
import dev.daybreak.sources.common.UpdateBuilder;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Finds which upstream run each sensor waits for. Airflow's API does not report this. */
final class SensorOffsets {
  private static final Pattern POKE =
      Pattern.compile(
          "Poking for (?:tasks?|task_group|DAG|dag)\\b[^\\n]{0,2000}? on (\\d{4}-[-+:.,\\dTZ ]+?) \\.\\.\\.");
  private static final long FURTHEST_BACK = 32 * DAY;

  /**
   * A sensor's offset, and in {@code from} how it was found. This is stored as JSON, so do not
   * rename its fields.
   */
  public record Found(long offset, long span, String from, long at) {
    boolean fromLog() {
      return from.equals(LOG);
    }
  }

  private static final String LOG = "its log";

  private final AirflowApi api;
  private final Map<String, Found> known = new HashMap<>();

  SensorOffsets(AirflowApi api) {
    this.api = api;
  }

  @Nullable Found of(String sensor, UpdateBuilder draft) {
    return known.computeIfAbsent(sensor, name -> draft.fact("offset " + name, Found.class));
  }

  /**
   * Updates a started sensor's offset: twice a day if it came from the sensor's log, otherwise
   * every five minutes and when the sensor ends.
   */
  void learn(TaskInstance sensor, RunOrigin origin, List<String> upstream, UpdateBuilder draft) {
    Found old = of(sensor.name(), draft);
    if (old != null
        && draft.now() - old.at()
            < (old.from().equals(LOG) ? DAY / 2 : sensor.plainState().ended() ? 0 : 5 * MINUTE)) {
      return;
    }
    Found found = fromLog(sensor, origin.cycle().second(), draft.now());
    if (found == null && (old == null || !old.from().equals(LOG))) {
      found = fromEnds(origin.prefix() + sensor.task(), upstream, draft);
    }
    found =
        found != null
            ? found
            : old != null
                ? new Found(old.offset(), old.span(), old.from(), draft.now())
                : new Found(0, 0, "", draft.now());
    known.put(sensor.name(), found);
    draft.remember("offset " + sensor.name(), found);
  }

  private @Nullable Found fromLog(TaskInstance sensor, long cycle, long now) {
    Matcher poke =
        POKE.matcher(
            api.text(
                sensor.path()
                    + "/logs/"
                    + Math.max(1, sensor.tries())
                    + "?map_index="
                    + sensor.mapIndex()));
    if (!poke.find()) {
      return null;
    }
    try {
      LongSummaryStatistics dates =
          Arrays.stream(poke.group(1).split(",", -1))
              .mapToLong(date -> OffsetDateTime.parse(date.strip()).toEpochSecond())
              .summaryStatistics();
      return new Found(
          dates.getMax() - cycle,
          dates.getCount() == 1 ? 0 : dates.getMax() - dates.getMin() + 1,
          LOG,
          now);
    } catch (DateTimeParseException e) {
      return null;
    }
  }

  private static @Nullable Found fromEnds(
      String sensor, List<String> upstream, UpdateBuilder draft) {
    long since = draft.now() - 2 * FURTHEST_BACK;
    Long offset =
        upstream.isEmpty()
            ? null
            : latestOffset(
                ends(draft.since(sensor, since)), ends(draft.since(upstream.get(0), since)));
    return offset == null ? null : new Found(offset, 0, "end times", draft.now());
  }

  /** When each cycle first succeeded. */
  static NavigableMap<Long, Long> ends(List<Attempt> rows) {
    return rows.stream()
        .filter(
            row ->
                row.state() == AttemptState.SUCCESS
                    && row.trigger() != Trigger.BACKFILL
                    && row.end() != NONE)
        .collect(
            Collectors.toMap(row -> row.cycle().second(), Attempt::end, Math::min, TreeMap::new));
  }

  /**
   * The latest offset whose upstream run had ended every time that the sensor did; null if there is
   * none.
   */
  static @Nullable Long latestOffset(
      NavigableMap<Long, Long> sensor, NavigableMap<Long, Long> upstream) {
    if (sensor.isEmpty()) {
      return null;
    }
    long last = sensor.lastKey();
    for (long cycle :
        upstream
            .subMap(last - FURTHEST_BACK, true, last + FURTHEST_BACK, true)
            .descendingKeySet()) {
      long offset = cycle - last;
      List<Long> paired =
          sensor.keySet().stream().filter(own -> upstream.containsKey(own + offset)).toList();
      if (2 * paired.size() > sensor.size()
          && paired.stream()
              .allMatch(
                  own ->
                      requireNonNull(upstream.get(own + offset))
                          <= requireNonNull(sensor.get(own)) + 1)) {
        return offset;
      }
    }
    return null;
  }
}
