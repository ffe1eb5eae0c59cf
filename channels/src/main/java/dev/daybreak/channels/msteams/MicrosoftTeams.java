package dev.daybreak.channels.msteams;

import static dev.daybreak.core.time.Times.MINUTE;
import static java.util.Objects.requireNonNull;

import dev.daybreak.channels.common.ChannelEntry;
import dev.daybreak.channels.common.Endpoint;
import dev.daybreak.channels.common.MessageFitting;
import dev.daybreak.messages.Language;
import dev.daybreak.messages.PagePhrase;
import dev.daybreak.watch.port.channel.Channel;
import dev.daybreak.watch.port.channel.ChannelCapabilities;
import dev.daybreak.watch.port.channel.DeliveryException;
import dev.daybreak.watch.port.channel.Message;
import dev.daybreak.watch.port.channel.MessageText;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Posts Adaptive Cards to Workflows webhooks. A webhook cannot call back, so a card to one person
 * has signed links in place of buttons.
 *
 * @param room the workflow that posts to a channel; null if there is none
 * @param direct the workflow that posts to the person named in the request's {@code recipient};
 *     null if there is none
 */
public record MicrosoftTeams(@Nullable Endpoint room, @Nullable Endpoint direct, Language language)
    implements Channel {
  // A message may have 28 KB. JSON can double the text, and each line adds about 90 bytes.
  private static final int LONGEST_TEXT = 7000;
  private static final int MOST_LINES = 70;

  /** Microsoft allows 4 requests a second, and 25 posts by the Flow bot in five minutes. */
  @Override
  public ChannelCapabilities capabilities() {
    return ChannelCapabilities.chat(
        room != null,
        direct == null ? ChannelCapabilities.Direct.NOT_AT_ALL : ChannelCapabilities.Direct.CHAT,
        new ChannelCapabilities.Limit(3, 1, true),
        new ChannelCapabilities.Limit(22, 5 * MINUTE, true));
  }

  @Override
  public void send(Message message) throws DeliveryException {
    MessageText text = message.text(language);
    List<String> body = text.body().lines().toList();
    MessageText kept =
        new MessageText(
            text.title(),
            body.size() <= MOST_LINES
                ? text.body()
                : String.join("\n", body.subList(0, MOST_LINES)) + "…",
            text.footer(),
            text.language());
    List<String> lines =
        MessageFitting.of(kept, LONGEST_TEXT, MicrosoftTeams::plain)
            .lines()
            .filter(line -> !line.isBlank())
            .limit(2 * MOST_LINES)
            .toList();
    Stream<Map<String, String>> links =
        message.buttons().stream()
            .filter(button -> !button.link().isEmpty())
            .map(button -> link(button.label().in(text.language()), button.link()));
    Stream<Map<String, String>> pages =
        Stream.of(
                link(PagePhrase.LOG.in(text.language()), message.first().url()),
                link(PagePhrase.RUNBOOK.in(text.language()), message.runbook()))
            .filter(link -> requireNonNull(link.get("url")).matches("https?://\\S{1,1000}"));
    Map<String, Object> card =
        Map.of(
            "type",
            "AdaptiveCard",
            "version",
            "1.4",
            "msteams",
            Map.of("width", "Full"),
            "body",
            IntStream.range(0, lines.size()).mapToObj(i -> block(lines.get(i), i == 0)).toList(),
            "actions",
            Stream.concat(links, pages).toList());
    Map<String, Object> request =
        Map.of(
            "type",
            "message",
            "recipient",
            message.to(),
            "attachments",
            List.of(
                Map.of("contentType", "application/vnd.microsoft.card.adaptive", "content", card)));
    requireNonNull(message.to().isEmpty() ? room : direct).post(request).ok();
  }

  /** A TextRun is not read as Markdown, but double braces in it are read as a date. */
  private static String plain(String text) {
    return MessageFitting.neutralizeMarkup(text)
        .replace('{', '｛')
        .replaceAll("[\\p{Cc}&&[^\\n]]", " ");
  }

  private static Map<String, Object> block(String line, boolean title) {
    return Map.of(
        "type",
        "RichTextBlock",
        "spacing",
        "None",
        "inlines",
        List.of(
            title
                ? Map.of("type", "TextRun", "text", line, "weight", "Bolder")
                : Map.of("type", "TextRun", "text", line)));
  }

  private static Map<String, String> link(String title, String url) {
    return Map.of("type", "Action.OpenUrl", "title", title, "url", url);
  }

  /** Builds it from its entry in the configuration. */
  public static Channel from(ChannelEntry entry) {
    entry.allow("url direct_url");
    Endpoint direct =
        entry.has("direct_url")
            ? entry.at(entry.secrets().url(entry.keys().get("direct_url")))
            : null;
    return new MicrosoftTeams(
        direct == null || entry.has("url") ? entry.endpoint() : null, direct, entry.language());
  }
}
