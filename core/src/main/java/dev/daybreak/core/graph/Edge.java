package dev.daybreak.core.graph;

import dev.daybreak.core.time.TimeOffset;

/**
 * One task waiting for another.
 *
 * @param offset added to the downstream cycle to find the upstream one
 * @param span unless zero, every upstream run in the span that ends there is waited for
 */
public record Edge(String upstream, String downstream, TimeOffset offset, TimeOffset span) {
  public static Edge of(String upstream, String downstream) {
    return new Edge(upstream, downstream, TimeOffset.ZERO, TimeOffset.ZERO);
  }

  /** Whether it joins runs of the same cycle. */
  public boolean plain() {
    return offset.nominal() == 0 && span.nominal() == 0;
  }
}
