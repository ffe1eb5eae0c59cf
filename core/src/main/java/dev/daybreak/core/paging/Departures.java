package dev.daybreak.core.paging;

import static dev.daybreak.core.time.Times.NONE;

import dev.daybreak.core.deadline.Occurrence;
import dev.daybreak.core.deadline.Waiver;
import dev.daybreak.core.deadline.Waivers;
import dev.daybreak.core.plan.Plan;
import dev.daybreak.core.plan.PlannedOccurrence;
import dev.daybreak.core.settings.Deadline;
import dev.daybreak.core.text.Text;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Takes the nights that are over out of their incidents, and follows those whose deadline was
 * changed.
 */
record Departures(Situation situation, Incidents incidents) {

  void apply(Ledger before) {
    Waivers waivers = situation.conditions().waivers();
    List<Occurrence> open = new ArrayList<>(situation.olderOpen());
    for (PlannedOccurrence goal : situation.plan().goals()) {
      if (!goal.open()) {
        incidents.release(goal.occurrence().key(), landedAt(goal.occurrence(), goal.landed()));
      } else if (!waivers.silences(goal.occurrence(), situation.now())) {
        open.add(goal.occurrence());
      }
    }
    Set<Occurrence.Key> keys = open.stream().map(Occurrence::key).collect(Collectors.toSet());
    for (Incident incident : before.incidents()) {
      incident
          .nights()
          .forEach(
              (key, threat) -> {
                if (!keys.contains(key)
                    && incidents.drafts().holding(key) != null
                    && !situation.failures().containsKey(key.deadline())) {
                  leave(key, threat, open);
                }
              });
    }
  }

  private void leave(Occurrence.Key key, Incident.Threat threat, List<Occurrence> open) {
    Deadline deadline =
        situation.settings().deadlines().stream()
            .filter(one -> one.name().equals(key.deadline()))
            .findFirst()
            .orElse(null);
    Occurrence occurrence =
        deadline == null ? null : situation.fit().agenda().at(deadline, key.due());
    if (occurrence != null) {
      incidents.release(key, whyClosed(occurrence));
      return;
    }
    open.stream()
        .filter(
            one ->
                (deadline == null || one.deadline().name().equals(deadline.name()))
                    && threat.run() != null
                    && threat.run().equals(one.lastRun())
                    && incidents.drafts().holding(one.key()) == null)
        .min(Comparator.comparingLong(one -> Math.abs(one.due() - key.due())))
        .ifPresentOrElse(
            same -> incidents.carryOver(key, same.key()),
            () -> incidents.release(key, Text.of("is no longer due then", "不再于该时间到期")));
  }

  private Text whyClosed(Occurrence occurrence) {
    long landed = Plan.landing(situation.fit().agenda(), occurrence, situation.now());
    Waiver waiver = situation.conditions().waivers().of(occurrence);
    if (landed != NONE) {
      return landedAt(occurrence, landed);
    }
    return waiver != null
        ? waiver.words()
        : Text.of("never landed, and a later one has taken its place", "始终没有产出，已被之后的周期取代");
  }

  private Text landedAt(Occurrence occurrence, long landed) {
    return Text.of(
        "landed at {0}",
        "已于 {0} 产出", Text.time(occurrence.deadline().clock(), landed, situation.now()));
  }
}
