package dev.daybreak.watch.report;

import static dev.daybreak.core.time.Times.DAY;
import static dev.daybreak.core.time.Times.NONE;

import dev.daybreak.core.deadline.Occurrence;
import dev.daybreak.core.forecast.FittedModel;
import dev.daybreak.core.metric.Samples;
import dev.daybreak.core.metric.Selector;
import dev.daybreak.core.metric.SeriesKey;
import dev.daybreak.core.model.Model;
import dev.daybreak.core.plan.Plan;
import dev.daybreak.core.run.Attempt;
import dev.daybreak.core.run.TaskRuns;
import dev.daybreak.watch.context.WatchContext;
import dev.daybreak.watch.port.store.MetricStore;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Stores durations, queue waits and landings as metric series, in seconds, so that their trend
 * remains after the runs are deleted. The host field holds the task's or deadline's name.
 */
public final class RunSeries {
  public static final String DURATION = "task.duration";
  public static final String QUEUE_WAIT = "task.queue_wait";

  /** Seconds from due to landing, which is negative for an occurrence that landed early. */
  public static final String LATENESS = "deadline.lateness";

  /** These have a sample only when something ends, so their silence means nothing. */
  public static final Set<String> NAMES = Set.of(DURATION, QUEUE_WAIT, LATENESS);

  /** More are recorded in several parts, so that they fit in memory. */
  private static final int MOST_AT_ONCE = 100_000;

  private static final int RECORDED_ENOUGH = 7;
  private static final long OLDEST_OCCURRENCE = 100 * DAY;

  private final WatchContext watch;
  private final MetricStore metrics;
  private final Map<String, Map<String, Long>> recorded = new HashMap<>();

  public RunSeries(WatchContext watch, MetricStore metrics) {
    this.watch = watch;
    this.metrics = metrics;
  }

  /** Records what has ended since each task's or deadline's last sample. */
  public void record() {
    try {
      Stream.of(DURATION, LATENESS).forEach(this::recorded);
      Samples samples;
      do {
        samples = gather(watch.views().model(), watch.now());
        metrics.record(samples);
      } while (samples.size() >= MOST_AT_ONCE);
    } catch (RuntimeException e) {
      recorded.clear();
      throw e;
    }
  }

  private Map<String, Long> recorded(String name) {
    return recorded.computeIfAbsent(
        name,
        same -> {
          Map<String, Long> seen = new HashMap<>();
          metrics
              .seen(new Selector(name, SeriesKey.OWN, "", Selector.EACH_HOST))
              .forEach((key, at) -> seen.put(key.host(), at / 1000));
          return seen;
        });
  }

  private Samples gather(FittedModel fit, long now) {
    Samples samples = new Samples();
    Model model = fit.model();
    for (int task = 0; task < model.graph().size() && samples.size() < MOST_AT_ONCE; task++) {
      String name = model.graph().name(task);
      long last = recorded(DURATION).getOrDefault(name, 0L);
      TaskRuns runs = model.schedules().runs(task);
      // Look past the first few recorded runs, because an older run may have been repaired after
      // them.
      for (int i = runs.size() - 1, known = 0; i >= 0 && known < RECORDED_ENOUGH; i--) {
        Attempt success = runs.get(i).success();
        known += success != null && success.timed() && success.end() <= last ? 1 : 0;
        if (success != null && success.timed() && success.end() > last) {
          samples
              .of(SeriesKey.own(DURATION, name), "", "s")
              .add(success.end() * 1000, (double) (success.end() - success.start()));
          if (success.queued() != NONE) {
            samples
                .of(SeriesKey.own(QUEUE_WAIT, name), "", "s")
                .add(
                    success.end() * 1000, (double) Math.max(0, success.start() - success.queued()));
          }
          recorded(DURATION).merge(name, success.end(), Math::max);
        }
      }
    }
    Map<String, Long> landings = Map.copyOf(recorded(LATENESS));
    long from =
        model.settings().deadlines().stream()
                .mapToLong(deadline -> landings.getOrDefault(deadline.name(), 0L))
                .min()
                .orElse(now)
            - 7 * DAY;
    for (Occurrence occurrence :
        fit.occurrenceFinder().between(Math.max(from, now - OLDEST_OCCURRENCE), now + DAY)) {
      long landed = Plan.landing(fit.model(), occurrence, now);
      if (landed > landings.getOrDefault(occurrence.deadline().name(), 0L)) {
        samples
            .of(SeriesKey.own(LATENESS, occurrence.deadline().name()), "", "s")
            .add(landed * 1000, (double) (landed - occurrence.due()));
        recorded(LATENESS).merge(occurrence.deadline().name(), landed, Math::max);
      }
    }
    return samples;
  }
}
