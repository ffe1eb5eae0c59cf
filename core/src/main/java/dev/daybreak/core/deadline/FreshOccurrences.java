package dev.daybreak.core.deadline;

import static dev.daybreak.core.time.Times.DAY;
import static dev.daybreak.core.time.Times.NONE;

import dev.daybreak.core.run.Attempt;
import dev.daybreak.core.run.Run;
import dev.daybreak.core.run.TaskRuns;
import dev.daybreak.core.run.Trigger;
import dev.daybreak.core.schedule.Firing;
import dev.daybreak.core.schedule.TaskSchedule;
import dev.daybreak.core.settings.Deadline;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Makes an occurrence of every landing of a task: the next landing is due when that one has grown
 * too old. Only the newest occurrence can be open.
 */
record FreshOccurrences(PromisedTask promised, LandingEvidence evidence)
    implements TaskOccurrences {
  /** Runs can land out of order, so this many extra older runs are read. */
  private static final int EXTRA_RUNS = 3;

  private static final int MOST_CANDIDATES = 4;

  private record Landed(long at, Firing firing, Occurrence.Candidate run) {}

  @Override
  public List<Occurrence> between(long from, long to) {
    List<Landed> landings = landings(from);
    List<Occurrence> found = new ArrayList<>();
    for (int i = 0; i < landings.size(); i++) {
      long due = dueAfter(landings.get(i).at());
      if (due < from || due > to) {
        continue;
      }
      Landed next = i + 1 < landings.size() ? landings.get(i + 1) : null;
      found.add(
          next == null ? open(landings.get(i)) : promised.only(due, next.firing(), next.run()));
    }
    return found;
  }

  /** The due time of the open occurrence, even if it is before {@code time}. */
  @Override
  public long nextDue(long time) {
    List<Landed> landings = landings(Long.MAX_VALUE);
    return dueAfter(landings.get(landings.size() - 1).at());
  }

  /**
   * The task's landings, oldest first, starting with one that was already stale at {@code from}.
   * The moment the task first existed counts as a landing. A run that lands after a later-fired run
   * is left out, because its data is older.
   */
  private List<Landed> landings(long from) {
    TaskRuns runs = promised.runs;
    List<Landed> found = new ArrayList<>();
    int older = 0;
    for (int i = runs.size() - 1; i >= 0 && older <= EXTRA_RUNS; i--) {
      Landed landed = landingOf(runs.get(i));
      if (landed != null) {
        found.add(landed);
        older += dueAfter(landed.at()) < from ? 1 : 0;
      }
    }
    promised.lastRecordedLanding().map(this::landingOf).ifPresent(found::add);
    found.sort(
        Comparator.comparingLong(Landed::at).thenComparingLong(one -> -one.firing().actual()));
    List<Landed> fresh = new ArrayList<>();
    if (older <= EXTRA_RUNS) {
      long begins = promised.existsFrom();
      fresh.add(
          new Landed(
              begins, new Firing(NONE, NONE, NONE, false), Occurrence.Candidate.scheduled(NONE)));
    }
    for (Landed landed : found) {
      Landed last = fresh.isEmpty() ? null : fresh.get(fresh.size() - 1);
      if (last != null && landed.at() <= last.at() && last.firing().cycle() == NONE) {
        fresh.set(0, landed);
      } else if (last == null
          || (landed.firing().actual() > last.firing().actual() && landed.at() > last.at())) {
        fresh.add(landed);
      }
    }
    return fresh;
  }

  private Landed landingOf(RecordedOccurrence recorded) {
    long cycle =
        recorded.runs().stream()
            .filter(run -> run.task().equals(promised.name))
            .findFirst()
            .orElseThrow()
            .cycle()
            .second();
    return new Landed(
        recorded.landed(),
        promised.schedule.firingOf(cycle),
        Occurrence.Candidate.scheduled(cycle));
  }

  private @Nullable Landed landingOf(Run run) {
    long cycle = run.cycle().second();
    Firing firing = promised.schedule.firingOf(cycle);
    long byHand = run.scheduled() || firing.seen() ? NONE : run.opened(Trigger.MANUAL);
    Occurrence.Candidate candidate = new Occurrence.Candidate(cycle, byHand);
    Attempt success = evidence.success(promised.deadline, NONE, promised.task, candidate);
    // The data is no newer than the firing that the run is named for, even if a person ran it
    // later.
    return success == null || success.ended() == NONE
        ? null
        : new Landed(
            success.ended(),
            byHand == NONE
                ? firing
                : new Firing(cycle, byHand, Math.min(byHand, firing.actual()), true),
            candidate);
  }

  /**
   * The open occurrence after the last landing. Any run that is fired by its due can deliver it.
   */
  private Occurrence open(Landed last) {
    long due = dueAfter(last.at());
    TaskSchedule schedule = promised.schedule;
    long after =
        last.firing().cycle() == NONE ? last.at() - schedule.step() : last.firing().scheduled();
    long newest = Math.max(after, schedule.newestSeen());
    List<Firing> firings =
        schedule.firings(after, Math.max(Math.max(due - 1, newest), schedule.next(after)));
    Firing awaited =
        firings.isEmpty()
            ? schedule.supposedAt(Math.max(after + 1, due - promised.deadline.warning()))
            : firings.stream()
                .reduce((earlier, later) -> later.scheduled() < due ? later : earlier)
                .orElseThrow();
    // Older runs that have not landed are probably stuck, so consider only the newest few.
    List<Firing> begun = firings.stream().filter(Firing::seen).toList();
    List<Occurrence.Candidate> candidates =
        Stream.of(
                begun.stream()
                    .skip(Math.max(0, begun.size() - MOST_CANDIDATES))
                    .map(one -> Occurrence.Candidate.scheduled(one.cycle())),
                schedule.byHand(last.firing().cycle(), last.at(), Long.MAX_VALUE).stream()
                    .limit(1)
                    .map(Occurrence.Candidate::byHand),
                Stream.concat(
                        firings.stream()
                            .filter(one -> one.scheduled() > newest && one.scheduled() < due),
                        Stream.of(awaited))
                    .map(one -> Occurrence.Candidate.scheduled(one.cycle())))
            .flatMap(some -> some)
            .distinct()
            .toList();
    return new Occurrence(
        promised.deadline,
        due,
        List.of(
            new Occurrence.Target(
                promised.name,
                promised.task,
                awaited.cycle(),
                awaited.actual(),
                candidates,
                firings.isEmpty())));
  }

  /**
   * When data that landed at an instant becomes stale. Days on which the deadline does not apply
   * are not counted.
   */
  private long dueAfter(long landed) {
    Deadline deadline = promised.deadline;
    long left = deadline.window();
    long time = landed;
    while (deadline.days() != null && time < landed + 1500 * DAY) {
      long day = deadline.clock().day(time);
      long midnight = deadline.clock().instant((day + 1) * DAY);
      if (deadline.appliesOn(day)) {
        if (time + left < midnight) {
          break;
        }
        left -= midnight - time;
      }
      time = midnight;
    }
    return time + left;
  }
}
