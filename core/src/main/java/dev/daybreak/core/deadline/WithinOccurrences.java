package dev.daybreak.core.deadline;

import static dev.daybreak.core.time.Times.DAY;
import static dev.daybreak.core.time.Times.NONE;

import dev.daybreak.core.schedule.Firing;
import dev.daybreak.core.schedule.TaskSchedule;
import dev.daybreak.core.settings.Deadline;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Makes an occurrence of every firing of a task. */
record WithinOccurrences(PromisedTask promised) implements TaskOccurrences {
  @Override
  public List<Occurrence> between(long from, long to) {
    Deadline deadline = promised.deadline;
    TaskSchedule schedule = promised.schedule;
    long within = deadline.window();
    long first = Math.max(from, promised.existsFrom());
    // A run may be fired up to a step away from its time in the schedule, or days away if an event
    // starts it.
    long reach = schedule.firesByClock() || !schedule.dated() ? schedule.step() : 4 * DAY;
    List<Occurrence> found = new ArrayList<>();
    for (Firing firing : schedule.firings(first - within - reach - 1, to - within + reach)) {
      long due = firedAt(firing) + within;
      if (due >= first
          && due <= to
          && (firing.seen() || schedule.firesByClock())
          && !promised.predates(firing)) {
        found.add(new Occurrence(deadline, due, List.of(promised.target(firing))));
      }
    }
    // A pipeline that only people or API calls ever start has no other firings.
    if (!schedule.everScheduled() && !schedule.regular()) {
      schedule
          .byHand(first - within - 7 * DAY, first - within, to - within + 1)
          .forEach(
              run ->
                  found.add(
                      promised.only(run.actual() + within, run, Occurrence.Candidate.byHand(run))));
    }
    found.removeIf(one -> !deadline.appliesOn(deadline.clock().day(one.due() - within)));
    found.sort(Comparator.comparingLong(Occurrence::due));
    return found;
  }

  /**
   * A run that no clock starts, and that is not named for its trigger, counts from when it began.
   */
  private long firedAt(Firing firing) {
    long began = promised.schedule.began(firing.cycle());
    return promised.schedule.firesByClock() || began == NONE || firing.actual() == firing.cycle()
        ? firing.actual()
        : began;
  }

  @Override
  public long nextDue(long time) {
    Deadline deadline = promised.deadline;
    TaskSchedule schedule = promised.schedule;
    long firing =
        schedule.firesByClock() ? schedule.next(time - deadline.window() - schedule.step()) : NONE;
    for (; firing != NONE && firing < time + 400 * DAY; firing = schedule.next(firing)) {
      for (Firing one :
          deadline.appliesOn(deadline.clock().day(firing))
              ? schedule.firings(firing - 1, firing)
              : List.<Firing>of()) {
        if (firedAt(one) + deadline.window() > time) {
          return firedAt(one) + deadline.window();
        }
      }
    }
    return NONE;
  }
}
