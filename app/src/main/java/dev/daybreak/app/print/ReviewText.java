package dev.daybreak.app.print;

import static dev.daybreak.core.time.Times.DAY;
import static dev.daybreak.core.time.Times.MINUTE;
import static dev.daybreak.core.time.Times.NONE;

import dev.daybreak.core.plan.Occurrence;
import dev.daybreak.core.settings.Deadline;
import dev.daybreak.core.time.Times;
import dev.daybreak.core.time.WallClock;
import dev.daybreak.core.usual.Model;
import dev.daybreak.watch.check.BlindSpot;
import dev.daybreak.watch.check.DeadlineRecord;
import dev.daybreak.watch.check.Review;
import java.time.LocalTime;

/** What {@code check} found. */
public final class ReviewText {
  private static final int MOST_CASES = 10;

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
    one.daysAfter()
        .forEach(
            (task, days) -> {
              String runs = model.schedules().of(model.graph().id(task)).description();
              out.line(
                  "  Due at "
                      + deadline.due()
                      + " "
                      + day(days)
                      + " (days_after "
                      + days
                      + (deadline.daysAfter() == null ? ", inferred" : "")
                      + "), for "
                      + task
                      + (runs.isEmpty() ? "." : ", which runs " + runs + "."));
            });
    Occurrence latest = one.latest();
    if (latest != null) {
      Occurrence.Target target = latest.targets().get(latest.targets().size() - 1);
      String cycle = model.schedules().of(target.task()).cycle(target.cycle()).text(deadline.clock());
      out.line(
          "  For example, cycle "
              + cycle
              + " was due "
              + deadline.clock().dated(latest.due())
              + " ("
              + deadline.zone()
              + ").");
      out.line(
          "  Met on "
              + one.met()
              + " of "
              + Terminal.count(one.nights(), "night")
              + (one.neverLanded() > 0 ? "; " + one.neverLanded() + " never landed." : "."));
    }
    if (one.suggested() != NONE) {
      String nights = one.neverLanded() > 0 ? "the nights that landed" : "nights";
      out.line(
          "  Usually lands at "
              + clock(one.usualLanding())
              + ". 95% of "
              + nights
              + " would meet "
              + clock(one.suggested())
              + ".");
    }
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
