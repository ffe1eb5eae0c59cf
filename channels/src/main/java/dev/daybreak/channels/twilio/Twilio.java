package dev.daybreak.channels.twilio;

import static dev.daybreak.core.time.Times.MINUTE;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.daybreak.channels.Endpoint;
import dev.daybreak.channels.Fitting;
import dev.daybreak.channels.Forms;
import dev.daybreak.channels.Signatures;
import dev.daybreak.core.chat.Conversation;
import dev.daybreak.core.outbox.Button;
import dev.daybreak.core.outbox.Delivery;
import dev.daybreak.core.outbox.DeliveryException;
import dev.daybreak.core.outbox.Letter;
import dev.daybreak.core.outbox.Message;
import dev.daybreak.core.outbox.Receipt;
import dev.daybreak.core.outbox.TrackedChannel;
import dev.daybreak.core.outbox.Traits;
import dev.daybreak.core.text.Language;
import dev.daybreak.core.text.Text;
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
 * @param callback where Twilio tells of the key that was pressed; empty if there is no public port
 */
public record Twilio(
    URI api,
    String account,
    String token,
    String from,
    String callback,
    Language language,
    InstantSource clock)
    implements TrackedChannel, Conversation {
  public static final URI API = URI.create("https://api.twilio.com");

  /** The markup may have 4,000 characters in all, and the words are read twice. */
  private static final int LONGEST_SPEECH = 1500;

  /** Twilio's signature covers no time, so the address carries one. */
  private static final long LONGEST_CALL = 15 * MINUTE;

  @Override
  public Traits traits() {
    return Traits.phone(new Traits.Limit(1, 30));
  }

  @Override
  public String place(Message message) throws DeliveryException {
    Letter letter = message.letter(language);
    String words =
        Fitting.cut("Daybreak. " + letter.body().replace('_', ' '), LONGEST_SPEECH, Fitting::xml);
    String command =
        message.buttons().stream()
            .map(Button::command)
            .filter(one -> one.startsWith("ack"))
            .findFirst()
            .orElse("");
    String speech =
        callback.isEmpty() || command.isEmpty()
            ? say(words, letter.language())
            : "<Gather numDigits=\"1\" action=\""
                + Fitting.xml(
                    callback
                        + "?"
                        + Forms.encode(
                            Map.of("at", "" + clock.instant().getEpochSecond(), "do", command)))
                + "\">"
                + say(
                    words
                        + " "
                        + Text.of("Press 1 to acknowledge.", "确认请按 1。").in(letter.language()),
                    letter.language())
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
    // The call is on its way whatever the reply holds.
    Matcher sid = Pattern.compile("\"sid\"\\s*:\\s*\"(\\w+)\"").matcher(placed.body());
    return sid.find() ? sid.group(1) : "";
  }

  @Override
  public Report ask(Delivery delivery) throws DeliveryException {
    return switch (calls("/" + delivery.receipt().id() + ".json")
        .get()
        .ok()
        .json()
        .path("status")
        .asText()) {
      case "in-progress", "completed" -> new Report(Receipt.Outcome.ANSWERED, "");
      case "no-answer" -> new Report(Receipt.Outcome.NO_ANSWER, "nobody picked up");
      case "busy" -> new Report(Receipt.Outcome.UNREACHABLE, "the line was busy");
      case "failed", "canceled" ->
          new Report(Receipt.Outcome.UNREACHABLE, "the number could not be reached");
      default -> Report.AWAITED;
    };
  }

  private Endpoint calls(String rest) {
    String credentials =
        Base64.getEncoder().encodeToString((account + ":" + token).getBytes(UTF_8));
    return new Endpoint(api, Map.of("Authorization", "Basic " + credentials))
        .at("/2010-04-01/Accounts/" + account + "/Calls" + rest);
  }

  private static String say(String escaped, Language language) {
    return "<Say loop=\"2\" language=\""
        + (language == Language.ZH ? "zh-CN" : "en-US")
        + "\">"
        + escaped
        + "</Say>";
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
  public Received receive(Callback request, long now) {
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
      return Received.REFUSED;
    }
    boolean pressed = "1".equals(form.get("Digits"));
    return new Received(
        200,
        "text/xml",
        "<Response>"
            + (pressed ? say(Text.of("Thank you.", "已收到。").in(language), language) : "")
            + "</Response>",
        pressed
            ? new Heard(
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
}
