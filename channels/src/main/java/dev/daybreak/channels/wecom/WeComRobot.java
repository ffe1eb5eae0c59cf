package dev.daybreak.channels.wecom;

import static dev.daybreak.core.time.Times.MINUTE;

import com.fasterxml.jackson.databind.JsonNode;
import dev.daybreak.channels.common.ChannelEntry;
import dev.daybreak.channels.common.Endpoint;
import dev.daybreak.channels.common.MessageFitting;
import dev.daybreak.messages.ChannelPhrase;
import dev.daybreak.messages.Language;
import dev.daybreak.messages.Text;
import dev.daybreak.watch.port.channel.Channel;
import dev.daybreak.watch.port.channel.ChannelCapabilities;
import dev.daybreak.watch.port.channel.DeliveryException;
import dev.daybreak.watch.port.channel.Message;
import java.util.Map;

/** A group robot. It only sends. */
public record WeComRobot(Endpoint endpoint, Language language) implements Channel {
  static final int LONGEST_TEXT = 2048;

  @Override
  public ChannelCapabilities capabilities() {
    return ChannelCapabilities.chat(
        true, ChannelCapabilities.Direct.NOT_AT_ALL, new ChannelCapabilities.Limit(20, MINUTE));
  }

  @Override
  public void send(Message message) throws DeliveryException {
    checked(
        endpoint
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
            .json());
  }

  /**
   * WeCom reports failures with HTTP 200. Their text may contain the key, so only the error code is
   * shown.
   */
  static JsonNode checked(JsonNode reply) throws DeliveryException {
    int code = reply.path("errcode").asInt(-1);
    if (code == 0) {
      return reply;
    }
    Text problem = ChannelPhrase.WECOM_ANSWERED_ERRCODE.text(code);
    throw code == -1 || code == 45009 || code == 45033
        ? DeliveryException.tryLater(problem, code == 45009 ? MINUTE : 0)
        : DeliveryException.needsOperator(problem);
  }

  /** Builds it from its entry in the configuration. */
  public static Channel from(ChannelEntry entry) {
    entry.allow("url");
    return new WeComRobot(entry.endpoint(), entry.language());
  }
}
