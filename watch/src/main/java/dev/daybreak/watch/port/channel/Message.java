package dev.daybreak.watch.port.channel;

import static java.util.Objects.requireNonNullElse;

import dev.daybreak.core.paging.Event;
import dev.daybreak.messages.EventPhrase;
import dev.daybreak.messages.Language;
import dev.daybreak.messages.Text;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a channel sends at once.
 *
 * @param events one, or those of a digest with the most urgent first
 * @param to a person's address on the channel; empty for its group
 * @param language null for the channel's own
 * @param runbook its address, or empty
 */
public record Message(
    List<StoredEvent> events,
    String to,
    @Nullable Language language,
    List<Button> buttons,
    String runbook) {
  private static final int MOST_QUOTED = 10;

  public Message(
      List<StoredEvent> events, String to, @Nullable Language language, List<Button> buttons) {
    this(events, to, language, buttons, "");
  }

  public Event first() {
    return events.get(0).event();
  }

  /** In the recipient's language. */
  public MessageText text(Language otherwise) {
    return text(otherwise, first().error());
  }

  /** The same without the error's lines, which are no use when they are read out. */
  public MessageText speech(Language otherwise) {
    return text(otherwise, Text.EMPTY);
  }

  private MessageText text(Language otherwise, Text error) {
    Language used = requireNonNullElse(language, otherwise);
    Event first = first();
    Text title =
        events.size() == 1
            ? title(first)
            : EventPhrase.TITLE_AND_MORE.text(title(first), events.size() - 1);
    Text body =
        Text.lines(
            Text.atMost(MOST_QUOTED, events.stream().map(one -> one.event().words()).toList()));
    Text footer =
        Text.lines(
            List.of(
                first.owner().isEmpty() ? Text.EMPTY : EventPhrase.OWNER.text(first.owner()),
                first.url().isEmpty() ? Text.EMPTY : EventPhrase.LOG.text(first.url()),
                runbook.isEmpty() ? Text.EMPTY : EventPhrase.RUNBOOK.text(runbook)));
    return new MessageText(
        title.in(used), Text.lines(List.of(body, error)).in(used), footer.in(used), used);
  }

  private static Text title(Event event) {
    return EventPhrase.TITLE.text(event.type().words(), event.incident());
  }
}
