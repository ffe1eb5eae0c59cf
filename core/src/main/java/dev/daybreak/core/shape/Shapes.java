package dev.daybreak.core.shape;

import static dev.daybreak.core.time.Times.NONE;

import dev.daybreak.core.deadline.Occurrence;
import dev.daybreak.core.forecast.Estimate;
import dev.daybreak.core.forecast.Forecast;
import dev.daybreak.core.forecast.Step;
import dev.daybreak.core.outbox.Posted;
import dev.daybreak.core.paging.Event;
import dev.daybreak.core.plan.RunKey;
import dev.daybreak.core.run.Attempt;
import dev.daybreak.core.settings.Settings;
import dev.daybreak.core.time.WallClock;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Forecasts, events and attempts as maps, lists and scalars, which any JSON writer turns into the
 * public JSON.
 */
public final class Shapes {
  private final WallClock clock;
  private final Map<String, WallClock> deadlineClocks = new HashMap<>();

  public Shapes(Settings settings) {
    clock = settings.clock();
    settings.deadlines().forEach(deadline -> deadlineClocks.put(deadline.name(), deadline.clock()));
  }

  /** The {@code paging} is why the night pages or does not; empty once it has landed. */
  public Map<String, @Nullable Object> of(Forecast forecast, String paging) {
    WallClock own = forecast.occurrence().deadline().clock();
    Map<String, @Nullable Object> json = new LinkedHashMap<>();
    json.put("type", "forecast");
    json.put("at", own.iso(forecast.at()));
    json.put("deadline", forecast.occurrence().deadline().name());
    json.put("due", own.iso(forecast.occurrence().due()));
    json.put("status", lower(forecast.status()));
    putIfKnown(json, "landed", forecast.landed(), own);
    Estimate estimate = forecast.estimate();
    if (estimate != null) {
      putIfKnown(json, "p10", estimate.p10(), own);
      putIfKnown(json, "p50", estimate.p50(), own);
      putIfKnown(json, "p90", estimate.p90(), own);
      json.put("miss", estimate.miss());
    }
    json.put("culprit", forecast.culprit() == null ? null : forecast.culprit().task());
    json.put("act_by", time(forecast.actBy(), own));
    json.put("path", forecast.path());
    putIfAny(json, "reason", forecast.reason());
    putIfAny(json, "paging", paging);
    return json;
  }

  public Map<String, @Nullable Object> of(Event event) {
    Map<String, @Nullable Object> json = new LinkedHashMap<>();
    json.put("type", lower(event.type()));
    json.put("at", clock.iso(event.at()));
    json.put("incident", event.incident());
    RunKey culprit = event.culprit();
    json.put("culprit", culprit == null ? null : culprit.task());
    putIfAny(json, "cycle", culprit == null ? "" : culprit.cycle().text(clock));
    putIfAny(json, "owner", event.owner());
    putIfAny(json, "url", event.url());
    putIfAny(json, "hold", event.hold());
    json.put("deadlines", event.nights().stream().map(this::of).toList());
    json.put("text", event.text());
    return json;
  }

  public Map<String, @Nullable Object> of(Posted posted) {
    Map<String, @Nullable Object> json = of(posted.event());
    json.put("id", posted.id());
    return json;
  }

  public Map<String, String> of(Occurrence.Key occurrence) {
    return new TreeMap<>(
        Map.of(
            "deadline",
            occurrence.deadline(),
            "due",
            deadlineClocks.getOrDefault(occurrence.deadline(), clock).iso(occurrence.due())));
  }

  public Map<String, @Nullable Object> of(Step step) {
    Map<String, @Nullable Object> json = new LinkedHashMap<>();
    json.put("task", step.run().task());
    json.put("cycle", step.run().cycle().text(clock));
    json.put("phase", lower(step.phase()));
    putIfKnown(json, "usual_start", step.usualStart(), clock);
    putIfKnown(json, "usual_end", step.usualEnd(), clock);
    putIfKnown(json, "start", step.start(), clock);
    putIfKnown(json, "end", step.end(), clock);
    json.put("lost_seconds", step.lost());
    return json;
  }

  public Map<String, @Nullable Object> of(Attempt row) {
    Map<String, @Nullable Object> json = new LinkedHashMap<>();
    json.put("task", row.task());
    json.put("cycle", row.cycle().text(clock));
    json.put("attempt", row.number());
    json.put("state", lower(row.state()));
    json.put("start", time(row.start(), clock));
    json.put("end", time(row.end(), clock));
    json.put("trigger", lower(row.trigger()));
    putIfKnown(json, "queued", row.queued(), clock);
    putIfAny(json, "part", row.part());
    putIfKnown(json, "observed", row.observed(), clock);
    return json;
  }

  /** Null for a time that has not happened. */
  public @Nullable String time(long instant) {
    return time(instant, clock);
  }

  private static @Nullable String time(long instant, WallClock clock) {
    return instant == NONE ? null : clock.iso(instant);
  }

  private static void putIfKnown(
      Map<String, @Nullable Object> json, String name, long instant, WallClock clock) {
    putIfAny(json, name, instant == NONE ? "" : clock.iso(instant));
  }

  private static void putIfAny(Map<String, @Nullable Object> json, String name, String text) {
    if (!text.isEmpty()) {
      json.put(name, text);
    }
  }

  public static String lower(Enum<?> value) {
    return value.name().toLowerCase(Locale.ROOT);
  }
}
