package dev.daybreak.channels.common;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.daybreak.channels.alertmanager.Alertmanager;
import dev.daybreak.channels.aliyun.AliyunVoice;
import dev.daybreak.channels.common.Service.Answer;
import dev.daybreak.channels.common.Service.Request;
import dev.daybreak.channels.dingtalk.DingTalk;
import dev.daybreak.channels.feishu.Feishu;
import dev.daybreak.channels.msteams.MicrosoftTeams;
import dev.daybreak.channels.pagerduty.PagerDuty;
import dev.daybreak.channels.slack.Slack;
import dev.daybreak.channels.twilio.Twilio;
import dev.daybreak.channels.webhook.Webhook;
import dev.daybreak.channels.wecom.WeComApp;
import dev.daybreak.channels.wecom.WeComCipher;
import dev.daybreak.channels.wecom.WeComRobot;
import dev.daybreak.core.paging.Event;
import dev.daybreak.core.settings.Settings;
import dev.daybreak.formats.json.Json;
import dev.daybreak.formats.json.JsonTimes;
import dev.daybreak.http.HttpTransport;
import dev.daybreak.messages.Language;
import dev.daybreak.messages.Text;
import dev.daybreak.watch.port.channel.Button;
import dev.daybreak.watch.port.channel.Channel;
import dev.daybreak.watch.port.channel.DeliveryException;
import dev.daybreak.watch.port.channel.Message;
import java.io.ByteArrayInputStream;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;

/**
 * Each channel against a stand-in that enforces its service's documented limits, and fails as that
 * does.
 */
class HttpChannelsTest {
  private static int bytes(JsonNode text) {
    return text.asText().getBytes(UTF_8).length;
  }

  private static Answer code(String field, Object code) {
    return new Answer(
        200,
        Endpoint.JSON
            .valueToTree(Map.of(field, code, "errmsg", "about " + ChannelContract.SECRET))
            .toString());
  }

  abstract static class OverHttp extends ChannelContract {
    final Service service = new Service();

    abstract Answer rules(Request request);

    abstract Answer busy();

    abstract Answer refusal();

    @BeforeEach
    void enforceRules() {
      service.rules = this::rules;
    }

    @AfterEach
    void stop() {
      service.close();
    }

    Endpoint endpoint() {
      return Endpoint.of(service.url("/hook?key=" + SECRET));
    }

    Request last() {
      return service.requests.get(service.requests.size() - 1);
    }

    @Override
    void falter() {
      service.rules = request -> busy();
    }

    @Override
    void refuse() {
      service.rules = request -> refusal();
    }

    @Override
    boolean obeyed() throws Exception {
      return received().matches("(?s).*(<|@all).*");
    }

    @Test
    void aServiceThatIsDownOrAProxysErrorPageIsTriedAgainLater() {
      for (Runnable fault :
          List.<Runnable>of(
              () -> service.rules = request -> new Answer(502, "<html>" + SECRET),
              service::close)) {
        fault.run();
        assertThatThrownBy(() -> send("orders", Text.plain("x"), Language.ENGLISH))
            .isInstanceOfSatisfying(
                DeliveryException.class, e -> assertThat(e.permanent()).isFalse())
            .hasMessageNotContaining(SECRET);
      }
    }
  }

  @Nested
  class OfWebhook extends OverHttp {
    @Override
    Channel channel() {
      return new Webhook(
          endpoint(),
          Language.ENGLISH,
          () -> new JsonTimes(Settings.of(ZoneOffset.UTC, List.of())));
    }

    @Override
    Answer rules(Request request) {
      return new Answer(request.json().has("id") ? 200 : 400, "{}");
    }

    @Override
    Answer busy() {
      return new Answer(429, "{}");
    }

    @Override
    Answer refusal() {
      return new Answer(404, "{}");
    }

    @Override
    String received() {
      return last().json().path("text").asText();
    }

    @Override
    boolean obeyed() {
      return !received().equals(HOSTILE);
    }
  }

  @Nested
  class OfWeComRobot extends OverHttp {
    @Override
    Channel channel() {
      return new WeComRobot(endpoint(), Language.ENGLISH);
    }

    @Override
    Answer rules(Request request) {
      return code("errcode", bytes(request.json().at("/text/content")) > 2048 ? 45002 : 0);
    }

    @Override
    Answer busy() {
      return code("errcode", 45009);
    }

    @Override
    Answer refusal() {
      return code("errcode", 93000);
    }

    @Override
    String received() {
      return last().json().at("/text/content").asText();
    }

    @Test
    void theOwnerAndTheLinkSurviveACut() throws Exception {
      send("orders", Text.plain("长".repeat(5000)), Language.ENGLISH);
      assertThat(received())
          .endsWith("…\nOwner: finance-team\nLog: https://airflow.example.com/log");
    }
  }

  @Nested
  class OfWeComApp extends OverHttp {
    private final Channel app =
        new WeComApp(
            new WeComApp.Account(
                Endpoint.of(service.url("/cgi-bin")),
                "corp",
                1,
                SECRET,
                new WeComCipher("t", "a".repeat(43), "corp")),
            Language.ENGLISH,
            CLOCK);
    private int tokens;

    @Override
    Channel channel() {
      return app;
    }

    @Override
    String recipient() {
      return "primary";
    }

    @Override
    Answer rules(Request request) {
      if (request.path().endsWith("gettoken")) {
        return new Answer(
            200, "{\"errcode\":0,\"expires_in\":7200,\"access_token\":\"t" + ++tokens + "\"}");
      }
      JsonNode card = request.json().path("template_card");
      boolean fits =
          bytes(request.json().at("/text/content")) <= 2048
              && (card.isMissingNode()
                  || (card.path("task_id").asText().matches("[\\w@-]{1,128}")
                      && card.path("button_list").size() <= 6
                      && card.at("/button_list/0/key").asText().startsWith("ack")));
      return code(
          "errcode",
          !request.query().get("access_token").equals("t" + tokens) ? 42001 : fits ? 0 : 45002);
    }

    @Override
    Answer busy() {
      return code("errcode", -1);
    }

    @Override
    Answer refusal() {
      return code("errcode", 40001);
    }

    @Override
    String received() {
      return service.requests.get(service.requests.size() - 2).json().at("/text/content").asText()
          + last().json().at("/template_card/sub_title_text").asText();
    }

    @Test
    void aTokenIsKeptUntilItIsRevoked() throws Exception {
      send("a", Text.plain("x"), Language.ENGLISH);
      send("a", Text.plain("x"), Language.ENGLISH);
      assertThat(tokens++).isEqualTo(1);
      send("a", Text.plain("x"), Language.ENGLISH);
      assertThat(tokens).isEqualTo(3);
    }

    @Test
    void anUnknownUserIsAFailureThoughTheCodeIsZero() {
      service.rules =
          request ->
              new Answer(200, "{\"errcode\":0,\"access_token\":\"t\",\"invaliduser\":\"primary\"}");
      assertThatThrownBy(() -> send("a", Text.plain("x"), Language.ENGLISH))
          .hasMessageContaining("primary");
    }
  }

  @Nested
  class OfSlackRoom extends OverHttp {
    @Override
    Channel channel() {
      return new Slack(endpoint(), null, SECRET, Language.ENGLISH, HttpTransport.DIRECT);
    }

    @Override
    Answer rules(Request request) {
      return request.json().at("/blocks/0/text/text").asText().length() > 3000
          ? new Answer(400, "invalid_payload")
          : new Answer(200, "ok");
    }

    @Override
    Answer busy() {
      return new Answer(429, "rate_limited");
    }

    @Override
    Answer refusal() {
      return new Answer(410, "channel_is_archived");
    }

    @Override
    String received() {
      return last().json().path("text").asText();
    }

    @Override
    boolean obeyed() {
      return last().body().contains("<") || last().json().path("mrkdwn").asBoolean(true);
    }
  }

  @Nested
  class OfSlackDirect extends OfSlackRoom {
    @Override
    Channel channel() {
      return new Slack(
          null,
          Endpoint.of(service.url("/api")).withHeaders(Map.of("Authorization", "Bearer " + SECRET)),
          SECRET,
          Language.ENGLISH,
          HttpTransport.DIRECT);
    }

    @Override
    String recipient() {
      return "U1";
    }

    @Override
    Answer rules(Request request) {
      return code(
          "ok",
          super.rules(request).status() == 200
              && request.path().equals("/api/chat.postMessage")
              && request.json().path("channel").asText().equals("U1"));
    }

    @Override
    Answer refusal() {
      return new Answer(200, "{\"ok\":false,\"error\":\"channel_not_found\"}");
    }
  }

  @Nested
  class OfFeishu extends OverHttp {
    @Override
    Channel channel() {
      return new Feishu(endpoint(), SECRET, Language.ENGLISH, CLOCK);
    }

    @Override
    Answer rules(Request request) {
      String signature =
          Base64.getEncoder()
              .encodeToString(
                  Signatures.hmac("SHA256", CLOCK.instant().getEpochSecond() + "\n" + SECRET, ""));
      return code(
          "code",
          !request.json().path("sign").asText().equals(signature)
              ? 19021
              : request.body().getBytes(UTF_8).length > 20_000 ? 9499 : 0);
    }

    @Override
    Answer busy() {
      return code("code", 11232);
    }

    @Override
    Answer refusal() {
      return code("code", 19024);
    }

    @Override
    String received() {
      return last().json().at("/content/text").asText();
    }
  }

  @Nested
  class OfDingTalk extends OverHttp {
    @Override
    Channel channel() {
      return new DingTalk(endpoint(), SECRET, Language.ENGLISH, CLOCK);
    }

    @Override
    Answer rules(Request request) {
      String signature =
          Base64.getEncoder()
              .encodeToString(Signatures.hmac("SHA256", SECRET, CLOCK.millis() + "\n" + SECRET));
      return code(
          "errcode",
          signature.equals(request.query().get("sign"))
                  && SECRET.equals(request.query().get("key"))
                  && bytes(request.json().at("/text/content")) <= 20_000
              ? 0
              : 310000);
    }

    @Override
    Answer busy() {
      return code("errcode", 410100);
    }

    @Override
    Answer refusal() {
      return code("errcode", 400102);
    }

    @Override
    String received() {
      return last().json().at("/text/content").asText();
    }
  }

  @Nested
  class OfAlertmanager extends OverHttp {
    @Override
    Channel channel() {
      return new Alertmanager(Endpoint.of(service.url("")), Language.ENGLISH, CLOCK);
    }

    @Override
    Answer rules(Request request) {
      return new Answer(
          request.path().equals("/api/v2/alerts")
                  && request.json().get(0).has("startsAt")
                  && request.json().get(0).has("endsAt")
              ? 200
              : 400,
          "{}");
    }

    @Override
    Answer busy() {
      return new Answer(500, "{}");
    }

    @Override
    Answer refusal() {
      return new Answer(400, "{}");
    }

    @Override
    String received() {
      return last().json().at("/0/annotations/summary").asText();
    }

    @Override
    boolean obeyed() {
      return last().json().at("/0/labels").toString().contains("channel");
    }
  }

  @Nested
  class OfPagerDuty extends OverHttp {
    @Override
    Channel channel() {
      return new PagerDuty(Endpoint.of(service.url("")), SECRET, null, Language.ENGLISH);
    }

    @Override
    Answer rules(Request request) {
      JsonNode event = request.json();
      boolean whole =
          !event.path("event_action").asText().equals("trigger")
              || (event.at("/payload/summary").asText().length() <= 1024
                  && event.path("payload").has("source")
                  && event.path("payload").has("severity"));
      return new Answer(
          whole
                  && request.path().equals("/v2/enqueue")
                  && event.path("dedup_key").asText().length() <= 255
                  && request.body().length() < 512_000
              ? 202
              : 400,
          "{}");
    }

    @Override
    Answer busy() {
      return new Answer(429, "{}");
    }

    @Override
    Answer refusal() {
      return new Answer(400, "{}");
    }

    @Override
    String received() {
      return last().json().at("/payload/summary").asText();
    }

    @Override
    boolean obeyed() {
      return !received().equals(HOSTILE);
    }

    @Test
    void aSecondPageIsAnAlertOfItsOwnAndResolvingEndsBoth() throws Exception {
      channel()
          .send(
              new Message(
                  List.of(
                      posted(Event.Type.PAGE, "a", Text.plain("x"), 1),
                      posted(Event.Type.PAGE, "a", Text.plain("x"), 2),
                      posted(Event.Type.RESOLVED, "a", Text.plain("x"), 2)),
                  "",
                  null,
                  List.of()));
      assertThat(service.requests)
          .extracting(
              request ->
                  request.json().path("event_action").asText()
                      + request.json().path("dedup_key").asText().substring(17))
          .containsExactly("trigger/1", "trigger/2", "resolve/1", "resolve/2");
    }
  }

  @Nested
  class OfTwilio extends OverHttp {
    @Override
    Channel channel() {
      return new Twilio(
          Endpoint.of(service.url("")),
          "AC1",
          SECRET,
          "+15005550006",
          "https://daybreak.example.com/chat/phone",
          Language.ENGLISH,
          CLOCK);
    }

    @Override
    String recipient() {
      return "+15005550001";
    }

    @Override
    Answer rules(Request request) {
      Map<String, String> form = Forms.decode(request.body());
      boolean good =
          request.path().equals("/2010-04-01/Accounts/AC1/Calls.json")
              && form.get("To").equals(recipient())
              && form.get("Twiml").length() <= 4000
              && request.headers().getFirst("Authorization").startsWith("Basic ");
      return new Answer(good ? 201 : 400, "{}");
    }

    @Override
    Answer busy() {
      return new Answer(429, "{}");
    }

    @Override
    Answer refusal() {
      return new Answer(401, "{}");
    }

    private org.w3c.dom.Document markup() throws Exception {
      return javax.xml.parsers.DocumentBuilderFactory.newInstance()
          .newDocumentBuilder()
          .parse(
              new ByteArrayInputStream(Forms.decode(last().body()).get("Twiml").getBytes(UTF_8)));
    }

    @Override
    String received() throws Exception {
      return markup().getDocumentElement().getTextContent();
    }

    @Override
    boolean obeyed() throws Exception {
      return markup().getElementsByTagName("*").getLength() != 3;
    }
  }

  @Nested
  class OfAliyun extends OverHttp {
    @Override
    Channel channel() {
      return new AliyunVoice(Endpoint.of(service.url("")), "id", SECRET, "TTS_1", "", CLOCK);
    }

    @Override
    String recipient() {
      return "+8613800138000";
    }

    @Override
    boolean carriesWords() {
      return false;
    }

    /** It signs what really arrived, so a header that the client changed on the way would show. */
    @Override
    Answer rules(Request request) {
      String authorization = request.headers().getFirst("Authorization");
      String names = authorization.replaceAll(".*SignedHeaders=|,.*", "");
      String canonical =
          "POST\n/\n"
              + Forms.encode(request.query())
              + "\n"
              + Arrays.stream(names.split(";", -1))
                  .map(name -> name + ":" + request.headers().getFirst(name) + "\n")
                  .collect(Collectors.joining())
              + "\n"
              + names
              + "\n"
              + Signatures.hexDigest("SHA-256", request.body());
      boolean signed =
          authorization.endsWith(
              HexFormat.of()
                  .formatHex(
                      Signatures.hmac(
                          "SHA256",
                          SECRET,
                          "ACS3-HMAC-SHA256\n" + Signatures.hexDigest("SHA-256", canonical))));
      return code(
          "Code",
          !signed
              ? "SignatureDoesNotMatch"
              : request.query().get("TtsParam").length() < 250
                      && request.query().get("CalledNumber").equals("13800138000")
                  ? "OK"
                  : "isv.INVALID_PARAMETERS");
    }

    @Override
    Answer busy() {
      return code("Code", "isv.BUSINESS_LIMIT_CONTROL");
    }

    @Override
    Answer refusal() {
      return new Answer(404, "{\"Code\":\"InvalidAccessKeyId.NotFound\"}");
    }

    @Override
    String received() {
      return last().query().get("TtsParam");
    }
  }

  /** The limits are those that Microsoft documents for webhooks and for posting cards. */
  @Nested
  class OfMicrosoftTeams extends OverHttp {
    @Override
    Channel channel() {
      return new MicrosoftTeams(
          endpoint(), Endpoint.of(service.url("/direct?sig=" + SECRET)), Language.ENGLISH);
    }

    @Override
    Answer rules(Request request) {
      JsonNode attachment = request.json().at("/attachments/0");
      boolean card =
          request.json().path("type").asText().equals("message")
              && attachment
                  .path("contentType")
                  .asText()
                  .equals("application/vnd.microsoft.card.adaptive")
              && attachment.at("/content/type").asText().equals("AdaptiveCard")
              && attachment.at("/content/version").asDouble() <= 1.5
              && attachment.at("/content/actions").size() <= 6
              && Json.items(attachment.at("/content/actions"))
                  .allMatch(action -> action.path("type").asText().equals("Action.OpenUrl"));
      return new Answer(
          request.body().getBytes(UTF_8).length > 28_000 ? 413 : card ? 202 : 400, "");
    }

    @Override
    Answer busy() {
      return new Answer(429, "{}");
    }

    @Override
    Answer refusal() {
      return new Answer(401, "{}");
    }

    @Override
    String received() {
      return String.join("\n", last().json().findValuesAsText("text"));
    }

    @Override
    boolean obeyed() throws Exception {
      return super.obeyed()
          || last().json().findValuesAsText("type").contains("TextBlock")
          || received().contains("{{");
    }

    @Test
    void theWorstTextStillFits() throws Exception {
      for (String piece :
          List.of(
              "\"\n", "\\", "\u0001", "{{DATE(2026-01-01T00:00:00Z)}}\r", "\"".repeat(99) + "\n")) {
        send("orders", Text.plain(piece.repeat(20_000)), Language.ENGLISH);
        assertThat(obeyed()).isFalse();
      }
    }

    @Test
    void aCardToOnePersonHasTheirLinkAndGoesThroughTheOtherWorkflow() throws Exception {
      Button plain = Button.acknowledge("1/1");
      channel()
          .send(
              new Message(
                  List.of(posted(Event.Type.PAGE, "orders", Text.plain("late"), 1)),
                  "primary@example.com",
                  null,
                  List.of(
                      new Button(
                          plain.label(), plain.command(), "https://daybreak.example.com/link/x"),
                      Button.retry("1/1")),
                  "https://wiki.example.com/orders"));
      assertThat(last().path() + " " + last().json().path("recipient").asText())
          .isEqualTo("/direct primary@example.com");
      assertThat(last().json().findValuesAsText("title"))
          .containsExactly("Acknowledge", "Log", "Runbook");
    }

    @Test
    void itsSenderKeepsToFourASecondAndTwentyFiveInFiveMinutes() {
      assertThat(channel().capabilities().limits())
          .anyMatch(limit -> limit.seconds() >= 1 && limit.messages() <= 4)
          .anyMatch(limit -> limit.seconds() >= 300 && limit.messages() <= 25);
    }
  }
}
