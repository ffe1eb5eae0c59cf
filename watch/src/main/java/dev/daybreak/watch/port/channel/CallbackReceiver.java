package dev.daybreak.watch.port.channel;

import static dev.daybreak.core.time.Times.MINUTE;

import dev.daybreak.messages.Language;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A channel whose service calls back. */
public interface CallbackReceiver {
  /**
   * A callback is refused as stale if its timestamp differs from our clock by more than this many
   * seconds.
   */
  long OLDEST = 5 * MINUTE;

  /**
   * A request as it came.
   *
   * @param url as the service sees it, with its query
   * @param headers by their lower-case names
   */
  record Callback(
      String method,
      String url,
      Map<String, String> query,
      Map<String, String> headers,
      String body) {}

  /** Sends a reply through the channel that the command came from. */
  interface Replier {
    void reply(CommandReply reply, @Nullable Language language) throws DeliveryException;
  }

  /**
   * A command that is known to come from the service.
   *
   * @param id the same however often the service repeats it
   * @param identity the speaker's id on the channel; for a call, the number that was rung
   */
  record IncomingCommand(String id, String identity, String words, Replier replier) {}

  /** What to answer the service with at once, and the command if there was one. */
  record CallbackReply(
      int status, String contentType, String body, @Nullable IncomingCommand heard) {
    public static final CallbackReply REFUSED = new CallbackReply(401, "text/plain", "", null);

    public static CallbackReply plain(String body, @Nullable IncomingCommand heard) {
      return new CallbackReply(200, "text/plain", body, heard);
    }
  }

  /** Checks a callback's signature and age, and reads it. It changes nothing. */
  CallbackReply receive(Callback callback, long now);
}
