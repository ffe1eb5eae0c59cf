package dev.daybreak.watch.port.channel;

import dev.daybreak.core.paging.Event;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A stored event. Its id is the same however often it is sent.
 *
 * @param calls how many times its incident had paged by then, itself included
 * @param answers the numbers of the calls that it acknowledges or ends
 */
public record StoredEvent(String id, Event event, int calls, List<Integer> answers) {
  /**
   * With this constructor, an acknowledgement or a resolution applies to all of its incident's
   * calls.
   */
  public StoredEvent(String id, Event event, int calls) {
    this(
        id,
        event,
        calls,
        event.type() == Event.Type.ACKNOWLEDGED || event.type() == Event.Type.RESOLVED
            ? IntStream.rangeClosed(1, calls).boxed().toList()
            : List.of());
  }
}
