package dev.daybreak.channels.dingtalk;

import static dev.daybreak.core.time.Times.MINUTE;

import dev.daybreak.channels.common.ChannelEntry;
import dev.daybreak.channels.common.Endpoint;
import dev.daybreak.channels.common.MessageFitting;
import dev.daybreak.channels.common.Signatures;
import dev.daybreak.messages.ChannelPhrase;
import dev.daybreak.messages.Language;
import dev.daybreak.messages.Text;
import dev.daybreak.watch.port.channel.Channel;
import dev.daybreak.watch.port.channel.ChannelCapabilities;
import dev.daybreak.watch.port.channel.DeliveryException;
import dev.daybreak.watch.port.channel.Message;
import java.time.InstantSource;
import java.util.Base64;
import java.util.Map;
import java.util.Set;

/** A custom robot. The {@code secret} is empty if it checks no signature. */
public record DingTalk(Endpoint endpoint, String secret, Language language, InstantSource clock)
    implements Channel {
  private static final int LONGEST_TEXT = 4000;
  private static final Set<Integer> TOO_FAST = Set.of(410100, 130101);

  /** Over 20 messages a minute blocks the robot for ten minutes, so the limit leaves a margin. */
  @Override
  public ChannelCapabilities capabilities() {
    return ChannelCapabilities.chat(
        true, ChannelCapabilities.Direct.NOT_AT_ALL, new ChannelCapabilities.Limit(18, MINUTE));
  }

  public static String signature(long millis, String secret) {
    return Base64.getEncoder()
        .encodeToString(Signatures.hmac("SHA256", secret, millis + "\n" + secret));
  }

  @Override
  public void send(Message message) throws DeliveryException {
    long now = clock.millis();
    Endpoint signed =
        secret.isEmpty()
            ? endpoint
            : endpoint.with(
                Map.of("timestamp", Long.toString(now), "sign", signature(now, secret)));
    int code =
        signed
            .post(
                Map.of(
                    "msgtype",
                    "text",
                    "text",
                    Map.of(
                        "content",
                        MessageFitting.of(
                            message.text(language),
                            LONGEST_TEXT,
                            MessageFitting::neutralizeMarkup))))
            .ok()
            .json()
            .path("errcode")
            .asInt(-1);
    Text problem = ChannelPhrase.DINGTALK_ANSWERED_ERRCODE.text(code);
    if (code != 0) {
      throw TOO_FAST.contains(code) || code == -1
          ? DeliveryException.tryLater(problem, code == -1 ? 0 : 10 * MINUTE)
          : DeliveryException.needsOperator(problem);
    }
  }

  /** Builds it from its entry in the configuration. */
  public static Channel from(ChannelEntry entry) {
    entry.allow("url secret");
    return new DingTalk(
        entry.endpoint(), entry.optionalSecret("secret"), entry.language(), entry.clock());
  }
}
