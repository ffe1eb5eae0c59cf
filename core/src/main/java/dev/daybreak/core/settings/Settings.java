package dev.daybreak.core.settings;

import dev.daybreak.core.graph.Graph;
import dev.daybreak.core.graph.TaskGroups;
import dev.daybreak.core.time.WallClock;
import dev.daybreak.messages.Text;
import dev.daybreak.messages.WarningPhrase;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.LongStream;

/**
 * Everything that a team configures and a decision reads.
 *
 * @param pools the sizes of pools, by name, for those whose source gives none
 */
public record Settings(
    ZoneId zone,
    List<Deadline> deadlines,
    LearningSettings learning,
    FindingRules findings,
    PagingRules paging,
    List<Maintenance> maintenance,
    List<Route> routes,
    Map<String, Integer> pools) {

  public static Settings of(ZoneId zone, List<Deadline> deadlines) {
    return new Settings(
        zone,
        deadlines,
        LearningSettings.DEFAULT,
        FindingRules.DEFAULT,
        PagingRules.DEFAULT,
        List.of(),
        List.of(),
        Map.of());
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
                    .map(year -> WarningPhrase.CALENDAR_LACKS_YEAR.text(deadline.name(), year)))
        .toList();
  }

  /** The tasks that deadlines name. */
  public Set<String> promisedTasks() {
    return deadlines.stream()
        .flatMap(deadline -> deadline.tasks().stream())
        .collect(Collectors.toSet());
  }

  /** These settings with each group that a deadline names replaced by its tasks. */
  public Settings withGroupsOf(Graph graph) {
    if (promisedTasks().stream().allMatch(name -> graph.id(name) >= 0)) {
      return this;
    }
    TaskGroups groups = new TaskGroups(graph);
    return withDeadlines(
        deadlines.stream()
            .map(
                deadline ->
                    deadline.withTasks(
                        deadline.tasks().stream()
                            .flatMap(name -> groups.promisedBy(name).stream())
                            .distinct()
                            .toList()))
            .toList());
  }

  public Settings withDeadlines(List<Deadline> newDeadlines) {
    return new Settings(zone, newDeadlines, learning, findings, paging, maintenance, routes, pools);
  }

  public Settings with(LearningSettings newLearning) {
    return new Settings(zone, deadlines, newLearning, findings, paging, maintenance, routes, pools);
  }

  /** The deadlines' teams, in order of name. */
  public List<String> teams() {
    return deadlines.stream()
        .map(Deadline::team)
        .filter(team -> !team.isEmpty())
        .distinct()
        .sorted()
        .toList();
  }
}
