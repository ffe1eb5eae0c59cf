package dev.daybreak.core.settings;

import dev.daybreak.core.people.Route;
import dev.daybreak.core.text.Text;
import dev.daybreak.core.time.WallClock;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.LongStream;

/** Everything that a team configures and a decision reads. */
public record Settings(
    ZoneId zone,
    List<Deadline> deadlines,
    Learning learning,
    FindingRules findings,
    PagingRules paging,
    List<Maintenance> maintenance,
    List<Route> routes) {

  public static Settings of(ZoneId zone, List<Deadline> deadlines) {
    return new Settings(
        zone,
        deadlines,
        Learning.DEFAULT,
        FindingRules.DEFAULT,
        PagingRules.DEFAULT,
        List.of(),
        List.of());
  }

  public WallClock clock() {
    return WallClock.of(zone);
  }

  /** A warning for each deadline whose calendar lacks this year, or the next when that is near. */
  public List<Text> calendarGaps(long now) {
    return deadlines.stream()
        .flatMap(
            deadline ->
                LongStream.of(0, 14)
                    .mapToObj(ahead -> LocalDate.ofEpochDay(clock().day(now) + ahead).getYear())
                    .distinct()
                    .filter(year -> deadline.days() != null && deadline.days().lacks(year))
                    .map(
                        year ->
                            Text.of(
                                "The calendar of {0} has nothing for {1}, so only its weekdays count then. Add that year.",
                                "{0} 的日历没有 {1} 年的安排，届时只按星期计算。请补充该年份。", deadline.name(), year)))
        .toList();
  }

  /** The tasks that deadlines name. */
  public Set<String> promisedTasks() {
    return deadlines.stream()
        .flatMap(deadline -> deadline.tasks().stream())
        .collect(Collectors.toSet());
  }
}
