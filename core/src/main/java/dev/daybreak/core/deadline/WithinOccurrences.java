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
    // A run may be fired up to one step before or after its time in a learned pattern.
    long reach = schedule.stated() != null && schedule.firesByClock() ? 0 : schedule.step();
    List<Occurrence> found = new ArrayList<>();
    for (Firing firing : schedule.firings(first - within - reach - 1, to - within + reach)) {
      if ((firing.seen() || schedule.firesByClock()) && !promised.predates(firing)) {
        found.add(
            new Occurrence(
                deadline, firedAt(firing) + within, List.of(promised.target(firing, false))));
      }
    }
    // A pipeline that only people or API calls ever start has no other firings.
    for (Firing run :
        schedule.everScheduled() || schedule.regular()
            ? List.<Firing>of()
            : schedule.byHand(first - within - 7 * DAY, first - within, to - within + 1)) {
      found.add(
          new Occurrence(
              deadline,
              run.actual() + within,
              List.of(
                  new Occurrence.Target(
                      promised.name,
                      promised.task,
                      run.cycle(),
                      run.actual(),
                      List.of(Occurrence.Candidate.byHand(run)),
                      false))));
    }
    return found.stream()
        .filter(
            one ->
                one.due() >= first
                    && one.due() <= to
                    && deadline.appliesOn(deadline.clock().day(one.due() - within)))
        .sorted(Comparator.comparingLong(Occurrence::due))
        .toList();
  }

  private long firedAt(Firing firing) {
    TaskSchedule schedule = promised.schedule;
    if (!schedule.firesByClock()) {
      return schedule.triggeredAt(firing);
    }
    // A learned time is only a guess at the firing, which a run's own name can correct.
    return schedule.stated() == null && !schedule.dated() && firing.actual() == firing.cycle()
        ? firing.actual()
        : firing.scheduled();
  }

  @Override
  public long nextDue(long time) {
    Deadline deadline = promised.deadline;
    TaskSchedule schedule = promised.schedule;
    long firing = schedule.firesByClock() ? schedule.next(time - deadline.window()) : NONE;
    while (firing != NONE
        && firing < time + 400 * DAY
        && !deadline.appliesOn(deadline.clock().day(firing))) {
      firing =
          schedule.next(deadline.clock().instant((deadline.clock().day(firing) + 1) * DAY) - 1);
    }
    return firing == NONE ? NONE : firing + deadline.window();
  }
}
