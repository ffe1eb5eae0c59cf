package dev.daybreak.app.print;

import static dev.daybreak.core.time.Times.DAY;
import static dev.daybreak.core.time.Times.MINUTE;
import static dev.daybreak.core.time.Times.NONE;

import dev.daybreak.core.deadline.Occurrence;
import dev.daybreak.core.model.Model;
import dev.daybreak.core.settings.Deadline;
import dev.daybreak.core.settings.Timing;
import dev.daybreak.core.time.TimeOffset;
import dev.daybreak.core.time.TimeText;
import dev.daybreak.core.time.Times;
import dev.daybreak.core.time.WallClock;
import dev.daybreak.messages.CliPhrase;
import dev.daybreak.messages.CommonPhrase;
import dev.daybreak.messages.Text;
import dev.daybreak.watch.check.BlindSpot;
import dev.daybreak.watch.check.DeadlineRecord;
import dev.daybreak.watch.check.HistoryCheck;
import java.time.LocalTime;
import java.util.List;
import java.util.stream.Collectors;

/** What {@code check} found. */
public final class ReviewText {
  private static final int MOST_CASES = 10;
  private static final long ROUNDING = 5 * MINUTE;

  private final Terminal out;
  private final HistoryCheck review;
  private final Model model;

  public ReviewText(Terminal out, HistoryCheck review) {
    this.out = out;
    this.review = review;
    model = review.fit().model();
  }

  public void print(int attempts, boolean everyCase) {
    WallClock clock = model.settings().clock();
    long first = model.schedules().changes().firstTime();
    Text span =
        first > model.fittedAt()
            ? Text.EMPTY
            : CliPhrase.FROM_TO.text(
                TimeText.dated(clock, first),
                TimeText.dated(clock, model.fittedAt()),
                clock.zone());
    out.line(CliPhrase.NO_ERRORS.text(Amounts.size(model.graph(), attempts), span));
    review.deadlines().forEach(this::print);
    out.blank();
    out.line(
        review.blindSpots().isEmpty()
            ? CliPhrase.NO_BLIND_SPOTS.text()
            : CliPhrase.BLIND_SPOTS.text());
    for (BlindSpot spot : review.blindSpots()) {
      int shown = everyCase ? spot.cases().size() : Math.min(MOST_CASES, spot.cases().size());
      out.blank();
      out.line(Text.sentences(List.of(CommonPhrase.SENTENCE.text(spot.title()), spot.advice())));
      spot.cases().subList(0, shown).forEach(one -> out.line("  - ", one));
      if (shown < spot.cases().size()) {
        out.line(CliPhrase.MORE.text(spot.cases().size() - shown));
      }
    }
  }

  private void print(DeadlineRecord one) {
    Deadline deadline = one.deadline();
    out.blank();
    out.line(deadline.name());
    deadline.tasks().forEach(task -> out.line("  ", promise(deadline, task)));
    Occurrence latest = one.latest();
    if (latest != null) {
      Occurrence.Target target = latest.targets().get(latest.targets().size() - 1);
      String cycle =
          model.schedules().of(target.task()).cycle(target.cycle()).text(deadline.clock());
      out.line(
          CliPhrase.EXAMPLE_CYCLE.text(
              cycle, TimeText.dated(deadline.clock(), latest.due()), deadline.zone()));
      out.line(
          CliPhrase.MET.text(
              one.met(),
              Amounts.count(one.occurrences(), CliPhrase.ONE_TIME, CliPhrase.TIMES),
              one.neverLanded() > 0
                  ? CliPhrase.NEVER_LANDED.text(one.neverLanded())
                  : CommonPhrase.SENTENCE.text("")));
    }
    if (one.usualLateness() != NONE) {
      out.line("  ", landings(one));
    }
    one.notes().assumptions().forEach(note -> out.line("  ", note));
  }

  private Text promise(Deadline deadline, String task) {
    Text runs = model.schedules().of(model.graph().id(task)).description();
    Text ending =
        Text.plain(task)
            .plus(runs.isEmpty() ? CommonPhrase.SENTENCE.text("") : CliPhrase.RUNS.text(runs));
    String length = new TimeOffset(0, deadline.window()).text();
    if (!(deadline.timing() instanceof Timing.Due due)) {
      return (deadline.timing() instanceof Timing.Within
              ? CliPhrase.DUE_AFTER_EACH_FIRING.text(length)
              : CliPhrase.DUE_AFTER_EACH_LANDING.text(length))
          .plus(ending);
    }

    String times =
        due.cron() != null
            ? due.cron().text()
            : due.clocks().stream().map(LocalTime::toString).collect(Collectors.joining(", "));
    Text workingDay =
        due.workingDay() == 0
            ? Text.EMPTY
            : CliPhrase.WORKING_DAY.text(
                Math.abs(due.workingDay()),
                due.workingDay() < 0
                    ? CliPhrase.FROM_MONTH_END.text()
                    : CliPhrase.OF_THE_MONTH.text());
    return CliPhrase.DUE_AT.text(times, workingDay, ending);
  }

  private static Text landings(DeadlineRecord one) {
    Object share = one.neverLanded() > 0 ? CliPhrase.MOST_THAT_LANDED.text() : "95%";
    Deadline deadline = one.deadline();
    if (deadline.onceADay()) {
      long due = ((Timing.Due) deadline.timing()).seconds()[0];
      return CliPhrase.USUAL_LANDING_TIME.text(
          clock(due + one.usualLateness()),
          share,
          clock(-Math.floorDiv(-due - one.highLateness(), ROUNDING) * ROUNDING));
    }
    return CliPhrase.USUAL_LANDING_GAP.text(
        againstDue(one.usualLateness()), share, againstDue(one.highLateness()));
  }

  private static Text againstDue(long lateness) {
    return (lateness > 0 ? CliPhrase.AFTER_DUE : CliPhrase.BEFORE_DUE)
        .text(TimeText.length(Math.abs(lateness)));
  }

  private static Text clock(long sinceMidnight) {
    long days = Times.day(sinceMidnight);
    Text clock =
        Text.plain(
            LocalTime.ofSecondOfDay(Math.floorMod(sinceMidnight, DAY) / MINUTE * MINUTE)
                .toString());
    return days == 0
        ? clock
        : (days > 0 ? CliPhrase.DAYS_LATER : CliPhrase.DAYS_EARLIER)
            .text(clock, Amounts.count(Math.abs(days), CliPhrase.ONE_DAY, CliPhrase.DAYS));
  }
}
