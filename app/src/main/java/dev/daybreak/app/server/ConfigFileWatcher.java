package dev.daybreak.app.server;

import dev.daybreak.app.config.ServerFile;
import dev.daybreak.core.input.BadInputException;
import dev.daybreak.messages.ConfigPhrase;
import dev.daybreak.messages.Text;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Notices when the configuration file has changed. */
final class ConfigFileWatcher {
  private static final Logger LOG = LoggerFactory.getLogger("daybreak");

  private final Path file;
  private final Supplier<ServerFile> reader;
  private List<Path> others = List.of();
  private String read = "";
  private String seen = "";
  private volatile Text error = Text.EMPTY;

  ConfigFileWatcher(Path file, Supplier<ServerFile> reader) {
    this.file = file;
    this.reader = reader;
  }

  ServerFile read() {
    read = content();
    ServerFile next = reader.get();
    if (!others.equals(next.folderKeys.calendarFiles())) {
      others = next.folderKeys.calendarFiles();
      read = content();
    }
    return next;
  }

  private String content() {
    return Stream.concat(Stream.of(file), others.stream())
        .map(ConfigFileWatcher::content)
        .collect(Collectors.joining("\n"));
  }

  private static String content(Path one) {
    try {
      return Files.readString(one, StandardCharsets.ISO_8859_1);
    } catch (IOException e) {
      return "";
    }
  }

  /**
   * Returns the configuration if it has changed and is valid, otherwise null. The content must be
   * the same in two checks in a row, since an editor may be halfway through saving. {@code prepare}
   * may still refuse it.
   */
  @Nullable ServerFile changed(Consumer<ServerFile> prepare, Consumer<Text> onError) {
    String before = seen;
    seen = content();
    if (seen.equals(read) || !seen.equals(before)) {
      return null;
    }
    try {
      ServerFile next = read();
      prepare.accept(next);
      error = Text.EMPTY;
      LOG.info("The configuration was reloaded");
      return next;
    } catch (BadInputException e) {
      error = e.text();
      onError.accept(ConfigPhrase.CONFIGURATION_REFUSED.text(error));
      return null;
    }
  }

  /** Why the file as it stands is refused; empty if it is in force. */
  Text error() {
    return error;
  }
}
