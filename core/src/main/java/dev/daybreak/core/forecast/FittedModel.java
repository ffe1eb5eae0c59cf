package dev.daybreak.core.forecast;

import static dev.daybreak.core.time.Times.DAY;
import static dev.daybreak.core.time.Times.HOUR;
import static dev.daybreak.core.time.Times.MINUTE;
import static dev.daybreak.core.time.Times.NONE;

import dev.daybreak.core.graph.Graph;
import dev.daybreak.core.plan.Agenda;
import dev.daybreak.core.plan.PlannedOccurrence;
import dev.daybreak.core.plan.Occurrence;
import dev.daybreak.core.plan.Node;
import dev.daybreak.core.plan.Plan;
import dev.daybreak.core.run.Runs;
import dev.daybreak.core.settings.Deadline;
import dev.daybreak.core.settings.Settings;
import dev.daybreak.core.time.WallClock;
import dev.daybreak.core.usual.Model;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * A day's model, with what follows from it.
 *
 * @param widening the factor on bands that past errors call for
 * @param horizons for each deadline by name, how long before due its nights must be watched
 */
public record FittedModel(Model model, Agenda agenda, double widening, Map<String, Long> horizons) {
  public static final long LONGEST_HORIZON = 3 * DAY;

  public static FittedModel of(
      Settings settings, Graph graph, Runs runs, long now, Map<Agenda.Promise, Integer> daysAfter) {
    Model model = new Model(settings, graph, runs, now);
    Agenda agenda = new Agenda(model, daysAfter);
    Set<String> seen = new HashSet<>();
    List<Occurrence> next = new ArrayList<>(agenda.between(now + 1, now + LONGEST_HORIZON));
    next.removeIf(
        occurrence -> Plan.landing(model, occurrence, now) != NONE || !seen.add(occurrence.deadline().name()));
    Plan plan = Plan.of(model, next, now);
    Map<String, Long> horizons =
        plan.goals().stream()
            .collect(
                Collectors.toMap(
                    goal -> goal.occurrence().deadline().name(), goal -> horizon(plan, goal)));
    return new FittedModel(model, agenda, Calibration.widening(plan), horizons);
  }

  /** From an hour before the night's first run, so that its failure is told when it happens. */
  private static long horizon(Plan plan, PlannedOccurrence goal) {
    long first = goal.occurrence().due();
    for (Node node : plan.nodes()) {
      if (plan.feeds(node, goal)
          && (!node.finished() || plan.model().schedules().of(node.task()).severalADay())) {
        first = Math.min(first, node.origin());
      }
    }
    return Math.min(LONGEST_HORIZON, goal.occurrence().due() - first + HOUR);
  }

  public long horizon(Deadline deadline) {
    return Math.max(Agenda.TONIGHT, horizons.getOrDefault(deadline.name(), LONGEST_HORIZON));
  }

  /**
   * When the model that is in force at an instant was fitted. That is once a day, in the quiet
   * after the deadlines; and every hour of a history's first two days, when each run teaches much.
   *
   * @param firstTime when the history begins
   */
  public static long timeFor(Settings settings, long firstTime, long now) {
    if (firstTime == NONE || now - 2 * DAY < firstTime) {
      return now - Math.floorMod(now, HOUR);
    }
    WallClock clock = settings.clock();
    long today = clock.day(now) * DAY + quietClock(settings);
    long daily = clock.instant(today) <= now ? clock.instant(today) : clock.instant(today - DAY);
    long lastHourly = firstTime + 2 * DAY - 1;
    return Math.max(daily, lastHourly - Math.floorMod(lastHourly, HOUR));
  }

  /** A third of the way into the longest stretch of the day in which nothing is due. */
  private static long quietClock(Settings settings) {
    long[] dues =
        settings.deadlines().stream()
            .mapToLong(deadline -> Math.floorMod(settings.clock().wall(deadline.dueOn(0)), DAY))
            .sorted()
            .toArray();
    long quiet = DAY / 2;
    long longest = 0;
    for (int i = 0; i < dues.length; i++) {
      long gap = (i + 1 < dues.length ? dues[i + 1] : dues[0] + DAY) - dues[i];
      if (gap > longest) {
        longest = gap;
        quiet = (dues[i] + gap / 3) % DAY;
      }
    }
    return quiet - quiet % MINUTE;
  }
}
