package dev.daybreak.channels.wecom;

import static dev.daybreak.core.time.Times.HOUR;
import static dev.daybreak.core.time.Times.MINUTE;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.daybreak.channels.common.ChannelEntry;
import dev.daybreak.channels.common.Endpoint;
import dev.daybreak.channels.common.MessageFitting;
import dev.daybreak.channels.common.Signatures;
import dev.daybreak.messages.ChannelPhrase;
import dev.daybreak.messages.Language;
import dev.daybreak.watch.port.channel.Button;
import dev.daybreak.watch.port.channel.CallbackReceiver;
import dev.daybreak.watch.port.channel.Channel;
import dev.daybreak.watch.port.channel.ChannelCapabilities;
import dev.daybreak.watch.port.channel.DeliveryException;
import dev.daybreak.watch.port.channel.Message;
import dev.daybreak.watch.port.channel.MessageText;
import java.io.IOException;
import java.io.StringReader;
import java.net.URI;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.xml.XMLConstants;
import javax.xml.parsers.DocumentBuilder;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.jspecify.annotations.Nullable;
import org.w3c.dom.NodeList;
import org.xml.sax.InputSource;
import org.xml.sax.SAXException;
import org.xml.sax.helpers.DefaultHandler;

/** A self-built app: direct messages, cards with buttons, and what people type or tap. */
public final class WeComApp implements Channel, CallbackReceiver {
  public static final URI API = URI.create("https://qyapi.weixin.qq.com/cgi-bin");

  private static final Set<Integer> STALE_TOKEN = Set.of(40014, 42001, 40001);

  /**
   * Seconds to wait after the secret is refused. Repeated tries with a wrong secret can get the IP
   * address banned.
   */
  private static final long REST_AFTER_WRONG_SECRET = 10 * MINUTE;

  /**
   * The {@code callbacks} are null if none are set up, and then there are links in place of
   * buttons.
   */
  public record Account(
      Endpoint api, String corpId, int agentId, String secret, @Nullable WeComCipher callbacks) {}

  private final Account account;
  private final Endpoint api;
  private final Language language;
  private final InstantSource clock;
  private String token = "";
  private long tokenUntil;
  private long refusedUntil;

  public WeComApp(Account account, Language language, InstantSource clock) {
    this.account = account;
    api = account.api();
    this.language = language;
    this.clock = clock;
  }

  /**
   * WeCom silently drops messages beyond 30 a minute or 1,000 an hour. The limits here are lower
   * because one message may take two sends, and replies count too.
   */
  @Override
  public ChannelCapabilities capabilities() {
    return ChannelCapabilities.chat(
        false,
        ChannelCapabilities.Direct.CHAT,
        new ChannelCapabilities.Limit(10, MINUTE),
        new ChannelCapabilities.Limit(400, HOUR));
  }

  @Override
  public void send(Message message) throws DeliveryException {
    MessageText text = message.text(language);
    say(
        message.to(),
        account.callbacks() == null ? MessageFitting.withLinks(text, message.buttons()) : text,
        message.buttons());
  }

  /** A card has room for only a few words, so the text goes first and the buttons after it. */
  private void say(String user, MessageText text, List<Button> buttons) throws DeliveryException {
    post(
        user,
        "text",
        Map.of(
            "content",
            MessageFitting.of(text, WeComRobot.LONGEST_TEXT, MessageFitting::neutralizeMarkup)));
    if (!buttons.isEmpty() && account.callbacks() != null) {
      post(
          user,
          "template_card",
          Map.of(
              "card_type",
              "button_interaction",
              "task_id",
              UUID.randomUUID().toString(),
              "main_title",
              Map.of(
                  "title",
                  MessageFitting.cut(
                      text.title().isEmpty() ? "Daybreak" : text.title(),
                      100,
                      MessageFitting::neutralizeMarkup)),
              "sub_title_text",
              MessageFitting.cut(text.body(), 300, MessageFitting::neutralizeMarkup),
              "button_list",
              buttons.stream()
                  .map(
                      button ->
                          Map.of(
                              "text",
                              button.label().in(text.language()),
                              "key",
                              button.command().text(),
                              "style",
                              button.equals(buttons.get(0)) ? 1 : 2))
                  .toList()));
    }
  }

  private void post(String user, String type, Map<String, ?> content) throws DeliveryException {
    Map<String, Object> body =
        Map.of("touser", user, "agentid", account.agentId(), "msgtype", type, type, content);
    JsonNode reply =
        api.at("/message/send").with(Map.of("access_token", token(false))).post(body).ok().json();
    if (STALE_TOKEN.contains(reply.path("errcode").asInt())) {
      reply =
          api.at("/message/send").with(Map.of("access_token", token(true))).post(body).ok().json();
    }
    WeComRobot.checked(reply);
    if (!(reply.path("invaliduser").asText("") + reply.path("unlicenseduser").asText(""))
        .isEmpty()) {
      throw DeliveryException.needsOperator(ChannelPhrase.WECOM_REFUSED_RECIPIENT.text(user));
    }
  }

  private synchronized String token(boolean stale) throws DeliveryException {
    long now = clock.instant().getEpochSecond();
    if (now < refusedUntil) {
      throw DeliveryException.needsOperator(ChannelPhrase.WECOM_REFUSED_APP_SECRET.text());
    }
    if (stale || now >= tokenUntil) {
      JsonNode reply =
          api.at("/gettoken")
              .with(Map.of("corpid", account.corpId(), "corpsecret", account.secret()))
              .get()
              .ok()
              .json();
      refusedUntil = reply.path("errcode").asInt() == 40001 ? now + REST_AFTER_WRONG_SECRET : 0;
      token = WeComRobot.checked(reply).path("access_token").asText();
      tokenUntil = now + reply.path("expires_in").asLong() - MINUTE;
    }
    return token;
  }

  @Override
  public CallbackReply receive(Callback callback, long now) {
    WeComCipher cipher = account.callbacks();
    Map<String, String> query = callback.query();
    boolean urlCheck = callback.method().equals("GET");
    String encrypted =
        urlCheck
            ? query.getOrDefault("echostr", "").replace(' ', '+')
            : fields(callback.body()).getOrDefault("Encrypt", "");
    boolean genuine =
        cipher != null
            && Signatures.fresh(query.get("timestamp"), now)
            && Signatures.same(
                cipher.signature(
                    query.getOrDefault("timestamp", ""),
                    query.getOrDefault("nonce", ""),
                    encrypted),
                query.get("msg_signature"));
    String plain = genuine && cipher != null ? cipher.decrypt(encrypted) : null;
    return plain == null
        ? CallbackReply.REFUSED
        : urlCheck
            ? CallbackReply.plain(plain, null)
            : CallbackReply.plain("", heard(fields(plain)));
  }

  private @Nullable IncomingCommand heard(Map<String, String> message) {
    String user = message.getOrDefault("FromUserName", "");
    boolean tap = "template_card_event".equals(message.get("Event"));
    if (!tap && !"text".equals(message.get("MsgType"))) {
      return null;
    }
    // A button press has no MsgId, so build the id from several fields.
    String id =
        Stream.of("MsgId", "FromUserName", "CreateTime", "TaskId", "EventKey")
            .map(name -> message.getOrDefault(name, ""))
            .collect(Collectors.joining(" "));
    return new IncomingCommand(
        id,
        user,
        message.getOrDefault(tap ? "EventKey" : "Content", ""),
        (reply, wanted) -> {
          Language used = requireNonNullElse(wanted, language);
          say(user, new MessageText("", reply.text().in(used), "", used), reply.buttons());
        });
  }

  /** The children of the root; none if it is not XML. */
  static Map<String, String> fields(String xml) {
    Map<String, String> fields = new HashMap<>();
    try {
      DocumentBuilderFactory factory = DocumentBuilderFactory.newInstance();
      factory.setFeature(XMLConstants.FEATURE_SECURE_PROCESSING, true);
      factory.setFeature("http://apache.org/xml/features/disallow-doctype-decl", true);
      factory.setAttribute("jdk.xml.maxElementDepth", "100");
      DocumentBuilder parser = factory.newDocumentBuilder();
      parser.setErrorHandler(new DefaultHandler());
      NodeList children =
          parser.parse(new InputSource(new StringReader(xml))).getDocumentElement().getChildNodes();
      for (int i = 0; i < children.getLength(); i++) {
        fields.put(children.item(i).getNodeName(), children.item(i).getTextContent());
      }
      return fields;
    } catch (ParserConfigurationException | SAXException | IOException e) {
      return Map.of();
    }
  }

  /** Builds it from its entry in the configuration. */
  public static Channel from(ChannelEntry entry) {
    entry.allow("corp_id agent_id secret callback_token callback_key api");
    String corp = entry.secret("corp_id");
    entry.requirePublicPortFor("callback_token");
    WeComCipher cipher = null;
    if (entry.has("callback_token") || entry.has("callback_key")) {
      String token = entry.secret("callback_token");
      String key = entry.secret("callback_key");
      cipher =
          entry.keys().get("callback_key").parse(unexpanded -> new WeComCipher(token, key, corp));
    }
    int agent = entry.keys().required("agent_id", "1000002").integer(0, 999_999_999, 0);
    return new WeComApp(
        new Account(entry.api(API), corp, agent, entry.secret("secret"), cipher),
        entry.language(),
        entry.clock());
  }
}
