package dev.daybreak.app.config;

import dev.daybreak.watch.port.engine.ConfiguredEngine;
import dev.daybreak.watch.port.source.ConfiguredSource;
import dev.daybreak.web.page.ChatPane;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Parts that the demo adds to those that its configuration names.
 *
 * @param speed how many times faster than real time its clock runs
 */
public record DemoParts(
    Map<String, ConfiguredSource> sources,
    Map<String, ConfiguredEngine> engines,
    @Nullable ChatPane chat,
    int speed) {
  public static final DemoParts NONE = new DemoParts(Map.of(), Map.of(), null, 1);
}
