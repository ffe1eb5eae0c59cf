package dev.daybreak.watch.scan;

import static dev.daybreak.core.time.Times.DAY;
import static dev.daybreak.core.time.Times.NONE;

import dev.daybreak.core.settings.Deadline;
import dev.daybreak.core.settings.Settings;
import dev.daybreak.core.settings.Timing;
import dev.daybreak.core.time.TimeOffset;
import dev.daybreak.core.time.TimeText;
import dev.daybreak.core.time.WallClock;
import dev.daybreak.messages.Text;
import dev.daybreak.messages.WarningPhrase;
import dev.daybreak.watch.port.store.DeadlineStore;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * The deadlines for which an upgraded server had inferred a later due, and which do not yet say
 * which due is meant. They keep it for a few days, so that the upgrade itself wakes nobody.
 */
record InferredCutoffs(Map<String, Long> byDeadline, long until) {
  private static final long KEPT = 3 * DAY;

  static InferredCutoffs of(DeadlineStore store, Settings settings, long now) {
    Map<String, Long> inferred = new TreeMap<>(store.inferredCutoffs());
    inferred
        .keySet()
        .retainAll(
            settings.deadlines().stream()
                .filter(
                    one ->
                        one.daysAfter() == null
                            && one.timing() instanceof Timing.Due due
                            && due.cutoff() == null)
                .map(Deadline::name)
                .toList());
    return new InferredCutoffs(
        inferred, inferred.isEmpty() ? NONE : store.watchedSince("\ncutoffs", now) + KEPT);
  }

  Settings applyTo(Settings settings, long now) {
    return now >= until
        ? settings
        : settings.withDeadlines(
            settings.deadlines().stream()
                .map(
                    one ->
                        byDeadline.containsKey(one.name()) && one.timing() instanceof Timing.Due due
                            ? one.with(due.withCutoff(byDeadline.get(one.name())))
                            : one)
                .toList());
  }

  List<Text> warnings(WallClock clock) {
    return byDeadline.entrySet().stream()
        .map(
            one ->
                WarningPhrase.CUTOFF_NEEDED.text(
                    one.getKey(),
                    new TimeOffset(0, one.getValue()).text(),
                    TimeText.dated(clock, until)))
        .toList();
  }
}
