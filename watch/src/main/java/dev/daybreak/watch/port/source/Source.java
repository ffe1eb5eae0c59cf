package dev.daybreak.watch.port.source;

import dev.daybreak.core.run.Attempt;
import dev.daybreak.core.run.RunKey;
import org.jspecify.annotations.Nullable;

/** A scheduler that is polled, from one thread. */
public interface Source {
  /**
   * What has changed since the last update stored in {@code memory}. An update may fail to be
   * stored, so a source must read its position from {@code memory} and not keep it in a field.
   *
   * @throws SourceException if the scheduler cannot be read
   */
  SourceUpdate poll(SourceMemory memory, long now);

  /**
   * A link to the log of a run's attempt, or an empty string. It makes no request, and any thread
   * may call it.
   */
  default String logUrl(RunKey run, @Nullable Attempt attempt, SourceMemory memory) {
    return "";
  }
}
