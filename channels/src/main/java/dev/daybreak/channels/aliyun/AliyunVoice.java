package dev.daybreak.channels.aliyun;

import static dev.daybreak.core.time.Times.DAY;
import static dev.daybreak.core.time.Times.HOUR;
import static dev.daybreak.core.time.Times.MINUTE;

import com.fasterxml.jackson.databind.JsonNode;
import dev.daybreak.channels.Endpoint;
import dev.daybreak.channels.Fitting;
import dev.daybreak.channels.Forms;
import dev.daybreak.channels.Signatures;
import dev.daybreak.core.deadline.Occurrence;
import dev.daybreak.core.outbox.Delivery;
import dev.daybreak.core.outbox.DeliveryException;
import dev.daybreak.core.outbox.Message;
import dev.daybreak.core.outbox.Receipt;
import dev.daybreak.core.outbox.TrackedChannel;
import dev.daybreak.core.outbox.Traits;
import dev.daybreak.core.paging.Event;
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
    URI api, String keyId, String keySecret, String template, String from, InstantSource clock)
    implements TrackedChannel {
  public static final URI API = URI.create("https://dyvmsapi.aliyuncs.com");

  /** Voice notices, and voice verification codes. */
  private static final List<String> PRODUCTS = List.of("11000000300006", "11010000138001");

  private static final String ALGORITHM = "ACS3-HMAC-SHA256";

  /** All the variables' JSON must stay under 250 characters. */
  private static final int LONGEST_VARIABLE = 100;

  @Override
  public Traits traits() {
    return Traits.phone(
        new Traits.Limit(1, MINUTE), new Traits.Limit(5, HOUR), new Traits.Limit(20, DAY));
  }

  /** Version 3, for a POST to / with no body. The headers have lower-case names. */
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
                page.nights().stream()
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

  /** Aliyun files a call under its template's product, which its id does not show. */
  @Override
  public Report ask(Delivery delivery) throws DeliveryException {
    // It looks at the 24 hours after this time, which must be on the call's own date in Beijing.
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
    return Report.AWAITED;
  }

  /**
   * The states are the carriers', and are not all listed anywhere. One that is not known moves
   * nothing on.
   */
  private static Report report(JsonNode detail) {
    if (detail.path("duration").asInt() > 0) {
      return new Report(Receipt.Outcome.ANSWERED, "");
    }
    return switch (detail.path("state").asText()) {
      case "200003" -> new Report(Receipt.Outcome.NO_ANSWER, "nobody picked up");
      case "200002" -> new Report(Receipt.Outcome.UNREACHABLE, "the line was busy");
      case "200004", "200005", "200007", "200010", "200011", "200012" ->
          new Report(Receipt.Outcome.UNREACHABLE, "the number could not be reached");
      default -> Report.AWAITED;
    };
  }

  private JsonNode request(String action, Map<String, String> query) throws DeliveryException {
    SortedMap<String, String> headers =
        new TreeMap<>(
            Map.of(
                "host",
                api.getRawAuthority(),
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
    Endpoint.Answer answer = new Endpoint(api, headers).at("/").with(query).post(Forms.TYPE, "");
    String code =
        (answer.status() / 100 == 4 && answer.body().contains("\"Code\"") ? answer : answer.ok())
            .json()
            .path("Code")
            .asText()
            .replaceAll("[^\\w.]", "");
    if (!code.equals("OK")) {
      throw code.matches(".*(LIMIT_CONTROL|Throttling|SYSTEM_ERROR).*|")
          ? DeliveryException.tryLater("Aliyun answered " + code, 0)
          : DeliveryException.needsOperator("Aliyun answered " + code);
    }
    return answer.json();
  }

  /** A variable may not look like a URL, and a dotted task name does. */
  private static String spoken(String name) {
    String words = name.replaceAll("[^\\p{L}\\p{N}]+", " ").strip();
    return words.isEmpty() ? "未知" : Fitting.cut(words, LONGEST_VARIABLE, UnaryOperator.identity());
  }

  @Override
  public String toString() {
    return "Aliyun Voice";
  }
}
