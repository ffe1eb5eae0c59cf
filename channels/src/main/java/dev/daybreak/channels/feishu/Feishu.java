package dev.daybreak.channels.feishu;

import static dev.daybreak.core.time.Times.MINUTE;

import dev.daybreak.channels.common.ChannelEntry;
import dev.daybreak.channels.common.Endpoint;
import dev.daybreak.channels.common.MessageFitting;
import dev.daybreak.channels.common.Signatures;
import dev.daybreak.messages.ChannelPhrase;
import dev.daybreak.messages.Language;
import dev.daybreak.watch.port.channel.Channel;
import dev.daybreak.watch.port.channel.ChannelCapabilities;
import dev.daybreak.watch.port.channel.DeliveryException;
import dev.daybreak.watch.port.channel.Message;
import java.time.InstantSource;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;

/** A custom bot. The {@code secret} is empty if it checks no signature. */
public record Feishu(Endpoint endpoint, String secret, Language language, InstantSource clock)
    implements Channel {
  /** The whole request may have 20 KB, and JSON can make a character six times as long. */
  private static final int LONGEST_TEXT = 3000;

  private static final int TOO_FAST = 11232;

  @Override
  public ChannelCapabilities capabilities() {
    return ChannelCapabilities.chat(
        true,
        ChannelCapabilities.Direct.NOT_AT_ALL,
        new ChannelCapabilities.Limit(100, MINUTE),
        new ChannelCapabilities.Limit(4, 1));
  }

  /** Feishu's signature puts the time in the HMAC key, and signs an empty message. */
  public static String signature(long seconds, String secret) {
    return Base64.getEncoder()
        .encodeToString(Signatures.hmac("SHA256", seconds + "\n" + secret, ""));
  }

  @Override
  public void send(Message message) throws DeliveryException {
    Map<String, Object> body =
        new HashMap<>(
            Map.of(
                "msg_type",
                "text",
                "content",
                Map.of(
                    "text",
                    MessageFitting.of(
                        message.text(language), LONGEST_TEXT, MessageFitting::neutralizeMarkup))));
    long now = clock.instant().getEpochSecond();
    if (!secret.isEmpty()) {
      body.putAll(Map.of("timestamp", Long.toString(now), "sign", signature(now, secret)));
    }
    Endpoint.Answer answer = endpoint.post(body);
    int code = (answer.status() == 400 ? answer : answer.ok()).json().path("code").asInt(-1);
    if (code != 0) {
      throw code == TOO_FAST || code == -1
          ? DeliveryException.tryLater(ChannelPhrase.FEISHU_ANSWERED_CODE.text(code), 0)
          : DeliveryException.needsOperator(ChannelPhrase.FEISHU_ANSWERED_CODE.text(code));
    }
  }

  /** Builds it from its entry in the configuration. */
  public static Channel from(ChannelEntry entry) {
    entry.allow("url secret");
    return new Feishu(
        entry.endpoint(), entry.optionalSecret("secret"), entry.language(), entry.clock());
  }
}
