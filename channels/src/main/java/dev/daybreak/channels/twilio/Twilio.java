package dev.daybreak.channels.twilio;

import static dev.daybreak.core.time.Times.MINUTE;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.daybreak.channels.common.ChannelEntry;
import dev.daybreak.channels.common.Endpoint;
import dev.daybreak.channels.common.Forms;
import dev.daybreak.channels.common.MessageFitting;
import dev.daybreak.channels.common.Signatures;
import dev.daybreak.formats.text.Contacts;
import dev.daybreak.messages.ChannelPhrase;
import dev.daybreak.messages.Language;
import dev.daybreak.messages.Text;
import dev.daybreak.watch.port.channel.Button;
import dev.daybreak.watch.port.channel.CallbackReceiver;
import dev.daybreak.watch.port.channel.Channel;
import dev.daybreak.watch.port.channel.ChannelCapabilities;
import dev.daybreak.watch.port.channel.Command;
import dev.daybreak.watch.port.channel.Delivery;
import dev.daybreak.watch.port.channel.DeliveryException;
import dev.daybreak.watch.port.channel.DeliveryReceipt;
import dev.daybreak.watch.port.channel.Message;
import dev.daybreak.watch.port.channel.MessageText;
import dev.daybreak.watch.port.channel.TrackedChannel;
import dev.daybreak.watch.port.channel.Verb;
import java.net.URI;
import java.time.InstantSource;
import java.util.Base64;
import java.util.Map;
import java.util.SortedMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Reads a page aloud. A call that was placed may have gone to voicemail, so only pressing 1
 * acknowledges it.
 *
 * @param callback where Twilio reports the key that was pressed; empty if there is no public port
 */
public record Twilio(
    Endpoint api,
    String account,
    String token,
    String from,
    String callback,
    Language language,
    InstantSource clock)
    implements TrackedChannel, CallbackReceiver {
  public static final URI API = URI.create("https://api.twilio.com");

  /** The markup may have 4,000 characters in all, and the words are read twice. */
  private static final int LONGEST_SPEECH = 1500;

  /**
   * A callback is refused this many seconds after its call. Twilio's signature has no timestamp, so
   * the callback URL carries one.
   */
  private static final long LONGEST_CALL = 15 * MINUTE;

  @Override
  public ChannelCapabilities capabilities() {
    return ChannelCapabilities.phone(new ChannelCapabilities.Limit(1, 30));
  }

  @Override
  public String place(Message message) throws DeliveryException {
    MessageText text = message.speech(language);
    String words =
        MessageFitting.cut(
            "Daybreak. " + text.body().replace('_', ' ').replaceAll("[.。]?\n", ". "),
            LONGEST_SPEECH,
            MessageFitting::xml);
    String command =
        message.buttons().stream()
            .map(Button::command)
            .filter(one -> one.verb() == Verb.ACK)
            .map(Command::text)
            .findFirst()
            .orElse("");
    String speech =
        callback.isEmpty() || command.isEmpty()
            ? say(words, text.language())
            : "<Gather numDigits=\"1\" action=\""
                + MessageFitting.xml(
                    callback
                        + "?"
                        + Forms.encode(
                            Map.of("at", "" + clock.instant().getEpochSecond(), "do", command)))
                + "\">"
                + say(
                    words + " " + ChannelPhrase.PRESS_TO_ACKNOWLEDGE.text().in(text.language()),
                    text.language())
                + "</Gather>";
    Endpoint.Answer placed =
        calls(".json")
            .post(
                Forms.TYPE,
                Forms.encode(
                    Map.of(
                        "To",
                        message.to(),
                        "From",
                        from,
                        "Twiml",
                        "<Response>" + speech + "</Response>")))
            .ok();
    // The call has been placed, so a reply without an id is not a failure.
    Matcher sid = Pattern.compile("\"sid\"\\s*:\\s*\"(\\w+)\"").matcher(placed.body());
    return sid.find() ? sid.group(1) : "";
  }

  @Override
  public DeliveryReport ask(Delivery delivery) throws DeliveryException {
    return switch (calls("/" + delivery.receipt().id() + ".json")
        .get()
        .ok()
        .json()
        .path("status")
        .asText()) {
      case "in-progress", "completed" ->
          new DeliveryReport(DeliveryReceipt.DeliveryOutcome.ANSWERED, Text.EMPTY);
      case "no-answer" ->
          new DeliveryReport(
              DeliveryReceipt.DeliveryOutcome.NO_ANSWER, ChannelPhrase.NO_ANSWER.text());
      case "busy" ->
          new DeliveryReport(
              DeliveryReceipt.DeliveryOutcome.UNREACHABLE, ChannelPhrase.BUSY.text());
      case "failed", "canceled" ->
          new DeliveryReport(
              DeliveryReceipt.DeliveryOutcome.UNREACHABLE, ChannelPhrase.UNREACHABLE_NUMBER.text());
      default -> DeliveryReport.AWAITED;
    };
  }

  private Endpoint calls(String rest) {
    String credentials =
        Base64.getEncoder().encodeToString((account + ":" + token).getBytes(UTF_8));
    return api.withHeaders(Map.of("Authorization", "Basic " + credentials))
        .at("/2010-04-01/Accounts/" + account + "/Calls" + rest);
  }

  private static String say(String escaped, Language language) {
    return "<Say loop=\"2\" language=\"" + language.tag() + "\">" + escaped + "</Say>";
  }

  public static String signature(String token, String url, SortedMap<String, String> form) {
    return Base64.getEncoder()
        .encodeToString(
            Signatures.hmac(
                "SHA1",
                token,
                url
                    + form.entrySet().stream()
                        .map(field -> field.getKey() + field.getValue())
                        .collect(Collectors.joining())));
  }

  @Override
  public CallbackReply receive(Callback request, long now) {
    SortedMap<String, String> form = Forms.decode(request.body());
    String placed = request.query().getOrDefault("at", "");
    // Twilio may sign the address without its port.
    boolean genuine =
        Stream.of(request.url(), request.url().replaceFirst("(//[^/]+):\\d+/", "$1/"))
            .anyMatch(
                url ->
                    Signatures.same(
                        signature(token, url, form), request.headers().get("x-twilio-signature")));
    if (!genuine || !placed.matches("\\d{1,12}") || now - Long.parseLong(placed) > LONGEST_CALL) {
      return CallbackReply.REFUSED;
    }
    boolean pressed = "1".equals(form.get("Digits"));
    return new CallbackReply(
        200,
        "text/xml",
        "<Response>"
            + (pressed ? say(ChannelPhrase.THANK_YOU.text().in(language), language) : "")
            + "</Response>",
        pressed
            ? new IncomingCommand(
                form.getOrDefault("CallSid", ""),
                form.getOrDefault("To", ""),
                request.query().getOrDefault("do", ""),
                (reply, wanted) -> {})
            : null);
  }

  @Override
  public String toString() {
    return "Twilio";
  }

  /** Builds it from its entry in the configuration. */
  public static Channel from(ChannelEntry entry) {
    entry.allow("account token from api");
    String callback =
        entry.publicUrl().isEmpty() ? "" : entry.publicUrl() + "/chat/" + entry.name();
    return new Twilio(
        entry.api(API),
        entry.identifier("account"),
        entry.secret("token"),
        entry.keys().required("from", "\"+15005550006\"").parse(Contacts::phone),
        callback,
        entry.language(),
        entry.clock());
  }
}
