package dev.daybreak.watch.report;

import static dev.daybreak.core.time.Times.DAY;

import dev.daybreak.core.deadline.Occurrence;
import dev.daybreak.core.forecast.Forecaster;
import dev.daybreak.core.forecast.Situation;
import dev.daybreak.core.plan.Conditions;
import dev.daybreak.core.plan.PlannedOccurrence;
import dev.daybreak.core.settings.Deadline;
import dev.daybreak.core.settings.Policy;
import dev.daybreak.core.time.TimeText;
import dev.daybreak.messages.CommonPhrase;
import dev.daybreak.messages.ReportPhrase;
import dev.daybreak.messages.Text;
import dev.daybreak.watch.people.Roster;
import dev.daybreak.watch.scan.ScanStatus;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * An evening notice of the problems that would stop the coming reports or their pages, sent while
 * people are still awake.
 */
final class EveningCheck {
  private static final int MOST_NAMED = 10;

  private EveningCheck() {}

  /** Empty if nothing is in the way. */
  static Text notice(Situation situation, ScanStatus health, Roster roster) {
    long now = situation.now();
    Map<Text, Set<String>> troubles = new LinkedHashMap<>();
    for (Deadline deadline : situation.settings().deadlines()) {
      Occurrence occurrence = situation.fit().occurrenceFinder().next(deadline, now);
      if (occurrence == null || occurrence.due() > now + DAY) {
        continue;
      }
      Forecaster forecaster = situation.forecasterOf(occurrence, Policy.FORECAST, List.of());
      PlannedOccurrence planned = forecaster.plan().occurrences().get(0);
      if (planned.open() && forecaster.status(planned).needsAttention()) {
        troubles
            .computeIfAbsent(forecaster.forecast(planned).why(), same -> new LinkedHashSet<>())
            .add(occurrence.deadline().name());
      }
    }
    List<Text> lines = new ArrayList<>();
    roster
        .rotas()
        .forEach(
            (name, rota) ->
                rota.gap(now, now + DAY)
                    .ifPresent(
                        from ->
                            lines.add(
                                ReportPhrase.EMPTY_ROTA.text(
                                    name, TimeText.at(situation.settings().clock(), from, now)))));
    lines.addAll(roster.feedProblems());
    lines.addAll(health.warnings());
    troubles.forEach(
        (why, deadlines) ->
            lines.add(CommonPhrase.LABEL_AND_SENTENCE.text(String.join(", ", deadlines), why)));
    health.outages().stream()
        .map(Conditions.Outage::text)
        .filter(text -> !troubles.containsKey(text))
        .forEach(text -> lines.add(ReportPhrase.RUNS_UNSEEN.text(text)));
    return lines.isEmpty()
        ? Text.EMPTY
        : ReportPhrase.EVENING.text(Text.lines(Text.atMost(MOST_NAMED, lines)));
  }
}
