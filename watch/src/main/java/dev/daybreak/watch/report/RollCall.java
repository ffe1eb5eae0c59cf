package dev.daybreak.watch.report;

import static dev.daybreak.core.time.Times.DAY;
import static dev.daybreak.core.time.Times.NONE;

import dev.daybreak.core.deadline.Occurrence;
import dev.daybreak.core.deadline.OccurrenceFinder;
import dev.daybreak.core.deadline.Outcome;
import dev.daybreak.core.deadline.Waiver;
import dev.daybreak.core.forecast.Situation;
import dev.daybreak.core.forecast.Status;
import dev.daybreak.core.settings.Deadline;
import dev.daybreak.core.settings.Timing;
import dev.daybreak.core.time.TimeText;
import dev.daybreak.core.time.WallClock;
import dev.daybreak.messages.CommonPhrase;
import dev.daybreak.messages.ReportPhrase;
import dev.daybreak.messages.Text;
import dev.daybreak.watch.config.RuntimeConfig;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.LongFunction;
import java.util.function.Predicate;

/** Each report's steps as done, late or missing, the reports in trouble first. */
public final class RollCall {
  /** One step's line. {@code well} is false if the step needs attention. */
  public record StepLine(boolean well, Text text) {}

  /** One report's steps. */
  public record ReportLines(Occurrence occurrence, List<StepLine> steps) {
    boolean well() {
      return steps.stream().allMatch(StepLine::well);
    }

    Text text() {
      return CommonPhrase.LABEL_AND_VALUE.text(
          occurrence.deadline().name(), Text.clauses(steps.stream().map(StepLine::text).toList()));
    }
  }

  private final Situation situation;
  private final long now;

  private RollCall(Situation situation) {
    this.situation = situation;
    now = situation.now();
  }

  /** One for each deadline that is due today, or is still late from before. */
  public static List<ReportLines> reports(
      Situation situation, RuntimeConfig.Routine routine, Predicate<Deadline> wanted) {
    RollCall call = new RollCall(situation);
    return situation.settings().deadlines().stream()
        .filter(wanted)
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
                                new ReportLines(
                                    situation.representativeOccurrence(deadline),
                                    List.of(new StepLine(false, Status.UNKNOWN.words())))))
                    .stream())
        .sorted(Comparator.comparing(ReportLines::well))
        .toList();
  }

  /** Empty if no report is due today. */
  public static Text of(
      Situation situation, RuntimeConfig.Routine routine, Predicate<Deadline> wanted) {
    return text(situation, reports(situation, routine, wanted));
  }

  static Text text(Situation situation, List<ReportLines> reports) {
    return reports.isEmpty()
        ? Text.EMPTY
        : ReportPhrase.ROLL_CALL.text(
            LocalDate.ofEpochDay(situation.settings().clock().day(situation.now())),
            reports.stream().filter(ReportLines::well).count(),
            reports.size(),
            Text.lines(reports.stream().map(ReportLines::text).toList()));
  }

  private Optional<ReportLines> report(Deadline deadline, List<RuntimeConfig.ReportStep> steps) {
    OccurrenceFinder occurrenceFinder = situation.fit().occurrenceFinder();
    WallClock clock = situation.settings().clock();
    long midnight = clock.instant(clock.day(now) * DAY);
    long lastToday = clock.instant((clock.day(now) + 1) * DAY) - 1;
    Occurrence representativeOccurrence = situation.representativeOccurrence(deadline);
    boolean inTrouble =
        !representativeOccurrence.unwatchable().isEmpty()
            || situation.status(representativeOccurrence) == Status.LATE;
    List<Occurrence> today =
        occurrenceFinder.between(deadline, midnight, deadline.onceADay() ? lastToday : now);
    if (!inTrouble
        && today.isEmpty()
        && (deadline.onceADay()
            || (representativeOccurrence.due() > lastToday
                && !(deadline.timing() instanceof Timing.Fresh)))) {
      return Optional.empty();
    }
    Occurrence shown = deadline.onceADay() && !inTrouble ? today.get(0) : representativeOccurrence;
    List<StepLine> lines = new ArrayList<>();
    for (RuntimeConfig.ReportStep step :
        shown.targets().isEmpty() || situation.conditions().waivers().inForce(shown, now) != null
            ? List.<RuntimeConfig.ReportStep>of()
            : steps) {
      lines.add(
          standing(
              Text.plain(step.name() + " "),
              occurrenceFinder.stepOf(shown, step.task(), step.by())));
    }
    // Add a line for the deadline itself unless the steps cover all of its tasks.
    if (lines.isEmpty()
        || !steps.stream()
            .map(RuntimeConfig.ReportStep::task)
            .toList()
            .containsAll(deadline.tasks())) {
      lines.add(standing(Text.EMPTY, shown));
    }
    if (!deadline.onceADay() && today.size() > 1) {
      List<Outcome> counted =
          today.stream().map(situation::outcome).filter(Outcome::counts).toList();
      long onTime = counted.stream().filter(one -> !one.late()).count();
      lines.add(
          new StepLine(
              onTime == counted.size(), ReportPhrase.ON_TIME_TODAY.text(onTime, counted.size())));
    }
    return Optional.of(new ReportLines(shown, lines));
  }

  private StepLine standing(Text name, Occurrence occurrence) {
    Outcome outcome = situation.outcome(occurrence);
    long landed = outcome.landed();
    LongFunction<Text> time = instant -> TimeText.at(occurrence.deadline().clock(), instant, now);
    Waiver waiver = situation.conditions().waivers().inForce(occurrence, now);
    boolean marked =
        outcome.waiver() != null && (landed == NONE || landed == outcome.waiver().at());
    if (waiver != null && marked) {
      return new StepLine(
          !outcome.late(),
          name.plus(waiver.words())
              .plus(
                  outcome.late() ? CommonPhrase.IN_BRACKETS.text(outcome.lateness()) : Text.EMPTY));
    }
    if (landed != NONE && !marked) {
      return new StepLine(
          !outcome.late(),
          name.plus(
              (landed <= occurrence.due() ? ReportPhrase.DONE : ReportPhrase.LATE)
                  .text(time.apply(landed))));
    }
    if (now >= occurrence.due()) {
      return new StepLine(
          false,
          name.plus(
              occurrence.day() == occurrence.deadline().clock().day(now)
                  ? ReportPhrase.MISSING.text()
                  : ReportPhrase.MISSING_SINCE.text(time.apply(occurrence.due()))));
    }
    Status status = situation.status(occurrence);
    return new StepLine(
        status == Status.ON_TRACK,
        name.plus(ReportPhrase.STATUS_AND_DUE.text(status.words(), time.apply(occurrence.due()))));
  }
}
