package dev.daybreak.formats.json;

import dev.daybreak.core.graph.Edge;

/** An edge, with the columns of edges.csv. */
public record EdgeJson(String upstream, String downstream, String offset, String span) {
  public static EdgeJson of(Edge edge) {
    return new EdgeJson(
        edge.upstream(), edge.downstream(), edge.offset().text(), edge.span().text());
  }
}
