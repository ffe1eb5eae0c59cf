package dev.daybreak.watch.port.engine;

import dev.daybreak.core.diagnosis.Diagnosis;
import java.util.List;

/** A Flink cluster, a Hazelcast cluster or a probed job, which is polled from one thread. */
public interface Engine extends AutoCloseable {
  /**
   * One diagnosis for each job or executor, by name, from this poll and earlier ones.
   *
   * @param now in milliseconds
   * @throws SourceException if the engine cannot be read
   */
  List<Diagnosis> look(long now);

  @Override
  default void close() {}
}
