package dev.daybreak.testing;

import static java.util.Objects.requireNonNullElse;

import dev.daybreak.core.graph.Task;
import dev.daybreak.core.run.Attempt;
import dev.daybreak.core.run.Runs;
import dev.daybreak.core.time.WallClock;
import dev.daybreak.messages.Names;
import dev.daybreak.watch.port.source.SourceGraph;
import dev.daybreak.watch.port.source.SourceMemory;
import dev.daybreak.watch.port.source.SourceUpdate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;

/** Keeps updates as a store would. */
public final class Remembered implements SourceMemory {
  private final Map<String, String> facts = new HashMap<>();
  private final Set<Attempt> rows = new HashSet<>();
  public SourceGraph sourceGraph = SourceGraph.EMPTY;

  public SourceUpdate take(SourceUpdate update) {
    update.withdrawn().forEach(rows::remove);
    for (Attempt row : update.attempts()) {
      List<Attempt> run =
          new ArrayList<>(attempts(row.task(), row.cycle().second(), row.cycle().second()));
      run.forEach(rows::remove);
      run.add(row);
      rows.addAll(Runs.winners(run));
    }
    facts.putAll(update.facts());
    sourceGraph = requireNonNullElse(update.sourceGraph(), sourceGraph);
    return update;
  }

  @Override
  public String fact(String key) {
    return facts.get(key);
  }

  @Override
  public void forEachFact(BiConsumer<String, String> reader) {
    facts.forEach(reader);
  }

  @Override
  public List<Attempt> attempts(String task, long first, long last) {
    return rows.stream()
        .filter(
            row ->
                row.task().equals(task)
                    && row.cycle().second() >= first
                    && row.cycle().second() <= last)
        .toList();
  }

  /** Each attempt as its cycle, number, part, state and trigger. */
  public List<String> runs(String task) {
    return Runs.winners(attempts(task, 0, Long.MAX_VALUE)).stream()
        .map(
            row ->
                row.cycle().text(WallClock.of(ZoneOffset.UTC)).replace(":00+00:00", "")
                    + " "
                    + row.number()
                    + (row.part().isEmpty() ? "" : "/" + row.part())
                    + " "
                    + Names.lower(row.state())
                    + " "
                    + Names.lower(row.trigger()))
        .toList();
  }

  public List<String> edges() {
    return sourceGraph.edges().stream()
        .map(
            edge ->
                (edge.upstream()
                        + " > "
                        + edge.downstream()
                        + " "
                        + edge.offset().text()
                        + " "
                        + edge.span().text())
                    .strip())
        .toList();
  }

  public Task task(String name) {
    return sourceGraph.tasks().stream()
        .filter(task -> task.name().equals(name))
        .findFirst()
        .orElseThrow();
  }
}
