package dev.daybreak.formats.openlineage;

import dev.daybreak.core.run.Attempt;
import dev.daybreak.core.run.Runs;
import dev.daybreak.core.time.Times;
import dev.daybreak.formats.json.Json;
import dev.daybreak.watch.port.source.SourceMemory;
import dev.daybreak.watch.port.source.SourceUpdate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Receives OpenLineage events. Attempts and edges are recomputed from all events so far, so a late
 * event can correct what an earlier one implied.
 */
public final class LineageReceiver {
  private final SourceMemory memory;
  private final Consumer<SourceUpdate> store;
  private final Map<LineageJob, LineageGraph.JobDatasets> shapes = new TreeMap<>();
  private @Nullable LineageRuns traces;
  private long loadedOn;

  public LineageReceiver(SourceMemory memory, Consumer<SourceUpdate> store) {
    this.memory = memory;
    this.store = store;
  }

  /** Takes in the facts that other servers have committed; null if not all are known. */
  public synchronized void learn(@Nullable Map<String, String> facts) {
    LineageRuns known = traces;
    if (facts == null || known == null) {
      traces = null;
      return;
    }
    Set<LineageJob> touched = new HashSet<>();
    facts.values().stream()
        .map(text -> Json.read(text, LineageRun.class))
        .forEach(
            trace -> {
              known.touchedBy(trace).forEach(touched::add);
              known.put(trace);
            });
    recomputeJobDatasets(known, touched, facts.keySet());
  }

  /** Commits what the events change. The {@code zone} dates the runs that have no nominal time. */
  public synchronized void receive(List<LineageRun> events, ZoneId zone, long now) {
    // Reload once a day, to drop from memory the runs that the store has deleted.
    LineageRuns known = traces != null && loadedOn == Times.day(now) ? traces : load(zone, now);
    // Clear the cache until the commit succeeds. After a failed commit it would hold runs that the
    // store does not.
    traces = null;
    Map<LineageJob, Set<Attempt>> before = new HashMap<>();
    Map<String, String> facts = new HashMap<>();
    for (LineageRun event : events) {
      LineageRun old = known.get(event.id());
      LineageRun merged =
          old == null ? event.arrivedAt(known.arrivalOf(event.job())) : old.merge(event);
      if (!merged.equals(old)) {
        known.touchedBy(merged).forEach(job -> before.computeIfAbsent(job, known::attempts));
        known.put(merged);
        facts.put(merged.id(), Json.text(merged));
      }
    }
    if (!facts.isEmpty()) {
      store.accept(update(known, before, facts));
    }
    traces = known;
  }

  private LineageRuns load(ZoneId zone, long now) {
    LineageRuns known = new LineageRuns(zone);
    memory.forEachFact((id, text) -> known.put(Json.read(text, LineageRun.class)));
    shapes.clear();
    LineageGraph graph = new LineageGraph(known);
    known.jobs().forEach(job -> shapes.put(job, graph.shape(job)));
    loadedOn = Times.day(now);
    return known;
  }

  private SourceUpdate update(
      LineageRuns known, Map<LineageJob, Set<Attempt>> before, Map<String, String> facts) {
    List<Attempt> added = new ArrayList<>();
    List<Attempt> withdrawn = new ArrayList<>();
    before.forEach(
        (job, old) -> {
          Set<Attempt> current = known.attempts(job);
          List<Attempt> fresh = current.stream().filter(row -> !old.contains(row)).toList();
          added.addAll(fresh);
          old.stream()
              .filter(
                  row ->
                      !current.contains(row)
                          && fresh.stream().noneMatch(newer -> replaces(newer, row)))
              .forEach(withdrawn::add);
        });
    return new SourceUpdate(
        added,
        withdrawn,
        recomputeJobDatasets(known, before.keySet(), facts.keySet())
            ? new LineageGraph(known).sourceGraph(shapes)
            : null,
        facts,
        before.keySet().stream().flatMap(job -> known.errors(job, facts.keySet())).toList());
  }

  /**
   * Recomputes the datasets and dependencies of the given jobs, and of the jobs of the given runs
   * and their parents. Returns whether any has changed.
   */
  private boolean recomputeJobDatasets(LineageRuns known, Set<LineageJob> jobs, Set<String> runs) {
    Set<LineageJob> reshaped = new HashSet<>(jobs);
    for (String id : runs) {
      LineageRun trace = known.get(id);
      for (int depth = 0;
          trace != null && depth < 20;
          depth++, trace = known.get(trace.detail(LineageRun.PARENT))) {
        reshaped.add(trace.job());
      }
    }
    LineageGraph graph = new LineageGraph(known);
    boolean changed = false;
    for (LineageJob job : reshaped) {
      LineageGraph.JobDatasets shape = graph.shape(job);
      changed |= !shape.equals(shapes.put(job, shape));
    }
    return changed;
  }

  /** Whether merging the newer row leaves nothing of the older. */
  private static boolean replaces(Attempt newer, Attempt older) {
    return newer.task().equals(older.task())
        && newer.cycle().equals(older.cycle())
        && newer.sameAttempt(older)
        && Runs.winners(List.of(older, newer)).equals(List.of(newer));
  }
}
