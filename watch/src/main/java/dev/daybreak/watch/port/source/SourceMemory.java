package dev.daybreak.watch.port.source;

import dev.daybreak.core.run.Attempt;
import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * What is stored of a source's earlier updates, so that it goes on after a restart where it left
 * off.
 */
public interface SourceMemory {
  SourceMemory BLANK =
      new SourceMemory() {
        @Override
        public @Nullable String fact(String key) {
          return null;
        }

        @Override
        public void forEachFact(BiConsumer<String, String> reader) {}

        @Override
        public List<Attempt> attempts(String task, long firstCycle, long lastCycle) {
          return List.of();
        }
      };

  @Nullable String fact(String key);

  void forEachFact(BiConsumer<String, String> reader);

  /** The stored rows of a task's cycles from one to another, both included. */
  List<Attempt> attempts(String task, long firstCycle, long lastCycle);
}
