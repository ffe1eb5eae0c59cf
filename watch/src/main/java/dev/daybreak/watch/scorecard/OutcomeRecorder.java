package dev.daybreak.watch.scorecard;

import static dev.daybreak.core.time.Times.DAY;
import static dev.daybreak.core.time.Times.NONE;

import dev.daybreak.core.deadline.Occurrence;
import dev.daybreak.core.deadline.OccurrenceFinder;
import dev.daybreak.core.forecast.FittedModel;
import dev.daybreak.core.forecast.Situation;
import dev.daybreak.core.plan.Plan;
import dev.daybreak.core.run.RunKey;
import dev.daybreak.core.settings.Deadline;
import dev.daybreak.core.settings.Timing;
import dev.daybreak.watch.context.WatchContext;
import dev.daybreak.watch.port.store.OutcomeStore;
import dev.daybreak.watch.query.LiveView;
import dev.daybreak.watch.scan.WatchedDeadlines;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Stores how each occurrence went as it falls due, so that no later change of configuration
 * rewrites it.
 */
public record OutcomeRecorder(WatchContext watch) {
  /** An occurrence that has not landed this long after due is recorded as never landing. */
  private static final long LONGEST_WAIT = 7 * DAY;

  /** The Scorecard reaches no further back. */
  private static final long OLDEST = 31 * DAY;

  /** A backlog is recorded in parts, so that one step stays short. */
  private static final long MOST_AT_ONCE = 2 * DAY;

  public void record(WatchedDeadlines watched) {
    long now = watch.now();
    long after =
        Math.max(
            watch.stores().outcomes().recordedUpTo(),
            Math.max(watched.earliest(now) - 1, now - OLDEST));

    if (now <= after || !watch.scanStatus().get().isSettled()) {
      return;
    }
    long upTo = Math.min(now, after + MOST_AT_ONCE);
    watch.stores().outcomes().record(changes(watch.views().complete(), after, upTo), upTo);
  }

  /**
   * The outcomes due after one instant and up to another, and the stored ones that have landed
   * since.
   */
  List<OutcomeStore.RecordedOutcome> changes(LiveView view, long after, long upTo) {
    Situation situation = view.situation();
    OccurrenceFinder occurrenceFinder = situation.fit().occurrenceFinder();
    long now = situation.now();
    long from = Math.max(after + 1, view.heldSince() + 2 * DAY);
    List<OutcomeStore.RecordedOutcome> open =
        watch.stores().outcomes().openSince(now - LONGEST_WAIT);
    Set<Occurrence.Key> paged =
        watch
            .stores()
            .events()
            .pagesSince(
                Math.min(from, open.isEmpty() ? now : open.get(0).occurrence().due())
                    - FittedModel.LONGEST_HORIZON)
            .stream()
            .flatMap(page -> page.event().occurrences().stream())
            .collect(Collectors.toSet());
    List<OutcomeStore.RecordedOutcome> changes = new ArrayList<>();
    for (Deadline deadline : situation.settings().deadlines()) {
      long first =
          Math.max(from, situation.conditions().watchedSince().getOrDefault(deadline.name(), now));
      for (Occurrence one :
          situation.guarded(
              deadline,
              () -> occurrenceFinder.between(deadline, first, upTo),
              List::<Occurrence>of)) {
        long landed = Plan.landing(occurrenceFinder, one, now);
        boolean repaired =
            landed != NONE
                && paged.contains(one.key())
                && Scorer.repaired(occurrenceFinder, one, now);
        changes.add(
            new OutcomeStore.RecordedOutcome(
                one.key(), one.lastRun(), deadline.warning(), landed, repaired));
      }
    }
    for (OutcomeStore.RecordedOutcome old : open) {
      Occurrence same = find(situation, old);
      long landed = same == null ? NONE : Plan.landing(occurrenceFinder, same, now);
      if (same != null && landed != NONE) {
        changes.add(
            new OutcomeStore.RecordedOutcome(
                old.occurrence(),
                old.run(),
                old.warning(),
                landed,
                paged.contains(old.occurrence()) && Scorer.repaired(occurrenceFinder, same, now)));
      }
    }
    return changes;
  }

  /**
   * Finds a stored outcome's occurrence by its deadline and due time or, if those have changed, by
   * its run.
   */
  private static @Nullable Occurrence find(Situation situation, OutcomeStore.RecordedOutcome old) {
    OccurrenceFinder occurrenceFinder = situation.fit().occurrenceFinder();
    long due = old.occurrence().due();
    RunKey run = old.run();
    return situation.settings().deadlines().stream()
        .filter(deadline -> run != null && deadline.tasks().contains(run.task()))
        .sorted(
            Comparator.comparing(deadline -> !deadline.name().equals(old.occurrence().deadline())))
        .flatMap(
            deadline ->
                situation
                    .guarded(
                        deadline,
                        () ->
                            occurrenceFinder.between(
                                deadline, due - deadline.window(), due + deadline.window()),
                        List::<Occurrence>of)
                    .stream())
        .filter(
            one ->
                one.key().equals(old.occurrence())
                    || (Objects.equals(one.lastRun(), run)
                        && (one.due() == due
                            || !(one.deadline().timing() instanceof Timing.Fresh))))
        .findFirst()
        .orElse(null);
  }
}
