package dev.daybreak.watch.port.store;

import java.util.List;

/** The commands that came from chat services and phones, kept from their arrival on. */
public interface CommandStore {
  /**
   * A command as it came.
   *
   * @param id the service's, which is the same however often it repeats it
   * @param identity the speaker's id on the channel
   */
  record ReceivedCommand(String channel, String id, String identity, String words, long at) {}

  /** Stores a command. Returns false if it was already stored. */
  boolean add(ReceivedCommand command);

  void done(ReceivedCommand command);

  /** Oldest first. */
  List<ReceivedCommand> undone();
}
