package dev.daybreak.watch.report;

import static dev.daybreak.core.time.Times.DAY;

import dev.daybreak.core.deadline.Occurrence;
import dev.daybreak.core.forecast.Outlook;
import dev.daybreak.core.paging.Situation;
import dev.daybreak.core.people.Roster;
import dev.daybreak.core.plan.Conditions;
import dev.daybreak.core.plan.PlannedOccurrence;
import dev.daybreak.core.settings.Deadline;
import dev.daybreak.core.settings.Policy;
import dev.daybreak.core.text.Text;
import dev.daybreak.watch.scan.Scanner;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What will stop the coming reports or their pages, told while people are still awake. */
final class Evening {
  private static final int MOST_NAMED = 10;

  private Evening() {}

  /** Empty if nothing is in the way. */
  static Text notice(Situation situation, Scanner.Health health, Roster roster) {
    long now = situation.now();
    Map<Text, Set<String>> troubles = new LinkedHashMap<>();
    for (Deadline deadline : situation.settings().deadlines()) {
      Occurrence occurrence = situation.fit().agenda().next(deadline, now);
      if (occurrence == null || occurrence.due() > now + DAY) {
        continue;
      }
      Outlook outlook = situation.outlookOf(occurrence, Policy.FORECAST, List.of());
      PlannedOccurrence goal = outlook.plan().goals().get(0);
      if (goal.open() && outlook.status(goal).needsAttention()) {
        troubles
            .computeIfAbsent(outlook.forecast(goal).why(), same -> new LinkedHashSet<>())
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
                                Text.of(
                                    "Nobody is on the rota {0} from {1}.",
                                    "值班表 {0} 从 {1} 起无人值班。",
                                    name,
                                    Text.time(situation.settings().clock(), from, now)))));
    lines.addAll(health.warnings());
    troubles.forEach(
        (why, deadlines) ->
            lines.add(Text.of("{0}: {1}.", "{0}：{1}。", String.join(", ", deadlines), why)));
    health.outages().stream()
        .map(Conditions.Outage::text)
        .filter(text -> !troubles.containsKey(text))
        .forEach(
            text -> lines.add(Text.of("Daybreak is blind: {0}.", "Daybreak 看不到运行情况：{0}。", text)));
    return lines.isEmpty()
        ? Text.EMPTY
        : Text.of(
            "In the way of the coming reports:\n{0}",
            "以下问题会影响接下来的报表：\n{0}", Text.lines(Text.atMost(MOST_NAMED, lines)));
  }
}
