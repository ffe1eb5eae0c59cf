package dev.daybreak.watch.port.source;

import dev.daybreak.core.run.Attempt;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The changes from one source, which is committed whole or not at all.
 *
 * @param withdrawn rows that it reported before, and now knows to be wrong
 * @param sourceGraph all of its graph; null if that has not changed
 * @param facts values that the source wants to read from {@link SourceMemory} later
 */
public record SourceUpdate(
    List<Attempt> attempts,
    List<Attempt> withdrawn,
    @Nullable SourceGraph sourceGraph,
    Map<String, String> facts,
    List<RunError> errors) {
  public SourceUpdate(
      List<Attempt> attempts,
      List<Attempt> withdrawn,
      @Nullable SourceGraph sourceGraph,
      Map<String, String> facts) {
    this(attempts, withdrawn, sourceGraph, facts, List.of());
  }

  public static SourceUpdate of(List<Attempt> attempts) {
    return new SourceUpdate(attempts, List.of(), null, Map.of());
  }

  public static SourceUpdate of(SourceGraph sourceGraph) {
    return new SourceUpdate(List.of(), List.of(), sourceGraph, Map.of());
  }
}
