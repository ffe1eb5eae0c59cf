package dev.daybreak.web.page;

import static dev.daybreak.core.time.Times.DAY;
import static dev.daybreak.core.time.Times.HOUR;
import static dev.daybreak.core.time.Times.MINUTE;
import static dev.daybreak.core.time.Times.NONE;
import static dev.daybreak.web.page.Tag.tag;

import dev.daybreak.core.BadInputException;
import dev.daybreak.core.deadline.Agenda;
import dev.daybreak.core.deadline.Occurrence;
import dev.daybreak.core.forecast.Estimate;
import dev.daybreak.core.forecast.Forecast;
import dev.daybreak.core.forecast.Outlook;
import dev.daybreak.core.forecast.Status;
import dev.daybreak.core.forecast.Step;
import dev.daybreak.core.forecast.WhatIf;
import dev.daybreak.core.graph.Graph;
import dev.daybreak.core.paging.Decider;
import dev.daybreak.core.paging.Ledger;
import dev.daybreak.core.paging.Situation;
import dev.daybreak.core.plan.Phase;
import dev.daybreak.core.settings.Deadline;
import dev.daybreak.core.settings.Policy;
import dev.daybreak.core.settings.Timing;
import dev.daybreak.core.store.NightStore;
import dev.daybreak.core.text.Text;
import dev.daybreak.core.time.WallClock;
import dev.daybreak.watch.backtest.Outcome;
import dev.daybreak.watch.report.Landings;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.List;
import java.util.Optional;
import java.util.function.LongFunction;
import java.util.stream.DoubleStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One occurrence of one deadline, and its record. */
public final class DeadlinePage {
  private static final int MOST_LANDINGS = 400;

  private final Visit visit;
  private final Situation situation;
  private final Deadline deadline;
  private final WallClock clock;
  private final Graph graph;
  private final Policy policy;

  private DeadlinePage(Visit visit, Situation situation) {
    this.visit = visit;
    this.situation = situation;
    deadline =
        situation.settings().deadlines().stream()
            .filter(one -> one.name().equals(visit.get("name")))
            .findFirst()
            .orElseThrow(
                () ->
                    new BadInputException(
                        "there is no deadline named "
                            + BadInputException.quote(visit.get("name"))));
    clock = deadline.clock();
    graph = situation.fit().model().graph();
    policy = situation.settings().paging().policy();
  }

  public static Page of(Visit visit) {
    return visit
        .backend()
        .scanner()
        .look((situation, ledger) -> new DeadlinePage(visit, situation).page(ledger));
  }

  private Page page(Ledger ledger) {
    Occurrence foremost = situation.foremost(deadline);
    long due = visit.get("due").matches("\\d{1,10}") ? Long.parseLong(visit.get("due")) : NONE;
    LocalDate date =
        due != NONE
            ? LocalDate.ofEpochDay(clock.day(due))
            : visit.get("date").isEmpty()
                ? LocalDate.ofEpochDay(foremost.day())
                : visit.date("date", clock, 0);
    List<Occurrence> ofDate = heldOn(date);
    Occurrence occurrence = chosen(due, date, ofDate, foremost);
    Landings landings =
        Landings.of(situation, deadline, visit.backend().scanner().heldSince(), MOST_LANDINGS);
    Tag body =
        tag(
            "div",
            chooser(date),
            ofDate.size() > 1
                ? new OccurrenceStrip(
                        ofDate.stream()
                            .map(one -> Outcome.of(situation.fit().agenda(), one, situation.now()))
                            .filter(one -> !one.undecided())
                            .toList(),
                        situation.conditions().waivers())
                    .view()
                : null,
            landings
                .warning()
                .map(
                    words ->
                        tag(
                            "p.card.toned.at_risk",
                            Parts.badge("at_risk", Text.of("Slack is shrinking", "余量在缩小")),
                            " ",
                            words)));
    if (occurrence == null) {
      body.add(
          tag(
              "p.card",
              Text.of(
                  "It is not due on this date, or the runs of this date are no longer held.",
                  "该日期不到期，或该日期的运行记录已不在内存中。")));
    } else {
      body.add(occurrence(occurrence, ledger));
    }
    List<NightStore.Kept> kept =
        visit
            .backend()
            .nights()
            .forecasts(
                deadline.name(),
                occurrence != null
                    ? occurrence.due()
                    : due != NONE ? due : clock.instant(date.toEpochDay() * DAY),
                occurrence != null
                    ? occurrence.due()
                    : due != NONE ? due : clock.instant((date.toEpochDay() + 1) * DAY) - 1);
    return new Page(
        Text.same(deadline.name()),
        body.add(new ForecastLog(clock, kept).view(), record(landings)),
        visit.get("takes").isEmpty()
            && (foremost.equals(occurrence)
                || Math.abs(date.toEpochDay() - clock.day(situation.now())) <= 1));
  }

  /** The occurrences that are due on a date, as far as their runs are in memory. */
  private List<Occurrence> heldOn(LocalDate date) {
    long from =
        Math.max(
            clock.instant(date.toEpochDay() * DAY),
            Math.min(
                situation.now() - Agenda.TONIGHT, visit.backend().scanner().heldSince() + 2 * DAY));
    return date.toEpochDay() > clock.day(situation.now()) + 400
        ? List.of()
        : situation
            .fit()
            .agenda()
            .between(deadline, from, clock.instant((date.toEpochDay() + 1) * DAY) - 1);
  }

  /**
   * The one that was asked for; else the foremost, or on another date the last late or last one.
   */
  private @Nullable Occurrence chosen(
      long due, LocalDate date, List<Occurrence> ofDate, Occurrence foremost) {
    if (due != NONE ? due == foremost.due() : date.toEpochDay() == foremost.day()) {
      return foremost;
    }
    List<Occurrence> wanted =
        ofDate.stream()
            .filter(
                one ->
                    due != NONE
                        ? one.due() == due
                        : Outcome.of(situation.fit().agenda(), one, situation.now()).late())
            .toList();
    List<Occurrence> among = wanted.isEmpty() && due == NONE ? ofDate : wanted;
    return among.isEmpty() ? null : among.get(among.size() - 1);
  }

  private Tag chooser(LocalDate date) {
    LongFunction<String> other =
        days -> Parts.url("/deadline", "name", deadline.name(), "date", date.plusDays(days));
    return tag(
        "form.row.chooser",
        Parts.hidden("name", deadline.name()),
        Parts.dateField(Text.of("Due on", "到期日"), "date", date),
        tag("button", Text.of("Show", "查看")),
        Parts.link(other.apply(-1), "←").with("aria-label", Text.of("The day before", "前一天")),
        Parts.link(other.apply(1), "→").with("aria-label", Text.of("The day after", "后一天")));
  }

  private List<Object> occurrence(Occurrence occurrence, Ledger ledger) {
    Forecast forecast = situation.forecast(occurrence);
    ForecastCard standing = new ForecastCard(visit, forecast);
    List<Step> steps = situation.steps(occurrence, List.of());
    Text pager =
        forecast.status() == Status.LANDED
            ? Text.EMPTY
            : Decider.decide(situation, policy, ledger).reason(occurrence);
    return List.of(
        tag(
            "section.card.toned." + Parts.tone(forecast),
            Parts.badge(forecast),
            standing.band(ForecastCard.scale(List.of(forecast))),
            standing.facts(graph),
            standing.reason(),
            pager.isEmpty() ? null : Parts.note(Text.of("The pager {0}.", "{0}。", pager)),
            new Answering(visit, situation).to(forecast, ledger)),
        Optional.of(steps)
            .filter(some -> !some.isEmpty())
            .map(
                some ->
                    Parts.card(
                        Text.of("Critical path", "关键路径"),
                        new Gantt(some, occurrence, situation.now()).view())),
        Optional.of(
                steps.stream()
                    .filter(step -> step.phase() != Phase.FINISHED)
                    .map(step -> step.run().task())
                    .distinct()
                    .toList())
            .filter(open -> !open.isEmpty())
            .map(open -> whatIf(occurrence, open)));
  }

  private Forecast forecast(Occurrence occurrence, List<WhatIf> supposed) {
    Outlook outlook = situation.outlookOf(occurrence, policy, supposed);
    return outlook.forecast(outlook.plan().goals().get(0));
  }

  private Tag whatIf(Occurrence occurrence, List<String> tasks) {
    String takes = visit.get("takes");
    Tag form =
        tag(
                "form.row",
                Parts.hidden("name", deadline.name()),
                Parts.hidden("due", occurrence.due()),
                tag(
                    "label",
                    Parts.TASK,
                    tag(
                            "select",
                            tasks.stream()
                                .limit(200)
                                .map(
                                    task ->
                                        tag("option", task)
                                            .with(
                                                "value",
                                                task,
                                                "selected",
                                                task.equals(visit.get("task")) ? "" : null)))
                        .with("name", "task")),
                Parts.field(
                    Text.of("Takes, such as 90m or +20m", "耗时，如 90m 或 +20m"), "takes", takes),
                tag("button", Text.of("Work it out", "计算")))
            .with("action", "/deadline#what-if");
    Tag card = Parts.card(Text.of("What if", "假设分析"), form).with("id", "what-if");
    if (takes.isEmpty() || graph.id(visit.get("task")) < 0) {
      return card;
    }
    List<WhatIf> supposed = List.of(WhatIf.parse(visit.get("task"), takes));
    return card.add(
        Parts.note(
            Text.of(
                "A task that has already run for longer than is supposed ends now.",
                "已运行超过假设耗时的任务，按此刻结束计算。")),
        Parts.table(
            List.of(
                Parts.DEADLINE,
                Text.of("Expected", "预计"),
                Text.of("Then", "假设后"),
                Text.of("Chance of a miss", "延误概率")),
            situation.plan().goals().stream()
                .filter(
                    goal ->
                        goal.open()
                            && graph
                                .ancestry(goal.occurrence().deadline().tasks())
                                .get(graph.id(visit.get("task"))))
                .flatMap(
                    goal -> {
                      Estimate before = situation.outlook(policy).estimate(goal);
                      Forecast after = forecast(goal.occurrence(), supposed);
                      ForecastCard then = new ForecastCard(visit, after);
                      return before == null || after.estimate() == null
                          ? Stream.empty()
                          : Stream.of(
                              List.of(
                                  Parts.occurrence(
                                      goal.occurrence(), goal.occurrence().deadline().name()),
                                  then.time(before.p50()),
                                  then.time(after.estimate().p50()),
                                  Parts.percent(before.miss())
                                      + " → "
                                      + Parts.percent(after.estimate().miss())));
                    })));
  }

  private Tag record(Landings landings) {
    Text title = Text.of("Recent landings", "最近的产出时间");
    List<Outcome> landed = landings.nights().stream().filter(one -> one.landed() != NONE).toList();
    if (landed.isEmpty()) {
      return Parts.card(title, Parts.note(Text.of("None has landed yet.", "还没有产出记录。")));
    }
    Scale y =
        Scale.around(
            DoubleStream.concat(
                DoubleStream.of(10 * MINUTE),
                landed.stream()
                    .mapToDouble(one -> (double) (one.landed() - one.occurrence().due()))));
    LocalTime daily = deadline.onceADay() ? ((Timing.Due) deadline.timing()).clocks().get(0) : null;
    Plot plot =
        new Plot(
                Scale.ofTimes(
                    landed.stream()
                        .flatMapToLong(
                            one ->
                                LongStream.of(
                                    one.occurrence().due() - deadline.window(),
                                    one.occurrence().due() + deadline.window()))),
                y,
                clock)
            .grid(
                y.multiples((double) y.timeStep()),
                seconds ->
                    y.timeStep() >= 12 * HOUR || daily == null
                        ? Parts.signed((long) seconds)
                        : daily.plusSeconds((long) seconds))
            .limit(0, daily == null ? Text.of("due", "截止") : Text.of("due {0}", "{0} 截止", daily));
    landed.forEach(
        one ->
            plot.dot(
                one.late() ? ".late" : "",
                (double) one.occurrence().due(),
                (double) (one.landed() - one.occurrence().due()),
                Text.same(clock.dated(one.landed()))));
    List<Outcome> late = landings.nights().stream().filter(Outcome::late).toList();
    return Parts.card(
        title,
        plot.draw(title),
        tag(
            "p.row",
            tag(
                "span.dim",
                Text.of(
                    "{0} of {1} on time.",
                    "{1} 次中 {0} 次准时。",
                    landings.nights().size() - late.size(),
                    landings.nights().size()),
                late.isEmpty() ? null : Text.of(" Late:", "延迟：")),
            late.stream()
                .skip(Math.max(0, late.size() - 12))
                .map(
                    one ->
                        Parts.occurrence(
                            one.occurrence(),
                            daily != null
                                ? LocalDate.ofEpochDay(one.occurrence().day())
                                : clock.dated(one.occurrence().due()).substring(9)))));
  }
}
