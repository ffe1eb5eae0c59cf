package dev.daybreak.app.cli;

import dev.daybreak.app.print.Terminal;
import dev.daybreak.messages.Language;
import java.util.Map;
import java.util.stream.Stream;
import picocli.CommandLine.Model.CommandSpec;

/** Gives a command its two outputs, in the language of the user's locale. */
final class Terminals {
  private Terminals() {}

  static Terminal out(CommandSpec spec) {
    return new Terminal(spec.commandLine().getOut(), language(spec));
  }

  static Terminal err(CommandSpec spec) {
    return new Terminal(spec.commandLine().getErr(), language(spec));
  }

  private static Language language(CommandSpec spec) {
    return ((Daybreak) spec.root().userObject()).language;
  }

  /** The first of these variables that is set decides, as it does for other programs. */
  static Language language(Map<String, String> environment) {
    return Stream.of("LC_ALL", "LC_MESSAGES", "LANG")
        .map(name -> environment.getOrDefault(name, ""))
        .filter(locale -> !locale.isEmpty())
        .findFirst()
        .flatMap(Language::find)
        .orElse(Language.ENGLISH);
  }
}
