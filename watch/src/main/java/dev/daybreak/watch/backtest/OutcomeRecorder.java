package dev.daybreak.watch.backtest;

import static dev.daybreak.core.time.Times.DAY;
import static dev.daybreak.core.time.Times.NONE;

import dev.daybreak.core.deadline.Agenda;
import dev.daybreak.core.deadline.Occurrence;
import dev.daybreak.core.forecast.FittedModel;
import dev.daybreak.core.paging.Situation;
import dev.daybreak.core.plan.Conditions;
import dev.daybreak.core.plan.Plan;
import dev.daybreak.core.plan.RunKey;
import dev.daybreak.core.settings.Deadline;
import dev.daybreak.core.settings.Timing;
import dev.daybreak.core.store.NightStore;
import dev.daybreak.core.store.OutcomeStore;
import dev.daybreak.watch.scan.Scanner;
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
public record OutcomeRecorder(Scanner scanner, NightStore store) {
  /** One that has not landed by then is taken never to have. */
  private static final long LONGEST_WAIT = 7 * DAY;

  /** The Scorecard reaches no further back. */
  private static final long OLDEST = 31 * DAY;

  /** Decisions wait meanwhile, so a backlog is worked off in parts. */
  private static final long MOST_AT_ONCE = 2 * DAY;

  public void record() {
    long now = scanner.now();
    long after =
        Math.max(
            store.outcomes().recordedUpTo(), Math.max(scanner.watchingSince() - 1, now - OLDEST));
    Scanner.Health health = scanner.health();
    if (now <= after
        || health.at() == NONE
        || health.outages().stream().anyMatch(Conditions.Outage::catchingUp)) {
      return;
    }
    long upTo = Math.min(now, after + MOST_AT_ONCE);
    store
        .outcomes()
        .record(scanner.look((situation, ledger) -> changes(situation, after, upTo)), upTo);
  }

  /**
   * The outcomes due after one instant and up to another, and the stored ones that have landed
   * since.
   */
  List<OutcomeStore.Recorded> changes(Situation situation, long after, long upTo) {
    Agenda agenda = situation.fit().agenda();
    long now = situation.now();
    long from = Math.max(after + 1, scanner.heldSince() + 2 * DAY);
    List<OutcomeStore.Recorded> open = store.outcomes().openSince(now - LONGEST_WAIT);
    Set<Occurrence.Key> paged =
        store
            .pages(
                Math.min(from, open.isEmpty() ? now : open.get(0).occurrence().due())
                    - FittedModel.LONGEST_HORIZON)
            .stream()
            .flatMap(page -> page.event().nights().stream())
            .collect(Collectors.toSet());
    List<OutcomeStore.Recorded> changes = new ArrayList<>();
    for (Deadline deadline : situation.settings().deadlines()) {
      long first = Math.max(from, scanner.watchingSince(deadline.name()));
      for (Occurrence one :
          situation.guarded(
              deadline, () -> agenda.between(deadline, first, upTo), List::<Occurrence>of)) {
        long landed = Plan.landing(agenda, one, now);
        boolean repaired =
            landed != NONE && paged.contains(one.key()) && Scorer.repaired(agenda, one, now);
        changes.add(
            new OutcomeStore.Recorded(
                one.key(), one.lastRun(), deadline.warning(), landed, repaired));
      }
    }
    for (OutcomeStore.Recorded old : open) {
      Occurrence same = find(situation, old);
      long landed = same == null ? NONE : Plan.landing(agenda, same, now);
      if (same != null && landed != NONE) {
        changes.add(
            new OutcomeStore.Recorded(
                old.occurrence(),
                old.run(),
                old.warning(),
                landed,
                paged.contains(old.occurrence()) && Scorer.repaired(agenda, same, now)));
      }
    }
    return changes;
  }

  /** By its name and due or, if those have changed, by its run. */
  private static @Nullable Occurrence find(Situation situation, OutcomeStore.Recorded old) {
    Agenda agenda = situation.fit().agenda();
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
                            agenda.between(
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
