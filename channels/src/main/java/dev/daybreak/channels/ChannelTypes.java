package dev.daybreak.channels;

import dev.daybreak.channels.alertmanager.Alertmanager;
import dev.daybreak.channels.aliyun.AliyunVoice;
import dev.daybreak.channels.common.ChannelEntry;
import dev.daybreak.channels.dingtalk.DingTalk;
import dev.daybreak.channels.email.Email;
import dev.daybreak.channels.feishu.Feishu;
import dev.daybreak.channels.msteams.MicrosoftTeams;
import dev.daybreak.channels.pagerduty.PagerDuty;
import dev.daybreak.channels.slack.Slack;
import dev.daybreak.channels.twilio.Twilio;
import dev.daybreak.channels.webhook.Webhook;
import dev.daybreak.channels.wecom.WeComApp;
import dev.daybreak.channels.wecom.WeComRobot;
import dev.daybreak.formats.text.Vocabulary;
import dev.daybreak.messages.ConfigPhrase;
import dev.daybreak.watch.port.channel.Channel;
import java.util.Map;
import java.util.function.Function;

/** Every type of channel that a configuration can name. A new one needs one line here. */
public final class ChannelTypes {
  private static final Map<String, Function<ChannelEntry, Channel>> FACTORIES =
      Map.ofEntries(
          Map.entry("alertmanager", Alertmanager::from),
          Map.entry("aliyun", AliyunVoice::from),
          Map.entry("dingtalk", DingTalk::from),
          Map.entry("email", Email::from),
          Map.entry("feishu", Feishu::from),
          Map.entry("msteams", MicrosoftTeams::from),
          Map.entry("pagerduty", PagerDuty::from),
          Map.entry("slack", Slack::from),
          Map.entry("twilio", Twilio::from),
          Map.entry("webhook", Webhook::from),
          Map.entry("wecom_app", WeComApp::from),
          Map.entry("wecom_robot", WeComRobot::from));

  private ChannelTypes() {}

  public static Channel create(ChannelEntry entry) {
    if (!entry.name().matches("[\\w-]+")) {
      throw entry.keys().get("name").error(ConfigPhrase.BAD_CHANNEL_NAME.text());
    }
    return entry
        .keys()
        .required("type", "webhook")
        .parse(Vocabulary.of(ConfigPhrase.CHANNEL_TYPE, FACTORIES)::parse)
        .apply(entry);
  }
}
