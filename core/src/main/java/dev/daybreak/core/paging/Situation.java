package dev.daybreak.core.paging;

import static dev.daybreak.core.time.Times.NONE;

import dev.daybreak.core.forecast.FittedModel;
import dev.daybreak.core.forecast.Forecast;
import dev.daybreak.core.forecast.Outlook;
import dev.daybreak.core.forecast.Step;
import dev.daybreak.core.forecast.WhatIf;
import dev.daybreak.core.plan.Agenda;
import dev.daybreak.core.plan.Conditions;
import dev.daybreak.core.plan.Occurrence;
import dev.daybreak.core.plan.Plan;
import dev.daybreak.core.settings.Deadline;
import dev.daybreak.core.settings.Policy;
import dev.daybreak.core.settings.Settings;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Everything outside Daybreak that a decision reads: the day's fit, through it the runs as they now
 * stand, and the instant. The runs must not change while it is in use.
 */
public final class Situation {

  private final FittedModel fit;
  private final long now;
  private final long from;
  private final Conditions conditions;
  private final Plan plan;
  private final Map<Policy, Outlook> outlooks = new EnumMap<>(Policy.class);
  private @Nullable List<Occurrence> olderOpen;

  /** Nights due before {@code from} are nobody's concern. */
  public Situation(FittedModel fit, long now, long from, Conditions conditions) {
    this.conditions = conditions;
    this.fit = fit;
    this.now = now;
    this.from = from;
    List<Occurrence> nights =
        fit.agenda()
            .between(Math.max(from, now - Agenda.TONIGHT), deadline -> now + fit.horizon(deadline));
    plan = Plan.watching(fit.model(), nights, now);
  }

  /** The nights before tonight that have not landed, and that no later landing has made moot. */
  public List<Occurrence> olderOpen() {
    if (olderOpen == null) {
      List<Occurrence> open = new ArrayList<>();
      settings().deadlines().forEach(deadline -> addOlderOpen(deadline, open));
      open.sort(Comparator.comparingLong(Occurrence::due));
      olderOpen = open;
    }
    return olderOpen;
  }

  private void addOlderOpen(Deadline deadline, List<Occurrence> open) {
    if (plan.goals().stream()
        .anyMatch(goal -> !goal.open() && goal.occurrence().deadline().name().equals(deadline.name()))) {
      return;
    }
    long oldest = Math.max(from, fit.model().schedules().runs().firstTime());
    int found = 0;
    for (long day = deadline.clock().day(now);
        found < Agenda.MOST_OPEN_NIGHTS && deadline.dueOn(day) >= oldest;
        day--) {
      Occurrence occurrence =
          deadline.dueOn(day) < now - Agenda.TONIGHT ? fit.agenda().occurrence(deadline, day) : null;
      if (occurrence != null) {
        if (occurrence.namesUnknownTask() || Plan.landing(fit.model(), occurrence, now) != NONE) {
          return;
        }
        open.add(occurrence);
        found++;
      }
    }
  }

  public FittedModel fit() {
    return fit;
  }

  public Settings settings() {
    return fit.model().settings();
  }

  public long now() {
    return now;
  }

  /** Tonight's nights, and later ones whose first runs are near. */
  public Plan plan() {
    return plan;
  }

  public Outlook outlook(Policy policy) {
    return outlooks.computeIfAbsent(
        policy, same -> new Outlook(plan, policy, fit.widening(), conditions, List.of()));
  }

  /** An older night has a plan to itself, so that many of them cost no more memory than one. */
  public Outlook outlookOf(Occurrence occurrence, Policy policy, List<WhatIf> supposed) {
    return new Outlook(
        Plan.of(fit.model(), List.of(occurrence), now), policy, fit.widening(), conditions, supposed);
  }

  /** A night's critical path with usual and actual times, landed or not. */
  public List<Step> steps(Occurrence occurrence, List<WhatIf> supposed) {
    Outlook own = outlookOf(occurrence, Policy.FORECAST, supposed);
    return own.steps(own.plan().goals().get(0));
  }

  /** Every night due within 12 hours, and the older open ones, in order of due. */
  public List<Forecast> forecasts(Policy policy, List<WhatIf> supposed) {
    List<Forecast> forecasts = new ArrayList<>();
    for (Occurrence occurrence : olderOpen()) {
      Outlook own = outlookOf(occurrence, policy, supposed);
      forecasts.add(own.forecast(own.plan().goals().get(0)));
    }
    Outlook outlook =
        supposed.isEmpty()
            ? outlook(policy)
            : new Outlook(plan, policy, fit.widening(), conditions, supposed);
    plan.goals().stream()
        .filter(goal -> goal.occurrence().due() <= now + Agenda.TONIGHT)
        .map(outlook::forecast)
        .forEach(forecasts::add);
    return forecasts;
  }
}
