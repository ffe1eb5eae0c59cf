package dev.daybreak.formats.dbt;

import dev.daybreak.core.run.Attempt;
import dev.daybreak.core.run.Cycle;
import dev.daybreak.core.run.RunKey;
import dev.daybreak.core.run.Trigger;
import dev.daybreak.core.time.Times;
import dev.daybreak.core.time.WallClock;
import dev.daybreak.watch.port.source.SourceGraph;
import dev.daybreak.watch.port.source.SourceUpdate;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Turns past builds into tasks and attempts. Each command has a task of its own. */
public final class DbtHistory {
  /** A cycle, and when its first build ended. */
  private record OpenCycle(RunKey host, long since) {}

  private final WallClock clock;
  private final Set<String> frequent = new HashSet<>();
  private final Map<String, OpenCycle> latest = new HashMap<>();
  private final Set<RunKey> ran = new HashSet<>();
  private final List<Attempt> rows = new ArrayList<>();
  private SourceGraph graph = SourceGraph.EMPTY;

  private DbtHistory(List<DbtBuild> builds, WallClock clock) {
    this.clock = clock;
    builds.stream()
        .collect(Collectors.groupingBy(DbtBuild::defaultTask))
        .forEach(
            (task, own) -> {
              long days = own.stream().map(build -> clock.day(build.start())).distinct().count();
              if (own.stream().filter(build -> !build.failed()).count() >= 2 * days) {
                frequent.add(task);
              }
            });
  }

  public static SourceUpdate of(List<DbtBuild> oldestFirst, WallClock clock) {
    DbtHistory history = new DbtHistory(oldestFirst, clock);
    oldestFirst.forEach(history::add);
    return new SourceUpdate(history.rows, List.of(), history.graph, Map.of());
  }

  private void add(DbtBuild build) {
    boolean retry = build.command().equals("retry");
    String task = retry ? build.earlierHost(graph) : build.defaultTask();
    OpenCycle open = latest.get(task);
    boolean rerun =
        open != null
            && build.start() - open.since() < DbtRun.RERUN_WITHIN
            && (retry || !frequent.contains(task));
    Cycle own =
        frequent.contains(task)
            ? Cycle.at(build.start() - build.start() % Times.MINUTE)
            : Cycle.of(LocalDate.ofEpochDay(clock.day(build.start())));
    RunKey host = open != null && rerun ? open.host() : new RunKey(task, own);
    if (!rerun) {
      latest.put(task, new OpenCycle(host, build.end()));
    }
    Predicate<String> ranEarlier = node -> ran.contains(new RunKey(node, host.cycle()));
    SourceUpdate update =
        new DbtRun(
                build,
                host,
                retry || (rerun && build.repeats(ranEarlier)) ? Trigger.MANUAL : Trigger.SCHEDULED,
                true)
            .update(graph, ranEarlier);
    rows.addAll(update.attempts());
    update.attempts().forEach(row -> ran.add(new RunKey(row.task(), row.cycle())));
    graph = Objects.requireNonNull(update.sourceGraph());
  }
}
