package dev.daybreak.channels.aliyun;

import static dev.daybreak.core.time.Times.DAY;
import static dev.daybreak.core.time.Times.HOUR;
import static dev.daybreak.core.time.Times.MINUTE;

import com.fasterxml.jackson.databind.JsonNode;
import dev.daybreak.channels.common.ChannelEntry;
import dev.daybreak.channels.common.Endpoint;
import dev.daybreak.channels.common.Forms;
import dev.daybreak.channels.common.MessageFitting;
import dev.daybreak.channels.common.Signatures;
import dev.daybreak.core.deadline.Occurrence;
import dev.daybreak.core.paging.Event;
import dev.daybreak.formats.text.Contacts;
import dev.daybreak.messages.ChannelPhrase;
import dev.daybreak.messages.Language;
import dev.daybreak.messages.Text;
import dev.daybreak.watch.port.channel.Channel;
import dev.daybreak.watch.port.channel.ChannelCapabilities;
import dev.daybreak.watch.port.channel.Delivery;
import dev.daybreak.watch.port.channel.DeliveryException;
import dev.daybreak.watch.port.channel.DeliveryReceipt;
import dev.daybreak.watch.port.channel.Message;
import dev.daybreak.watch.port.channel.TrackedChannel;
import java.net.URI;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/**
 * Reads out an approved template, with the variables deadline and task.
 *
 * @param from empty for Aliyun's shared numbers
 */
public record AliyunVoice(
    Endpoint api, String keyId, String keySecret, String template, String from, InstantSource clock)
    implements TrackedChannel {
  public static final URI API = URI.create("https://dyvmsapi.aliyuncs.com");

  /** Voice notices, and voice verification codes. */
  private static final List<String> PRODUCTS = List.of("11000000300006", "11010000138001");

  /** Aliyun approves only Chinese templates. */
  private static final Language CHINESE = Contacts.language("zh");

  private static final String ALGORITHM = "ACS3-HMAC-SHA256";

  /** All the variables' JSON must stay under 250 characters. */
  private static final int LONGEST_VARIABLE = 100;

  @Override
  public ChannelCapabilities capabilities() {
    return ChannelCapabilities.phone(
        new ChannelCapabilities.Limit(1, MINUTE),
        new ChannelCapabilities.Limit(5, HOUR),
        new ChannelCapabilities.Limit(20, DAY));
  }

  /**
   * Aliyun's version 3 signature, for a POST to / with no body. The headers must have lower-case
   * names.
   */
  public static String signature(
      String secret, Map<String, String> query, SortedMap<String, String> headers) {
    String canonical =
        String.join(
            "\n",
            "POST",
            "/",
            Forms.encode(query),
            headers.entrySet().stream()
                .map(header -> header.getKey() + ":" + header.getValue() + "\n")
                .collect(Collectors.joining()),
            String.join(";", headers.keySet()),
            Signatures.hexDigest("SHA-256", ""));
    return HexFormat.of()
        .formatHex(
            Signatures.hmac(
                "SHA256", secret, ALGORITHM + "\n" + Signatures.hexDigest("SHA-256", canonical)));
  }

  @Override
  public String place(Message message) throws DeliveryException {
    Event page = message.first();
    Map<String, String> variables =
        Map.of(
            "deadline",
            spoken(
                page.occurrences().stream()
                    .map(Occurrence.Key::deadline)
                    .distinct()
                    .collect(Collectors.joining(" "))),
            "task",
            spoken(page.culprit() == null ? "" : page.culprit().task()));
    Map<String, String> query =
        new HashMap<>(
            Map.of(
                "CalledNumber",
                message.to().replaceFirst("^\\+86", ""),
                "TtsCode",
                template,
                "TtsParam",
                Endpoint.JSON.valueToTree(variables).toString()));
    if (!from.isEmpty()) {
      query.put("CalledShowNumber", from);
    }
    return request("SingleCallByTts", query).path("CallId").asText();
  }

  /**
   * Tries each product, because Aliyun lists a call under its template's product and the call's id
   * does not show which.
   */
  @Override
  public DeliveryReport ask(Delivery delivery) throws DeliveryException {
    // Aliyun searches the 24 hours after this time, which must be on the call's own date in
    // Beijing.
    long midnight =
        Instant.ofEpochSecond(delivery.receipt().at())
            .atOffset(ZoneOffset.ofHours(8))
            .truncatedTo(ChronoUnit.DAYS)
            .toEpochSecond();
    for (String product : PRODUCTS) {
      JsonNode data =
          request(
                  "QueryCallDetailByCallId",
                  Map.of(
                      "CallId",
                      delivery.receipt().id(),
                      "ProdId",
                      product,
                      "QueryDate",
                      midnight + "000"))
              .path("Data");
      JsonNode detail = data.isTextual() ? new Endpoint.Answer(200, data.asText(), 0).json() : data;
      if (detail.has("state")) {
        return report(detail);
      }
    }
    return DeliveryReport.AWAITED;
  }

  /**
   * The state codes come from the phone carriers, and there is no complete list. An unknown code
   * does not move the call on to the next person.
   */
  private static DeliveryReport report(JsonNode detail) {
    if (detail.path("duration").asInt() > 0) {
      return new DeliveryReport(DeliveryReceipt.DeliveryOutcome.ANSWERED, Text.EMPTY);
    }
    return switch (detail.path("state").asText()) {
      case "200003" ->
          new DeliveryReport(
              DeliveryReceipt.DeliveryOutcome.NO_ANSWER, ChannelPhrase.NO_ANSWER.text());
      case "200002" ->
          new DeliveryReport(
              DeliveryReceipt.DeliveryOutcome.UNREACHABLE, ChannelPhrase.BUSY.text());
      case "200004", "200005", "200007", "200010", "200011", "200012" ->
          new DeliveryReport(
              DeliveryReceipt.DeliveryOutcome.UNREACHABLE, ChannelPhrase.UNREACHABLE_NUMBER.text());
      default -> DeliveryReport.AWAITED;
    };
  }

  private JsonNode request(String action, Map<String, String> query) throws DeliveryException {
    SortedMap<String, String> headers =
        new TreeMap<>(
            Map.of(
                "host",
                api.url().getRawAuthority(),
                "content-type",
                Forms.TYPE,
                "x-acs-action",
                action,
                "x-acs-version",
                "2017-05-25",
                "x-acs-date",
                clock.instant().truncatedTo(ChronoUnit.SECONDS).toString(),
                "x-acs-signature-nonce",
                UUID.randomUUID().toString(),
                "x-acs-content-sha256",
                Signatures.hexDigest("SHA-256", "")));
    headers.put(
        "Authorization",
        ALGORITHM
            + " Credential="
            + keyId
            + ",SignedHeaders="
            + String.join(";", headers.keySet())
            + ",Signature="
            + signature(keySecret, query, headers));
    headers.remove("host");
    Endpoint.Answer answer = api.withHeaders(headers).at("/").with(query).post(Forms.TYPE, "");
    String code =
        (answer.status() / 100 == 4 && answer.body().contains("\"Code\"") ? answer : answer.ok())
            .json()
            .path("Code")
            .asText()
            .replaceAll("[^\\w.]", "");
    if (!code.equals("OK")) {
      throw code.matches(".*(LIMIT_CONTROL|Throttling|SYSTEM_ERROR).*|")
          ? DeliveryException.tryLater(ChannelPhrase.ALIYUN_ANSWERED.text(code), 0)
          : DeliveryException.needsOperator(ChannelPhrase.ALIYUN_ANSWERED.text(code));
    }
    return answer.json();
  }

  /**
   * Removes punctuation, because Aliyun refuses a variable that looks like a URL, as a dotted task
   * name does.
   */
  private static String spoken(String name) {
    String words = name.replaceAll("[^\\p{L}\\p{N}]+", " ").strip();
    return words.isEmpty()
        ? ChannelPhrase.NO_NAME.in(CHINESE)
        : MessageFitting.cut(words, LONGEST_VARIABLE, UnaryOperator.identity());
  }

  @Override
  public String toString() {
    return "Aliyun Voice";
  }

  /** Builds it from its entry in the configuration. */
  public static Channel from(ChannelEntry entry) {
    entry.allow("key_id key_secret template from api");
    return new AliyunVoice(
        entry.api(API),
        entry.identifier("key_id"),
        entry.secret("key_secret"),
        entry.keys().required("template", "TTS_1234").text(),
        entry.optionalSecret("from"),
        entry.clock());
  }
}
