package dev.daybreak.watch.check;

import static dev.daybreak.core.time.Times.DAY;
import static dev.daybreak.core.time.Times.MINUTE;
import static dev.daybreak.core.time.Times.NONE;

import dev.daybreak.core.forecast.FittedModel;
import dev.daybreak.core.plan.Occurrence;
import dev.daybreak.core.plan.Plan;
import dev.daybreak.core.settings.Deadline;
import dev.daybreak.core.time.WallClock;
import dev.daybreak.core.usual.Model;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * How one deadline has fared lately.
 *
 * @param daysAfter for each of its tasks, how many days after the cycle's date it is due
 * @param latest its latest night; null if it has had none
 * @param usualLanding the median landing as wall-clock seconds after due's midnight, or NONE
 * @param suggested on the same scale, a due time that 95% of the nights that landed would have met
 */
public record DeadlineRecord(
    Deadline deadline,
    Map<String, Integer> daysAfter,
    @Nullable Occurrence latest,
    int nights,
    int met,
    int neverLanded,
    long usualLanding,
    long suggested) {
  private static final int DAYS_READ = 60;
  private static final int FEWEST_NIGHTS = 3;
  private static final long ROUNDING = 5 * MINUTE;

  static DeadlineRecord of(Deadline deadline, FittedModel fit) {
    Model model = fit.model();
    long end = model.fittedAt();
    WallClock clock = deadline.clock();
    List<Long> landings = new ArrayList<>();
    Occurrence latest = null;
    int met = 0;
    int never = 0;
    for (long day = clock.day(end) + 1;
        day > clock.day(end) - 400 && deadline.dueOn(day) >= model.schedules().runs().firstTime();
        day--) {
      if (day <= clock.day(end) - DAYS_READ && landings.size() + never >= FEWEST_NIGHTS) {
        break;
      }
      Occurrence occurrence = fit.agenda().occurrence(deadline, day);
      long landed = occurrence == null ? NONE : Plan.landing(model, occurrence, end);
      if (occurrence == null || (landed == NONE && occurrence.due() > end) || excluded(occurrence, model)) {
        continue;
      }
      latest = latest == null ? occurrence : latest;
      never += landed == NONE ? 1 : 0;
      if (landed != NONE) {
        met += landed <= occurrence.due() ? 1 : 0;
        landings.add(clock.wall(landed) - day * DAY);
      }
    }
    Collections.sort(landings);
    Map<String, Integer> daysAfter = new LinkedHashMap<>();
    deadline.tasks().forEach(task -> daysAfter.put(task, fit.agenda().daysAfter(deadline, task)));
    long usual = landings.isEmpty() ? NONE : landings.get(landings.size() / 2);
    long suggested =
        landings.isEmpty()
            ? NONE
            : -Math.floorDiv(-landings.get((int) Math.ceil(0.95 * landings.size()) - 1), ROUNDING)
                * ROUNDING;
    return new DeadlineRecord(
        deadline, daysAfter, latest, landings.size() + never, met, never, usual, suggested);
  }

  private static boolean excluded(Occurrence occurrence, Model model) {
    Set<LocalDate> dates = model.settings().learning().excluded();
    Occurrence.Target target = occurrence.targets().get(0);
    return dates.contains(LocalDate.ofEpochDay(occurrence.day()))
        || (target.task() >= 0
            && dates.contains(
                LocalDate.ofEpochDay(model.schedules().of(target.task()).day(target.cycle()))));
  }

  boolean usuallyMissed() {
    return nights > 0 && 2 * met < nights;
  }
}
