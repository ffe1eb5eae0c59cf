package dev.daybreak.app.print;

import static dev.daybreak.core.time.Times.NONE;

import dev.daybreak.core.deadline.Agenda;
import dev.daybreak.core.deadline.Occurrence;
import dev.daybreak.core.forecast.Estimate;
import dev.daybreak.core.forecast.Forecast;
import dev.daybreak.core.forecast.Status;
import dev.daybreak.core.forecast.Step;
import dev.daybreak.core.plan.Phase;
import dev.daybreak.core.text.Text;
import dev.daybreak.core.time.WallClock;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** Forecasts for someone who has just been woken: the worst first, then what is wrong in words. */
public final class ForecastTable {

  private final Terminal out;
  private final WallClock clock;
  private final long now;

  public ForecastTable(Terminal out, WallClock clock, long now) {
    this.out = out;
    this.clock = clock;
    this.now = now;
  }

  public void print(List<Forecast> forecasts, Map<Occurrence.Key, Text> paging) {
    out.line("Forecast at " + clock.dated(now) + " (" + clock.zone() + ")");
    out.blank();
    if (forecasts.isEmpty()) {
      out.line("No deadline is configured.");
      return;
    }
    // Of the occurrences that are late, the newest of each deadline says it all.
    Map<String, List<Forecast>> older =
        forecasts.stream()
            .filter(one -> one.status() == Status.LATE)
            .collect(
                Collectors.groupingBy(
                    ForecastTable::name, LinkedHashMap::new, Collectors.toList()));
    List<Forecast> shown = new ArrayList<>(forecasts);
    older.values().forEach(nights -> shown.removeAll(nights.subList(0, nights.size() - 1)));
    shown.sort(Comparator.comparingInt(one -> Status.WORST_FIRST.indexOf(one.status())));
    List<List<String>> rows = new ArrayList<>();
    rows.add(List.of("DEADLINE", "STATUS", "DUE", "LANDS", "RANGE", "MISS", "ACT BY", "CULPRIT"));
    shown.forEach(one -> rows.add(row(one)));
    out.table(rows);
    for (Forecast one : shown) {
      if (!one.reason().isEmpty()) {
        out.blank();
        out.line(name(one) + ": " + one.reason() + ".");
        Optional.ofNullable(paging.get(one.occurrence().key()))
            .ifPresent(pager -> out.line("  Pager " + pager + "."));
      }
    }
    older.forEach(
        (name, nights) -> {
          if (nights.size() > 1) {
            out.blank();
            out.line(
                name
                    + " has not landed for "
                    + Terminal.count(nights.size() - 1L, "earlier due time")
                    + " either.");
          }
        });
  }

  private static String name(Forecast forecast) {
    return forecast.occurrence().deadline().name();
  }

  private List<String> row(Forecast one) {
    Estimate estimate = one.estimate();
    Estimate open = one.status() == Status.LANDED ? null : estimate;
    WallClock own = one.occurrence().deadline().clock();
    long due = one.occurrence().due();
    return List.of(
        name(one),
        status(one),
        own.clock(due, now) + (own.zone().equals(clock.zone()) ? "" : " " + own.zone()),
        estimate == null ? "-" : own.clock(estimate.p50(), due),
        open != null && open.p10() != NONE
            ? own.clock(open.p10(), open.p50()) + "-" + own.clock(open.p90(), open.p50())
            : "-",
        open != null ? Terminal.percent(open.miss()) : "-",
        one.actBy() == NONE ? "-" : one.actBy() <= now ? "now" : own.clock(one.actBy(), now),
        one.culprit() == null ? "-" : one.culprit().task());
  }

  private static String status(Forecast one) {
    return switch (one.status()) {
      case LATE -> "LATE";
      case AT_RISK -> "AT RISK";
      case HELD -> "HELD";
      case UNKNOWN -> "UNKNOWN";
      case ON_TRACK -> "on track";
      case DELIVERED, SKIPPED -> one.status().words().en();
      case LANDED -> one.landed() > one.occurrence().due() ? "landed late" : "landed";
    };
  }

  /** The {@code supposition} is empty unless the steps are of a what-if. */
  public void printPath(Forecast forecast, List<Step> steps, String supposition) {
    WallClock own = forecast.occurrence().deadline().clock();
    long due = forecast.occurrence().due();
    out.blank();
    out.line(
        "Critical path of "
            + name(forecast)
            + ", due "
            + own.dated(due)
            + (supposition.isEmpty() ? "" : ", if " + supposition)
            + " (~ marks a forecast)");
    out.blank();
    List<List<String>> rows = new ArrayList<>();
    rows.add(List.of("USUAL", "THIS RUN", "LOST", "STATE", "TASK"));
    for (Step step : steps) {
      String usual =
          step.usualStart() == NONE
              ? "-"
              : own.clock(step.usualStart()) + "-" + own.clock(step.usualEnd());
      String start =
          (step.start() >= now && step.phase() == Phase.WAITING ? "~" : "")
              + own.clock(step.start());
      String end = (step.phase() == Phase.FINISHED ? "" : "~") + own.clock(step.end());
      String blame = step.run().equals(forecast.culprit()) ? "  <- culprit" : "";
      boolean sameCycle = step.run().cycle().equals(steps.get(steps.size() - 1).run().cycle());
      String cycle = sameCycle ? "" : " (cycle " + step.run().cycle().text(own) + ")";
      rows.add(
          List.of(
              usual,
              start + "-" + end,
              Terminal.signed(step.lost()),
              step.phase().name().toLowerCase(Locale.ROOT),
              step.run().task() + cycle + blame));
    }
    out.table(rows);
  }

  /** The two lists are of the same nights. */
  public void printMoves(String supposition, List<Forecast> before, List<Forecast> after) {
    out.blank();
    out.line("What if " + supposition);
    out.blank();
    List<List<String>> rows = new ArrayList<>();
    rows.add(List.of("DEADLINE", "DUE", "LANDS", "WOULD LAND", "MOVES", "MISS", "WOULD BE"));
    for (int i = 0; i < before.size(); i++) {
      Forecast one = before.get(i);
      Estimate was = one.estimate();
      Estimate would = after.get(i).estimate();
      WallClock own = one.occurrence().deadline().clock();
      long due = one.occurrence().due();
      if (was != null
          && would != null
          && due >= now - Agenda.TONIGHT
          && one.status() != Status.LANDED) {
        rows.add(
            List.of(
                name(one),
                own.clock(due, now),
                own.clock(was.p50(), due),
                own.clock(would.p50(), due),
                Terminal.signed(would.p50() - was.p50()),
                Terminal.percent(was.miss()) + " -> " + Terminal.percent(would.miss()),
                status(after.get(i))));
      }
    }
    out.table(rows);
  }
}
