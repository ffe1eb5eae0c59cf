package dev.daybreak.watch.port.source;

/** A scheduler that is polled, from one thread. */
public interface Source {
  /**
   * What has changed since the update that {@code memory} last took in. An update may fail to be
   * stored, so only memory says how far the source has come.
   *
   * @throws SourceException if the scheduler cannot be read
   */
  SourceUpdate poll(SourceMemory memory, long now);
}
