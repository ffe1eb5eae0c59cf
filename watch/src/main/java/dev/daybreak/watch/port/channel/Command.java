package dev.daybreak.watch.port.channel;

import dev.daybreak.messages.Names;
import java.util.List;
import java.util.Optional;

/** What a person asks of Daybreak, whether by chat, a button, a link or the command line. */
public record Command(Verb verb, String argument) {

  /** Empty if the first word is no verb. An empty line asks for help. */
  public static Optional<Command> parse(String line) {
    String[] parts = line.replaceAll("(?U)\\s+", " ").strip().split(" ", 2);
    String word = parts[0].replaceFirst("^/", "");
    return (word.isEmpty() ? Optional.of(Verb.HELP) : Verb.named(word))
        .map(verb -> new Command(verb, parts.length > 1 ? parts[1] : ""));
  }

  public List<String> words() {
    return argument.isEmpty() ? List.of() : List.of(argument.split(" ", -1));
  }

  /** As it would be typed in English, which {@link #parse} reads back. */
  public String text() {
    return (Names.lower(verb) + " " + argument).strip();
  }
}
