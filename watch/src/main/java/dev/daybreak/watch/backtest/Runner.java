package dev.daybreak.watch.backtest;

import static dev.daybreak.core.time.Times.NONE;
import static java.util.Objects.requireNonNull;

import dev.daybreak.core.deadline.Agenda;
import dev.daybreak.core.paging.Decider;
import dev.daybreak.core.paging.Decision;
import dev.daybreak.core.paging.Event;
import dev.daybreak.core.paging.Ledger;
import dev.daybreak.core.paging.Situation;
import dev.daybreak.core.settings.Policy;
import dev.daybreak.watch.Replay;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.Map;
import java.util.function.LongConsumer;

/** Takes both policies through a stretch of history, one decision after another. */
final class Runner {
  private final Replay replay;
  private final Ticks ticks;
  private final long firstDue;
  private final Map<Policy, Ledger> ledgers = new EnumMap<>(Policy.class);
  private long reached;
  private long nextMark = Long.MAX_VALUE;

  /**
   * It starts after {@code start} with no incident open, and ignores nights due before {@code
   * firstDue}.
   */
  Runner(Replay replay, Ticks ticks, long firstDue, long start) {
    this.replay = replay;
    this.ticks = ticks;
    this.firstDue = firstDue;
    reached = start;
    EnumSet.allOf(Policy.class).forEach(policy -> ledgers.put(policy, Ledger.EMPTY));
  }

  /**
   * Decides up to and including an instant, and tells {@code progress} of the seconds it covers.
   */
  Map<Policy, Journal> runTo(long end, LongConsumer progress) {
    Map<Policy, Journal> journals = new EnumMap<>(Policy.class);
    ledgers.keySet().forEach(policy -> journals.put(policy, new Journal()));
    long quietUntil = NONE;
    for (long now = next(reached); now <= end; now = next(now)) {
      if (replay.moveTo(now) || now >= quietUntil || ticks.isMark(now)) {
        quietUntil = decide(replay.at(now, firstDue), journals);
      }
      progress.accept(now - reached);
      reached = now;
    }
    return journals;
  }

  /**
   * The dues of {@code within} and {@code fresh} depend on the runs, so only a decision knows them.
   */
  private long next(long time) {
    return Math.min(ticks.after(time), nextMark > time ? nextMark : Long.MAX_VALUE);
  }

  private long decide(Situation situation, Map<Policy, Journal> journals) {
    long quietUntil = Long.MAX_VALUE;
    for (Map.Entry<Policy, Ledger> policy : ledgers.entrySet()) {
      Decision decision = Decider.decide(situation, policy.getKey(), policy.getValue());
      policy.setValue(decision.ledger());
      requireNonNull(journals.get(policy.getKey())).add(situation, policy.getKey(), decision);
      quietUntil = Math.min(quietUntil, decision.quietUntil());
      nextMark = decision.nextMark();
    }
    return quietUntil;
  }

  Map<Policy, Ledger> ledgers() {
    return Map.copyOf(ledgers);
  }

  /**
   * A history may end between two decisions. A page made there would be one that no longer history
   * makes, so only what the last landings resolve is told.
   */
  Agenda finish(long end, Map<Policy, Journal> journals) {
    Situation last = replay.at(end, firstDue);
    ledgers.forEach(
        (policy, ledger) ->
            Decider.decide(last, policy, ledger).events().stream()
                .filter(event -> event.type() == Event.Type.RESOLVED)
                .forEach(requireNonNull(journals.get(policy))::add));
    return last.fit().agenda();
  }
}
