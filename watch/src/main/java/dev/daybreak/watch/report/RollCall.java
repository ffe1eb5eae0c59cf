package dev.daybreak.watch.report;

import static dev.daybreak.core.time.Times.DAY;
import static dev.daybreak.core.time.Times.NONE;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.daybreak.core.forecast.Outlook;
import dev.daybreak.core.forecast.Status;
import dev.daybreak.core.paging.Situation;
import dev.daybreak.core.plan.Agenda;
import dev.daybreak.core.plan.PlannedOccurrence;
import dev.daybreak.core.plan.Occurrence;
import dev.daybreak.core.plan.Plan;
import dev.daybreak.core.settings.Deadline;
import dev.daybreak.core.settings.Policy;
import dev.daybreak.core.settings.WorkingDays;
import dev.daybreak.core.text.Text;
import dev.daybreak.core.time.WallClock;
import dev.daybreak.watch.scan.Orders;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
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

  /** Of the nights due today. */
  public static List<Report> reports(Situation situation, Orders.Routine routine) {
    RollCall call = new RollCall(situation);
    WallClock clock = situation.settings().clock();
    long today = clock.day(situation.now());
    return situation
        .fit()
        .agenda()
        .between(clock.instant(today * DAY), clock.instant((today + 1) * DAY) - 1)
        .stream()
        .map(
            occurrence ->
                call.report(
                    occurrence, routine.steps().getOrDefault(occurrence.deadline().name(), List.of())))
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

  private Report report(Occurrence occurrence, List<Orders.ReportStep> steps) {
    List<Line> parts =
        new ArrayList<>(
            steps.stream()
                .map(step -> standing(Text.same(step.name() + " "), nightOf(step, occurrence)))
                .toList());
    // Whatever the steps say, the report itself must not go unmentioned.
    if (!steps.stream()
        .map(Orders.ReportStep::task)
        .toList()
        .containsAll(occurrence.deadline().tasks())) {
      parts.add(standing(Text.EMPTY, occurrence));
    }
    return new Report(occurrence, parts);
  }

  /** A step is judged as a deadline of its own would be, for the same cycle. */
  private Occurrence nightOf(Orders.ReportStep step, Occurrence occurrence) {
    Deadline own = occurrence.deadline();
    Agenda agenda = situation.fit().agenda();
    WorkingDays always =
        new WorkingDays(Set.of(), Set.of(), Set.of(LocalDate.ofEpochDay(occurrence.day())));
    Deadline deadline =
        new Deadline(
            own.name(),
            List.of(step.task()),
            requireNonNullElse(step.by(), own.due()),
            own.zone(),
            agenda.daysAfter(own, own.tasks().get(0)),
            always,
            own.warning(),
            own.allowFailedUpstream());
    return requireNonNull(agenda.occurrence(deadline, occurrence.day()));
  }

  private Line standing(Text name, Occurrence occurrence) {
    long landed = Plan.landing(situation.fit().model(), occurrence, now);
    LongFunction<Text> time = instant -> Text.time(occurrence.deadline().clock(), instant, now);
    if (landed != NONE) {
      return new Line(
          landed <= occurrence.due(),
          name.plus(
              landed <= occurrence.due()
                  ? Text.of("done {0}", "已完成 {0}", time.apply(landed))
                  : Text.of("LATE {0}", "【延迟】{0}", time.apply(landed))));
    }
    if (now >= occurrence.due()) {
      return new Line(false, name.plus(Text.of("MISSING", "【缺失】")));
    }
    Policy policy = situation.settings().paging().policy();
    Optional<PlannedOccurrence> tonight =
        situation.plan().goals().stream().filter(goal -> goal.occurrence().equals(occurrence)).findFirst();
    Outlook outlook =
        tonight.isPresent()
            ? situation.outlook(policy)
            : situation.outlookOf(occurrence, policy, List.of());
    Status status = outlook.status(tonight.orElseGet(() -> outlook.plan().goals().get(0)));
    return new Line(
        status == Status.ON_TRACK,
        name.plus(Text.of("{0}, due {1}", "{0}，{1} 到期", status.words(), time.apply(occurrence.due()))));
  }
}
