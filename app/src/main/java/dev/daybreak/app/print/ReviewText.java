package dev.daybreak.app.print;

import static dev.daybreak.core.time.Times.DAY;
import static dev.daybreak.core.time.Times.MINUTE;
import static dev.daybreak.core.time.Times.NONE;

import dev.daybreak.core.deadline.Agenda;
import dev.daybreak.core.deadline.Occurrence;
import dev.daybreak.core.settings.Deadline;
import dev.daybreak.core.settings.Timing;
import dev.daybreak.core.time.Shift;
import dev.daybreak.core.time.Times;
import dev.daybreak.core.time.WallClock;
import dev.daybreak.core.usual.Model;
import dev.daybreak.watch.check.BlindSpot;
import dev.daybreak.watch.check.DeadlineRecord;
import dev.daybreak.watch.check.Review;
import java.time.LocalTime;
import java.util.stream.Collectors;

/** What {@code check} found. */
public final class ReviewText {
  private static final int MOST_CASES = 10;
  private static final long ROUNDING = 5 * MINUTE;

  private final Terminal out;
  private final Review review;
  private final Model model;

  public ReviewText(Terminal out, Review review) {
    this.out = out;
    this.review = review;
    model = review.fit().model();
  }

  public void print(int attempts, boolean everyCase) {
    WallClock clock = model.settings().clock();
    long first = model.schedules().runs().firstTime();
    String span =
        first > model.fittedAt()
            ? ""
            : ", from "
                + clock.dated(first)
                + " to "
                + clock.dated(model.fittedAt())
                + " ("
                + clock.zone()
                + ")";
    out.line(
        "No errors. "
            + Terminal.count(model.graph().size(), "task")
            + ", "
            + Terminal.count(model.graph().edgeCount(), "edge")
            + " and "
            + Terminal.count(attempts, "attempt")
            + span
            + ".");
    review.deadlines().forEach(this::print);
    out.blank();
    out.line(review.blindSpots().isEmpty() ? "No blind spots." : "Blind spots");
    for (BlindSpot spot : review.blindSpots()) {
      int shown = everyCase ? spot.cases().size() : Math.min(MOST_CASES, spot.cases().size());
      out.blank();
      out.line(spot.title() + ". " + spot.advice());
      spot.cases().subList(0, shown).forEach(one -> out.line("  - " + one));
      if (shown < spot.cases().size()) {
        out.line("  - and " + (spot.cases().size() - shown) + " more; --all lists them");
      }
    }
  }

  private void print(DeadlineRecord one) {
    Deadline deadline = one.deadline();
    out.blank();
    out.line(deadline.name());
    deadline.tasks().forEach(task -> out.line("  " + promise(deadline, task)));
    Occurrence latest = one.latest();
    if (latest != null) {
      Occurrence.Target target = latest.targets().get(latest.targets().size() - 1);
      String cycle =
          model.schedules().of(target.task()).cycle(target.cycle()).text(deadline.clock());
      out.line(
          "  For example, cycle "
              + cycle
              + " was due "
              + deadline.clock().dated(latest.due())
              + " ("
              + deadline.zone()
              + ").");
      out.line(
          "  Met "
              + one.met()
              + " of "
              + Terminal.count(one.occurrences(), "time")
              + (one.neverLanded() > 0 ? "; " + one.neverLanded() + " never landed." : "."));
    }
    if (one.usualLateness() != NONE) {
      out.line("  " + landings(one));
    }
  }

  private String promise(Deadline deadline, String task) {
    String runs = model.schedules().of(model.graph().id(task)).description();
    String ending = task + (runs.isEmpty() ? "." : ", which runs " + runs + ".");
    String length = new Shift(0, deadline.window()).text();
    if (!(deadline.timing() instanceof Timing.Due due)) {
      return (deadline.timing() instanceof Timing.Within
              ? "Due " + length + " after each firing of "
              : "Due " + length + " after each landing of ")
          + ending;
    }
    Agenda.Assignment latest = review.fit().agenda().assignment(deadline, task);
    String times =
        due.cron() != null
            ? due.cron().text()
            : due.clocks().stream().map(LocalTime::toString).collect(Collectors.joining(", "));
    String workingDay =
        due.workingDay() == 0
            ? ""
            : " on working day "
                + Math.abs(due.workingDay())
                + (due.workingDay() < 0 ? " from the month's end" : " of the month");
    if (latest == null
        || !deadline.onceADay()
        || due.workingDay() != 0
        || !deadline.appliesOn(deadline.clock().day(latest.due()))
        || model.schedules().of(model.graph().id(task)).frequent()) {
      return "Due at " + times + workingDay + ", for " + ending;
    }
    int days =
        deadline.daysAfter() != null
            ? deadline.daysAfter()
            : (int) (deadline.clock().day(latest.due()) - latest.countedFrom());
    return "Due at "
        + times
        + " "
        + day(days)
        + " (days_after "
        + days
        + (deadline.daysAfter() == null ? ", inferred" : "")
        + "), for "
        + ending;
  }

  private static String landings(DeadlineRecord one) {
    String share = one.neverLanded() > 0 ? "95% of those that landed" : "95%";
    Deadline deadline = one.deadline();
    if (deadline.onceADay()) {
      long due = ((Timing.Due) deadline.timing()).seconds()[0];
      return "Usually lands at "
          + clock(due + one.usualLateness())
          + ". "
          + share
          + " would meet "
          + clock(-Math.floorDiv(-due - one.highLateness(), ROUNDING) * ROUNDING)
          + ".";
    }
    return "Usually lands "
        + againstDue(one.usualLateness())
        + ". "
        + share
        + " land by "
        + againstDue(one.highLateness())
        + ".";
  }

  private static String againstDue(long lateness) {
    return Shift.describe(Math.abs(lateness)) + (lateness > 0 ? " after due" : " before due");
  }

  private static String day(int daysAfter) {
    if (daysAfter == 0) {
      return "on the same day as the cycle";
    }
    return (Math.abs(daysAfter) == 1 ? "on the day" : Math.abs(daysAfter) + " days")
        + (daysAfter > 0 ? " after" : " before")
        + " the cycle";
  }

  private static String clock(long sinceMidnight) {
    long days = Times.day(sinceMidnight);
    String clock =
        LocalTime.ofSecondOfDay(Math.floorMod(sinceMidnight, DAY) / MINUTE * MINUTE).toString();
    return days == 0
        ? clock
        : clock + " " + Terminal.count(Math.abs(days), "day") + (days > 0 ? " later" : " earlier");
  }
}
