package dev.daybreak.web.page;

import static dev.daybreak.core.time.Times.DAY;
import static dev.daybreak.core.time.Times.HOUR;
import static dev.daybreak.core.time.Times.MINUTE;
import static dev.daybreak.core.time.Times.NONE;
import static dev.daybreak.web.page.Tag.tag;

import dev.daybreak.core.BadInputException;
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
import dev.daybreak.core.plan.Agenda;
import dev.daybreak.core.plan.PlannedOccurrence;
import dev.daybreak.core.plan.Occurrence;
import dev.daybreak.core.plan.Phase;
import dev.daybreak.core.settings.Deadline;
import dev.daybreak.core.settings.Policy;
import dev.daybreak.core.store.NightStore;
import dev.daybreak.core.text.Text;
import dev.daybreak.core.time.WallClock;
import dev.daybreak.watch.backtest.Outcome;
import dev.daybreak.watch.report.Landings;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.function.LongFunction;
import java.util.stream.DoubleStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** One night of one deadline, and its record. */
public final class DeadlinePage {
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
    LocalDate date =
        visit.date(
            "date",
            clock,
            deadline.dueOn(clock.day(situation.now())) < situation.now() - Agenda.TONIGHT ? -1 : 0);
    // Tonight's are watched even before there is any history.
    long oldest =
        Math.min(
            situation.now() - Agenda.TONIGHT,
            Math.max(
                visit.backend().scanner().heldSince() + 2 * DAY,
                situation.fit().model().schedules().runs().firstTime()));
    boolean held =
        date.toEpochDay() <= clock.day(situation.now()) + 1
            && deadline.dueOn(date.toEpochDay()) >= oldest;
    Occurrence occurrence = held ? situation.fit().agenda().occurrence(deadline, date.toEpochDay()) : null;
    Landings landings = Landings.of(situation, deadline, visit.backend().scanner().heldSince());
    Tag body =
        tag(
            "div",
            chooser(date),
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
                clock.instant(date.toEpochDay() * DAY),
                clock.instant((date.toEpochDay() + 1) * DAY) - 1);
    return new Page(
        Text.same(deadline.name()),
        body.add(new ForecastLog(clock, kept).view(), record(landings)),
        visit.get("takes").isEmpty()
            && Math.abs(deadline.dueOn(date.toEpochDay()) - situation.now()) < DAY);
  }

  private Tag chooser(LocalDate date) {
    LongFunction<String> other =
        days -> Parts.url("/deadline", "name", deadline.name(), "date", date.plusDays(days));
    return tag(
        "form.row.chooser",
        Parts.hidden("name", deadline.name()),
        Parts.dateField(Text.of("Night due on", "到期日"), "date", date),
        tag("button", Text.of("Show", "查看")),
        Parts.link(other.apply(-1), "←").with("aria-label", Text.of("The night before", "前一天")),
        Parts.link(other.apply(1), "→").with("aria-label", Text.of("The night after", "后一天")));
  }

  private List<Object> occurrence(Occurrence occurrence, Ledger ledger) {
    Forecast forecast = forecast(occurrence, List.of());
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
            new Answering(visit).to(forecast, ledger)),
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

  /** Tonight's own plan gives the figures that every other page shows. */
  private Forecast forecast(Occurrence occurrence, List<WhatIf> supposed) {
    Optional<PlannedOccurrence> tonight =
        situation.plan().goals().stream()
            .filter(goal -> supposed.isEmpty() && goal.occurrence().key().equals(occurrence.key()))
            .findFirst();
    Outlook outlook =
        tonight.isPresent()
            ? situation.outlook(policy)
            : situation.outlookOf(occurrence, policy, supposed);
    return outlook.forecast(tonight.orElseGet(() -> outlook.plan().goals().get(0)));
  }

  private Tag whatIf(Occurrence occurrence, List<String> tasks) {
    String takes = visit.get("takes");
    Tag form =
        tag(
                "form.row",
                Parts.hidden("name", deadline.name()),
                Parts.hidden("date", LocalDate.ofEpochDay(occurrence.day())),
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
                                  Parts.occurrence(goal.occurrence(), goal.occurrence().deadline().name()),
                                  then.time(before.p50()),
                                  then.time(after.estimate().p50()),
                                  Parts.percent(before.miss())
                                      + " → "
                                      + Parts.percent(after.estimate().miss())));
                    })));
  }

  private Tag record(Landings landings) {
    Text title = Text.of("Landings over 90 days", "近 90 天的产出时间");
    List<Outcome> landed = landings.nights().stream().filter(one -> one.landed() != NONE).toList();
    if (landed.isEmpty()) {
      return Parts.card(title, Parts.note(Text.of("None has landed yet.", "还没有产出记录。")));
    }
    Scale y =
        Scale.around(
            DoubleStream.concat(
                DoubleStream.of(10 * MINUTE),
                landed.stream().mapToDouble(one -> (double) (one.landed() - one.occurrence().due()))));
    Plot plot =
        new Plot(
                Scale.ofTimes(
                    landed.stream()
                        .flatMapToLong(
                            one ->
                                LongStream.of(one.occurrence().due() - DAY, one.occurrence().due() + DAY))),
                y,
                clock)
            .grid(
                y.multiples((double) y.timeStep()),
                seconds ->
                    y.timeStep() >= 12 * HOUR
                        ? Parts.signed((long) seconds)
                        : deadline.due().plusSeconds((long) seconds))
            .limit(0, Text.of("due {0}", "{0} 截止", deadline.due()));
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
                    "{0} of {1} nights on time.",
                    "{1} 次中 {0} 次准时。",
                    landings.nights().size() - late.size(),
                    landings.nights().size()),
                late.isEmpty() ? null : Text.of(" Late:", "延迟：")),
            late.stream()
                .skip(Math.max(0, late.size() - 12))
                .map(one -> Parts.occurrence(one.occurrence(), LocalDate.ofEpochDay(one.occurrence().day())))));
  }
}
