package dev.daybreak.watch.port.store;

import dev.daybreak.watch.port.channel.Call;
import java.util.List;

/** The escalation progress of each page. */
public interface CallStore {
  /** Of two calls with the same incident and number, the later wins. */
  void save(List<Call> calls);

  /** Oldest first. */
  List<Call> open();

  /** All of an incident's calls, in order. */
  List<Call> of(String incident);

  /** The calls about one cause, in any incident. */
  List<Call> about(long trouble);
}
