package dev.daybreak.core.store;

import dev.daybreak.core.outbox.Call;
import java.util.List;
import java.util.Map;

/** The calls, and how each channel is doing. Calls are written in a {@link Batch}. */
public interface CallStore {
  /** Oldest first. */
  List<Call> open();

  /** All of an incident's, in order. */
  List<Call> of(String incident);

  /** The calls about one trouble, in any incident. */
  List<Call> about(long trouble);

  /** For each channel whose last send failed, why. */
  Map<String, String> channelErrors();

  /** An empty error says that a send has succeeded. */
  void channelError(String channel, String error);
}
