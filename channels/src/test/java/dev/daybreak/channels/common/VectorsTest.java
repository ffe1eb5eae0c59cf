package dev.daybreak.channels.common;

import static org.assertj.core.api.Assertions.assertThat;

import dev.daybreak.channels.aliyun.AliyunVoice;
import dev.daybreak.channels.dingtalk.DingTalk;
import dev.daybreak.channels.feishu.Feishu;
import dev.daybreak.channels.slack.Slack;
import dev.daybreak.channels.twilio.Twilio;
import dev.daybreak.channels.wecom.WeComApp;
import dev.daybreak.channels.wecom.WeComCipher;
import dev.daybreak.http.HttpTransport;
import dev.daybreak.messages.Language;
import dev.daybreak.watch.port.channel.CallbackReceiver;
import java.net.URI;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

/** The examples that the vendors publish. */
class VectorsTest {
  private static final WeComApp WECOM =
      new WeComApp(
          new WeComApp.Account(
              Endpoint.of(URI.create("http://127.0.0.1:1")),
              "wx5823bf96d3bd56c7",
              218,
              "",
              new WeComCipher(
                  "QDG6eK", "jWmYm7qr5nMoAUwZRjGtBxmz3KA1tkAj3ykkR6q2B2C", "wx5823bf96d3bd56c7")),
          Language.ENGLISH,
          InstantSource.system());
  private static final String WECOM_MESSAGE =
      "RypEvHKD8QQKFhvQ6QleEB4J58tiPdvo+rtK1I9qca6aM/wvqnLSV5zEPeusUiX5L5X/0lWfrf0QADHHhGd3QczcdCUpj911L3vg3W/sYYvuJTs3TUUkSUXxaccAS0qhxchrRYt66wiSpGLYL42aM6A8dTT+6k4aSknmPj48kzJs8qLjvd4Xgpue06DOdnLxAUHzM6+kDZ+HMZfJYuR+LtwGc2hgf5gsijff0ekUNXZiqATP7PF5mZxZ3Izoun1s4zG4LUMnvw2r+KqCKIw+3IQH03v+BCA9nMELNqbSf6tiWSrXJB3LAVGUcallcrw8V2t9EL4EhzJWrQUax5wLVMNS0+rUPA3k22Ncx4XXZS9o0MBH27Bo6BpNelZpS+/uh9KsNlY6bHCmJU9p8g7m3fVKn28H3KDYA5Pl/T8Z1ptDAVe0lXdQ2YoyyH2uyPIGHBZZIs2pDBS8R07+qN+E7Q==";
  private static final String SLACK_BODY =
      "token=xyzz0WbapA4vBCDEFasx0q6G&team_id=T1DC2JH3J&team_domain=testteamnow&channel_id=G8PSS9T3V&channel_name=foobar&user_id=U2CERLKJA&user_name=roadrunner&command=%2Fwebhook-collect&text=&response_url=https%3A%2F%2Fhooks.slack.com%2Fcommands%2FT1DC2JH3J%2F397700885554%2F96rGlfmibIGlgcZRskXaIFfN&trigger_id=398738663015.47445629121.803a0bc887a14d10d2c447fce8b6703c";

  private static CallbackReceiver.Callback weComMessage(String signature, String body) {
    return new CallbackReceiver.Callback(
        "POST",
        "",
        Map.of("timestamp", "1409659813", "nonce", "1372623149", "msg_signature", signature),
        Map.of(),
        body);
  }

  @Test
  void weComsUrlCheck() {
    Map<String, String> query =
        Map.of(
            "timestamp",
            "1409659589",
            "nonce",
            "263014780",
            "msg_signature",
            "5c45ff5e21c57e6ad56bac8758b79b1d9ac89fd3",
            "echostr",
            "P9nAzCzyDtyTWESHep1vC5X9xho/qYX3Zpb4yKa9SKld1DsH3Iyt3tP3zNdtp+4RPcs8TgAE7OaBO+FZXvnaqQ==");
    assertThat(
            WECOM
                .receive(new CallbackReceiver.Callback("GET", "", query, Map.of(), ""), 1409659589)
                .body())
        .isEqualTo("1616140317555161061");
  }

  @Test
  void weComsMessageIsHeardUnlessItIsForgedStaleOrHasADoctype() {
    String body = "<xml><Encrypt><![CDATA[" + WECOM_MESSAGE + "]]></Encrypt></xml>";
    String signature = "477715d11cdb4164915debcba66cb864d751f3e6";
    CallbackReceiver.IncomingCommand heard =
        WECOM.receive(weComMessage(signature, body), 1409659813).heard();
    assertThat(List.of(heard.identity(), heard.words())).containsExactly("mycreate", "hello");
    assertThat(WECOM.receive(weComMessage(signature.replace('4', '5'), body), 1409659813))
        .isEqualTo(CallbackReceiver.CallbackReply.REFUSED);
    assertThat(WECOM.receive(weComMessage(signature, body), 1409659813 + 301))
        .isEqualTo(CallbackReceiver.CallbackReply.REFUSED);
    assertThat(
            WECOM.receive(
                weComMessage(signature, "<!DOCTYPE xml [<!ENTITY a 'b'>]>" + body), 1409659813))
        .isEqualTo(CallbackReceiver.CallbackReply.REFUSED);
  }

  @Test
  void slacksCommandIsHeardUnlessItIsAlteredOrStale() {
    Slack slack =
        new Slack(
            null, null, "8f742231b10e8888abcd99yyyzzz85a5", Language.ENGLISH, HttpTransport.DIRECT);
    Function<String, CallbackReceiver.Callback> callback =
        body ->
            new CallbackReceiver.Callback(
                "POST",
                "",
                Map.of(),
                Map.of(
                    "x-slack-request-timestamp",
                    "1531420618",
                    "x-slack-signature",
                    "v0=a2114d57b48eac39b9ad189dd8316235a7b4a8d21a10bd27519666489c69b503"),
                body);
    assertThat(slack.receive(callback.apply(SLACK_BODY), 1531420618).heard().identity())
        .isEqualTo("U2CERLKJA");
    assertThat(slack.receive(callback.apply(SLACK_BODY.replace("text=", "text=ack")), 1531420618))
        .isEqualTo(CallbackReceiver.CallbackReply.REFUSED);
    assertThat(slack.receive(callback.apply(SLACK_BODY), 1531420618 + 301))
        .isEqualTo(CallbackReceiver.CallbackReply.REFUSED);
  }

  @Test
  void twilio() {
    assertThat(
            Twilio.signature(
                "12345",
                "https://mycompany.com/myapp.php?foo=1&bar=2",
                Forms.decode(
                    "CallSid=CA1234567890ABCDE&Caller=%2B14158675309&Digits=1234&From=%2B14158675309&To=%2B18005551212")))
        .isEqualTo("RSOYDt4T1cUTdK1PDd93/VVr8B8=");
  }

  @Test
  void aliyun() {
    SortedMap<String, String> headers =
        new TreeMap<>(
            Map.of(
                "host",
                "ecs.cn-shanghai.aliyuncs.com",
                "x-acs-action",
                "RunInstances",
                "x-acs-version",
                "2014-05-26",
                "x-acs-date",
                "2023-10-26T10:22:32Z",
                "x-acs-signature-nonce",
                "3156853299f313e23d1673dc12e1703d",
                "x-acs-content-sha256",
                Signatures.hexDigest("SHA-256", "")));
    assertThat(
            AliyunVoice.signature(
                "YourAccessKeySecret",
                Map.of(
                    "ImageId",
                    "win2019_1809_x64_dtc_zh-cn_40G_alibase_20230811.vhd",
                    "RegionId",
                    "cn-shanghai"),
                headers))
        .isEqualTo("06563a9e1b43f5dfe96b81484da74bceab24a1d853912eee15083a6f0f3283c0");
  }

  /** These two were computed from the vendors' rules, which give no example. */
  @Test
  void feishuAndDingTalk() {
    assertThat(Feishu.signature(100, "demo"))
        .isEqualTo("jquNHnVOwmDRfw+vqTIrY5dooJAgi5EcRtLsQE4wfXg=");
    assertThat(DingTalk.signature(1700000000000L, "SECexample"))
        .isEqualTo("uroalHrWHORz59talE1o26b8HuX2kOp8WlAN91F9Pj0=");
  }
}
