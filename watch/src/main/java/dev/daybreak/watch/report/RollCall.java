package dev.daybreak.watch.report;

import static dev.daybreak.core.time.Times.DAY;
import static dev.daybreak.core.time.Times.NONE;

import dev.daybreak.core.deadline.Agenda;
import dev.daybreak.core.deadline.Occurrence;
import dev.daybreak.core.deadline.Waiver;
import dev.daybreak.core.forecast.Status;
import dev.daybreak.core.paging.Situation;
import dev.daybreak.core.plan.Plan;
import dev.daybreak.core.settings.Deadline;
import dev.daybreak.core.settings.Timing;
import dev.daybreak.core.text.Text;
import dev.daybreak.core.time.WallClock;
import dev.daybreak.watch.backtest.Outcome;
import dev.daybreak.watch.scan.Orders;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.LongFunction;

/** Each report's steps as done, late or missing, the reports in trouble first. */
public final class RollCall {
  /** One step, and whether it is in order. */
  public record Line(boolean well, Text text) {}

  /** One report's steps. */
  public record Report(Occurrence occurrence, List<Line> steps) {
    boolean well() {
      return steps.stream().allMatch(Line::well);
    }

    Text text() {
      return Text.of(
          "{0}: {1}",
          "{0}：{1}",
          occurrence.deadline().name(),
          Text.join(", ", "，", steps.stream().map(Line::text).toList()));
    }
  }

  private final Situation situation;
  private final long now;

  private RollCall(Situation situation) {
    this.situation = situation;
    now = situation.now();
  }

  /** One for each deadline that is due today, or is still late from before. */
  public static List<Report> reports(Situation situation, Orders.Routine routine) {
    RollCall call = new RollCall(situation);
    return situation.settings().deadlines().stream()
        .flatMap(
            deadline ->
                situation
                    .guarded(
                        deadline,
                        () ->
                            call.report(
                                deadline, routine.steps().getOrDefault(deadline.name(), List.of())),
                        () ->
                            Optional.of(
                                new Report(
                                    situation.foremost(deadline),
                                    List.of(new Line(false, Status.UNKNOWN.words())))))
                    .stream())
        .sorted(Comparator.comparing(Report::well))
        .toList();
  }

  /** Empty if no report is due today. */
  public static Text of(Situation situation, Orders.Routine routine) {
    List<Report> reports = reports(situation, routine);
    return reports.isEmpty()
        ? Text.EMPTY
        : Text.of(
            "Roll-call for {0}: {1} of {2} reports in order.\n{3}",
            "{0} 报表点名：{2} 份中 {1} 份正常。\n{3}",
            LocalDate.ofEpochDay(situation.settings().clock().day(situation.now())),
            reports.stream().filter(Report::well).count(),
            reports.size(),
            Text.lines(reports.stream().map(Report::text).toList()));
  }

  private Optional<Report> report(Deadline deadline, List<Orders.ReportStep> steps) {
    Agenda agenda = situation.fit().agenda();
    WallClock clock = situation.settings().clock();
    long midnight = clock.instant(clock.day(now) * DAY);
    long lastToday = clock.instant((clock.day(now) + 1) * DAY) - 1;
    Occurrence foremost = situation.foremost(deadline);
    boolean inTrouble =
        !foremost.unwatchable().isEmpty() || situation.status(foremost) == Status.LATE;
    List<Occurrence> today =
        agenda.between(deadline, midnight, deadline.onceADay() ? lastToday : now);
    if (!inTrouble
        && today.isEmpty()
        && (deadline.onceADay()
            || (foremost.due() > lastToday && !(deadline.timing() instanceof Timing.Fresh)))) {
      return Optional.empty();
    }
    Occurrence shown = deadline.onceADay() && !inTrouble ? today.get(0) : foremost;
    List<Line> lines = new ArrayList<>();
    for (Orders.ReportStep step :
        shown.targets().isEmpty() || situation.conditions().waivers().inForce(shown, now) != null
            ? List.<Orders.ReportStep>of()
            : steps) {
      lines.add(
          standing(Text.same(step.name() + " "), agenda.stepOf(shown, step.task(), step.by())));
    }
    // Whatever the steps say, the report itself must not go unmentioned.
    if (lines.isEmpty()
        || !steps.stream().map(Orders.ReportStep::task).toList().containsAll(deadline.tasks())) {
      lines.add(standing(Text.EMPTY, shown));
    }
    if (!deadline.onceADay() && today.size() > 1) {
      long onTime =
          today.stream()
              .filter(
                  one ->
                      !Outcome.of(agenda, one, now).late()
                          || situation.conditions().waivers().of(one) != null)
              .count();
      lines.add(
          new Line(
              onTime == today.size(),
              Text.of("{0} of {1} on time today", "今天 {1} 次中 {0} 次准时", onTime, today.size())));
    }
    return Optional.of(new Report(shown, lines));
  }

  private Line standing(Text name, Occurrence occurrence) {
    long landed = Plan.landing(situation.fit().agenda(), occurrence, now);
    LongFunction<Text> time = instant -> Text.time(occurrence.deadline().clock(), instant, now);
    if (landed != NONE) {
      return new Line(
          landed <= occurrence.due(),
          name.plus(
              landed <= occurrence.due()
                  ? Text.of("done {0}", "已完成 {0}", time.apply(landed))
                  : Text.of("LATE {0}", "【延迟】{0}", time.apply(landed))));
    }
    Waiver waiver = situation.conditions().waivers().inForce(occurrence, now);
    if (waiver != null) {
      return new Line(true, name.plus(waiver.words()));
    }
    if (now >= occurrence.due()) {
      return new Line(
          false,
          name.plus(
              occurrence.day() == occurrence.deadline().clock().day(now)
                  ? Text.of("MISSING", "【缺失】")
                  : Text.of("MISSING since {0}", "自 {0} 起【缺失】", time.apply(occurrence.due()))));
    }
    Status status = situation.status(occurrence);
    return new Line(
        status == Status.ON_TRACK,
        name.plus(
            Text.of("{0}, due {1}", "{0}，{1} 到期", status.words(), time.apply(occurrence.due()))));
  }
}
