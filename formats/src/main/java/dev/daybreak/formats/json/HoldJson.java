package dev.daybreak.formats.json;

import dev.daybreak.core.time.WallClock;
import dev.daybreak.messages.Names;
import dev.daybreak.watch.port.store.Hold;
import java.util.List;

/** A data check's request for approval, and the names of the deadlines that wait for it. */
public record HoldJson(
    String id,
    String name,
    String task,
    String cycle,
    String summary,
    String since,
    String state,
    String by,
    List<String> deadlines) {
  public static HoldJson of(Hold hold, List<String> deadlines, WallClock clock) {
    return new HoldJson(
        hold.id(),
        hold.name(),
        hold.run().task(),
        hold.run().cycle().text(clock),
        hold.summary(),
        clock.iso(hold.since()),
        Names.lower(hold.stage()),
        hold.by(),
        deadlines);
  }
}
