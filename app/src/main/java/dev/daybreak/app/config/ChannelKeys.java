package dev.daybreak.app.config;

import dev.daybreak.channels.Endpoint;
import dev.daybreak.channels.alertmanager.Alertmanager;
import dev.daybreak.channels.aliyun.AliyunVoice;
import dev.daybreak.channels.dingtalk.DingTalk;
import dev.daybreak.channels.email.Email;
import dev.daybreak.channels.feishu.Feishu;
import dev.daybreak.channels.pagerduty.PagerDuty;
import dev.daybreak.channels.slack.Slack;
import dev.daybreak.channels.twilio.Twilio;
import dev.daybreak.channels.webhook.Webhook;
import dev.daybreak.channels.wecom.WeComApp;
import dev.daybreak.channels.wecom.WeComCipher;
import dev.daybreak.channels.wecom.WeComRobot;
import dev.daybreak.core.BadInputException;
import dev.daybreak.core.outbox.Channel;
import dev.daybreak.core.shape.Shapes;
import dev.daybreak.core.text.Language;
import dev.daybreak.sources.text.Vocabulary;
import java.net.URI;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Builds a channel from its entry. */
record ChannelKeys(
    Secrets secrets,
    Language usual,
    String publicUrl,
    InstantSource clock,
    Supplier<Shapes> shapes) {
  private enum Type {
    WEBHOOK,
    WECOM_ROBOT,
    WECOM_APP,
    SLACK,
    FEISHU,
    DINGTALK,
    EMAIL,
    ALERTMANAGER,
    PAGERDUTY,
    TWILIO,
    ALIYUN
  }

  Channel read(YamlValue item) {
    if (!item.get("name").text().matches("[\\w-]+")) {
      throw item.get("name")
          .error(
              "a channel's name may have only letters, digits, - and _, since it is part of its callback's address");
    }
    Language language = item.get("language").orElse(PeopleKeys::language, usual);
    return switch (item.required("type", "webhook")
        .parse(Vocabulary.of("channel type", Type.class)::parse)) {
      case WEBHOOK -> new Webhook(endpoint(only(item, "url headers")), language, shapes);
      case WECOM_ROBOT -> new WeComRobot(endpoint(only(item, "url")), language);
      case WECOM_APP ->
          weComApp(only(item, "corp_id agent_id secret callback_token callback_key api"), language);
      case SLACK -> slack(only(item, "url token signing_secret api"), language);
      case FEISHU ->
          new Feishu(
              endpoint(only(item, "url secret")),
              secrets.text(item.get("secret")),
              language,
              clock);
      case DINGTALK ->
          new DingTalk(
              endpoint(only(item, "url secret")),
              secrets.text(item.get("secret")),
              language,
              clock);
      case EMAIL -> email(only(item, "host port security username password from to"), language);
      case ALERTMANAGER -> new Alertmanager(endpoint(only(item, "url headers")), language, clock);
      case PAGERDUTY ->
          new PagerDuty(
              Endpoint.of(api(only(item, "routing_key api api_key rest_api"), PagerDuty.API)),
              secrets.required(item, "routing_key"),
              pagerDutyRest(item),
              language);
      case TWILIO ->
          new Twilio(
              api(only(item, "account token from api"), Twilio.API),
              word(item, "account"),
              secrets.required(item, "token"),
              item.required("from", "\"+15005550006\"").parse(PeopleKeys::phone),
              publicUrl.isEmpty() ? "" : publicUrl + "/chat/" + item.get("name").text(),
              language,
              clock);
      case ALIYUN ->
          new AliyunVoice(
              api(only(item, "key_id key_secret template from api"), AliyunVoice.API),
              word(item, "key_id"),
              secrets.required(item, "key_secret"),
              item.required("template", "TTS_1234").text(),
              secrets.text(item.get("from")),
              clock);
    };
  }

  private static YamlValue only(YamlValue item, String keys) {
    return item.only("name type language " + keys);
  }

  private String word(YamlValue item, String key) {
    String word = secrets.required(item, key);
    if (!word.matches("[\\w.-]+")) {
      throw item.get(key).error(key + " may have only letters and digits");
    }
    return word;
  }

  /**
   * An account in another region, or behind a proxy, must not have its key sent to the default
   * address.
   */
  private @Nullable Endpoint pagerDutyRest(YamlValue item) {
    if (!item.get("api_key").present()) {
      return null;
    }
    URI url =
        item.get("api").present() || item.get("rest_api").present()
            ? secrets.url(item.required("rest_api", "\"https://api.eu.pagerduty.com\""))
            : PagerDuty.REST_API;
    return new Endpoint(
        url,
        Map.of(
            "Authorization",
            "Token token=" + secrets.header(item.get("api_key")),
            "Accept",
            "application/vnd.pagerduty+json;version=2"));
  }

  private URI api(YamlValue item, URI vendor) {
    return item.get("api").present() ? secrets.url(item.get("api")) : vendor;
  }

  private Endpoint endpoint(YamlValue item) {
    Map<String, String> headers = new HashMap<>();
    item.get("headers")
        .entries()
        .forEach(
            (name, value) -> {
              if (!name.matches("[\\w-]+")
                  || name.matches("(?i)host|connection|content-length|expect|upgrade")) {
                throw value.error("the header " + BadInputException.quote(name) + " cannot be set");
              }
              headers.put(name, secrets.header(value));
            });
    return new Endpoint(secrets.url(item.required("url", "\"${HOOK_URL}\"")), headers);
  }

  /** Buttons that lead nowhere would be worse than none. */
  private void needPublicPort(YamlValue key) {
    if (key.present() && publicUrl.isEmpty()) {
      throw key.error(
          "callbacks need the public port; add public: {port: 8485, url: \"https://...\"}");
    }
  }

  private Channel weComApp(YamlValue item, Language language) {
    String corp = secrets.required(item, "corp_id");
    needPublicPort(item.get("callback_token"));
    WeComCipher cipher = null;
    if (item.get("callback_token").present() || item.get("callback_key").present()) {
      String token = secrets.required(item, "callback_token");
      String key = secrets.required(item, "callback_key");
      cipher = item.get("callback_key").parse(unexpanded -> new WeComCipher(token, key, corp));
    }
    return new WeComApp(
        new WeComApp.Account(
            api(item, WeComApp.API),
            corp,
            item.required("agent_id", "1000002").integer(0, 999_999_999, 0),
            secrets.required(item, "secret"),
            cipher),
        language,
        clock);
  }

  private Channel slack(YamlValue item, Language language) {
    needPublicPort(item.get("signing_secret"));
    Endpoint bot =
        item.get("token").present()
            ? new Endpoint(
                api(item, Slack.API),
                Map.of("Authorization", "Bearer " + secrets.header(item.get("token"))))
            : null;
    return new Slack(
        bot == null || item.get("url").present() ? endpoint(item) : null,
        bot,
        secrets.text(item.get("signing_secret")),
        language);
  }

  private Channel email(YamlValue item, Language language) {
    Email.Security security =
        item.get("security")
            .orElse(
                Vocabulary.of("security", Email.Security.class)::parse, Email.Security.STARTTLS);
    return new Email(
        item.required("host", "smtp.example.com").text(),
        item.get("port")
            .integer(
                1,
                65_535,
                security == Email.Security.TLS
                    ? 465
                    : security == Email.Security.STARTTLS ? 587 : 25),
        security,
        secrets.text(item.get("username")),
        item.get("username").present() ? secrets.required(item, "password") : "",
        item.required("from", "daybreak@example.com").parse(Email::checked),
        item.get("to").items().stream().map(to -> to.parse(Email::checked)).toList(),
        language);
  }
}
