package dev.daybreak.watch.command;

import static dev.daybreak.core.time.Times.HOUR;

import dev.daybreak.core.chat.Conversation;
import dev.daybreak.core.chat.Reply;
import dev.daybreak.core.outbox.DeliveryException;
import dev.daybreak.core.outbox.Traits;
import dev.daybreak.core.people.Person;
import dev.daybreak.core.store.CommandStore;
import dev.daybreak.core.store.StoreException;
import dev.daybreak.watch.outbox.Audience;
import dev.daybreak.watch.scan.Scanner;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * Commands from chat services and phones. Each is stored before the service is answered, and run
 * again if a crash or a failed commit comes before its end.
 */
public final class Inbox {
  private static final System.Logger LOG = System.getLogger("daybreak");

  /** Until then, another server may still be running it. */
  private static final long ABANDONED_AFTER = 10;

  /** A deadline's name may mean another occurrence by then. */
  private static final long OLDEST_WAIVER = HOUR;

  private final Scanner scanner;
  private final CommandStore store;
  private final BiFunction<Asker, String, Reply> commands;
  private final long startedAt;
  private final Set<CommandStore.Received> running = ConcurrentHashMap.newKeySet();

  Inbox(Scanner scanner, CommandStore store, BiFunction<Asker, String, Reply> commands) {
    this.scanner = scanner;
    this.store = store;
    this.commands = commands;
    startedAt = scanner.now();
  }

  /** Does nothing if the service has sent it before. */
  public void hear(String channel, Conversation.Heard heard, Executor later) {
    CommandStore.Received command =
        new CommandStore.Received(
            channel, heard.id(), heard.identity(), heard.words(), scanner.now());
    if (store.add(command)) {
      running.add(command);
      later.execute(
          () -> {
            try {
              answer(command, heard.replier());
            } finally {
              running.remove(command);
            }
          });
    }
  }

  private void answer(CommandStore.Received command, Conversation.Replier replier) {
    Person person = speaker(command);
    Reply reply;
    try {
      reply =
          person == null
              ? Reply.refusal(
                  "Daybreak does not know you. Ask for {0} to be added under people, as chat: {1}.",
                  "Daybreak 不认识你。请管理员把 {0} 加到 people 的 chat: {1} 下。",
                  command.identity(),
                  command.channel())
              : commands.apply(new Asker(person, command.channel()), command.words());
      store.done(command);
    } catch (StoreException e) {
      reply =
          Reply.refusal(
              "Daybreak cannot do that just now, as {0}. An answer to a page or a hold is kept, and tried again.",
              "暂时无法处理：{0}。对呼叫或审批的答复已保存，稍后会再次执行。", String.valueOf(e.getMessage()));
    }
    try {
      replier.reply(reply, person == null ? null : person.language());
    } catch (DeliveryException e) {
      LOG.log(
          System.Logger.Level.WARNING,
          "A reply through " + command.channel() + " did not arrive: " + e.getMessage());
    }
  }

  /**
   * Runs the abandoned commands that change something. Their way of replying is gone, but what they
   * do is announced. Each is harmless if it had been done after all.
   */
  public void finishAbandoned() {
    long now = scanner.now();
    for (CommandStore.Received command : store.undone()) {
      if (running.contains(command)
          || (command.at() >= startedAt && now - command.at() < ABANDONED_AFTER)) {
        continue;
      }
      Person person = speaker(command);
      String verb = Commands.verb(command.words());
      boolean wanted =
          verb.matches("ack|snooze|approve|reject|confirm")
              || (verb.matches("delivered|skip") && now - command.at() < OLDEST_WAIVER);
      try {
        if (person != null && wanted) {
          Reply reply =
              commands.apply(new Asker(person, command.channel(), command.at()), command.words());
          LOG.log(
              System.Logger.Level.INFO,
              "An interrupted command was finished: " + reply.text().en().replace('\n', ' '));
        }
      } catch (StoreException e) {
        throw e;
      } catch (RuntimeException e) {
        LOG.log(System.Logger.Level.ERROR, "A command fails, and is given up", e);
      }
      store.done(command);
    }
  }

  private @Nullable Person speaker(CommandStore.Received command) {
    Audience audience = scanner.orders().audience();
    Traits traits = audience.channels().get(command.channel());
    return traits == null || command.identity().isEmpty()
        ? null
        : audience.roster().people().values().stream()
            .filter(
                one ->
                    command
                        .identity()
                        .equalsIgnoreCase(
                            traits.rings() ? one.phone() : one.chat().get(command.channel())))
            .findFirst()
            .orElse(null);
  }
}
