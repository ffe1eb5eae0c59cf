package dev.daybreak.watch.port.source;

/** A scheduler that is polled, from one thread. */
public interface Source {
  /**
   * What has changed since the last update stored in {@code memory}. An update may fail to be
   * stored, so a source must read its position from {@code memory} and not keep it in a field.
   *
   * @throws SourceException if the scheduler cannot be read
   */
  SourceUpdate poll(SourceMemory memory, long now);
}
