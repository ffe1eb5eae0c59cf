package dev.daybreak.core.paging;

import static dev.daybreak.core.time.Times.NONE;

import dev.daybreak.core.deadline.Occurrence;
import dev.daybreak.core.deadline.Waiver;
import dev.daybreak.core.deadline.Waivers;
import dev.daybreak.core.forecast.Situation;
import dev.daybreak.core.plan.Plan;
import dev.daybreak.core.plan.PlannedOccurrence;
import dev.daybreak.core.settings.Deadline;
import dev.daybreak.core.time.TimeText;
import dev.daybreak.messages.EventPhrase;
import dev.daybreak.messages.Text;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Removes finished occurrences from their incidents, and keeps track of those whose deadline was
 * renamed or moved.
 */
record ClosedOccurrences(Situation situation, IncidentAssigner incidents) {

  void apply(PagingState before) {
    Waivers waivers = situation.conditions().waivers();
    List<Occurrence> open = new ArrayList<>(situation.olderOpen());
    for (PlannedOccurrence planned : situation.plan().occurrences()) {
      if (!planned.open()) {
        incidents.release(
            planned.occurrence().key(), landedAt(planned.occurrence(), planned.landed()));
      } else if (!waivers.silences(planned.occurrence(), situation.now())) {
        open.add(planned.occurrence());
      }
    }
    Set<Occurrence.Key> keys = open.stream().map(Occurrence::key).collect(Collectors.toSet());
    for (Incident incident : before.incidents()) {
      incident
          .occurrences()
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

  private void leave(
      Occurrence.Key key, Incident.ThreatenedOccurrence threat, List<Occurrence> open) {
    Deadline deadline =
        situation.settings().deadlines().stream()
            .filter(one -> one.name().equals(key.deadline()))
            .findFirst()
            .orElse(null);
    Occurrence occurrence =
        deadline == null ? null : situation.fit().occurrenceFinder().at(deadline, key.due());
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
            () ->
                incidents.release(
                    key,
                    deadline == null
                        ? EventPhrase.REMOVED.text()
                        : EventPhrase.NO_LONGER_DUE.text()));
  }

  private Text whyClosed(Occurrence occurrence) {
    long landed = Plan.landing(situation.fit().model(), occurrence, situation.now());
    Waiver waiver = situation.conditions().waivers().of(occurrence);
    if (landed != NONE) {
      return landedAt(occurrence, landed);
    }
    return waiver != null ? waiver.words() : EventPhrase.SUPERSEDED.text();
  }

  private Text landedAt(Occurrence occurrence, long landed) {
    return EventPhrase.LANDED_AT.text(
        TimeText.at(occurrence.deadline().clock(), landed, situation.now()));
  }
}
