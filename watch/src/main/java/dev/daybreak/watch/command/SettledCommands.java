package dev.daybreak.watch.command;

import dev.daybreak.core.time.TimeText;
import dev.daybreak.messages.CommandPhrase;
import dev.daybreak.messages.CommonPhrase;
import dev.daybreak.messages.Text;
import dev.daybreak.watch.context.WatchContext;
import dev.daybreak.watch.hold.HoldService;
import dev.daybreak.watch.port.channel.Call;
import dev.daybreak.watch.port.channel.Command;
import dev.daybreak.watch.port.channel.StoredEvent;
import dev.daybreak.watch.port.channel.Verb;
import dev.daybreak.watch.port.store.Hold;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** Says what has become of the question that a link or a button would answer. */
public record SettledCommands(WatchContext watch) {
  private static final int MOST_EVENTS = 200;

  /** Who settled it and when, or how it ended; empty while it still needs an answer. */
  public Optional<Text> outcome(Command command) {
    if (command.verb() == Verb.APPROVE || command.verb() == Verb.REJECT) {
      HoldService holds = new HoldService(watch);
      return holds
          .find(command.argument())
          .filter(hold -> hold.stage() != Hold.HoldState.OPEN)
          .map(holds::outcome);
    }
    List<Call> calls =
        command.words().stream()
            .flatMap(
                name ->
                    watch.stores().calls().of(name.replaceFirst("/\\d+$", "")).stream()
                        .filter(call -> call.name().equals(name)))
            .toList();
    boolean waits =
        calls.stream().anyMatch(call -> call.open() && call.stage() != Call.CallState.ACKNOWLEDGED);
    return waits || calls.isEmpty()
        ? Optional.empty()
        : Optional.of(Text.lines(calls.stream().map(this::outcome).distinct().toList()));
  }

  private Text outcome(Call call) {
    List<StoredEvent> events = watch.stores().events().newest(call.incident(), MOST_EVENTS);
    List<Text> lines =
        new ArrayList<>(
            events.stream()
                .filter(one -> one.answers().contains(call.number()))
                .map(
                    one ->
                        CommonPhrase.LABEL_AND_VALUE.text(
                            TimeText.at(watch.settings().clock(), one.event().at(), watch.now()),
                            one.event().words()))
                .toList());
    Collections.reverse(lines);
    boolean replaced =
        watch.stores().calls().of(call.incident()).stream()
            .anyMatch(other -> other.route() == call.route() && other.number() > call.number());
    if (replaced || lines.isEmpty()) {
      lines.add(CommandPhrase.PAGE_IS_OVER.text());
    }
    return Text.lines(lines);
  }
}
