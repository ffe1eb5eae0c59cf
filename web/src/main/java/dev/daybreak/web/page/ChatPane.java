package dev.daybreak.web.page;

import dev.daybreak.messages.Text;
import dev.daybreak.watch.port.channel.Button;
import dev.daybreak.watch.port.channel.Channel;
import dev.daybreak.watch.port.channel.ChannelCapabilities;
import dev.daybreak.watch.port.channel.CommandReply;
import dev.daybreak.watch.port.channel.Message;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.ConcurrentLinkedDeque;

/** A chat room on the demo's first page. It is a channel like any other. */
public final class ChatPane implements Channel {
  private static final int MOST_KEPT = 60;

  /** It is {@code own} if the user typed it. */
  public record ChatLine(boolean own, Text title, Text words, List<Button> buttons) {}

  private final Deque<ChatLine> newestFirst = new ConcurrentLinkedDeque<>();

  @Override
  public ChannelCapabilities capabilities() {
    return ChannelCapabilities.chat(true, ChannelCapabilities.Direct.NOT_AT_ALL);
  }

  @Override
  public void send(Message message) {
    add(
        new ChatLine(
            false,
            Text.computed(language -> message.text(language).title()),
            Text.computed(language -> message.text(language).body()),
            message.buttons()));
  }

  void answer(String command, CommandReply reply) {
    add(new ChatLine(true, Text.EMPTY, Text.plain(command), List.of()));
    add(new ChatLine(false, Text.EMPTY, reply.text(), reply.buttons()));
  }

  private void add(ChatLine line) {
    newestFirst.addFirst(line);
    if (newestFirst.size() > MOST_KEPT) {
      newestFirst.pollLast();
    }
  }

  public List<ChatLine> newestFirst() {
    return List.copyOf(newestFirst);
  }
}
