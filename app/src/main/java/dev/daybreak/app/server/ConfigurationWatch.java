package dev.daybreak.app.server;

import dev.daybreak.app.config.ServerFile;
import dev.daybreak.core.BadInputException;
import dev.daybreak.core.text.Text;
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

/** Notices when the configuration file has changed. */
final class ConfigurationWatch {
  private static final System.Logger LOG = System.getLogger("daybreak");

  private final Path file;
  private final Supplier<ServerFile> reader;
  private List<Path> others = List.of();
  private String read = "";
  private String seen = "";
  private volatile String error = "";

  ConfigurationWatch(Path file, Supplier<ServerFile> reader) {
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
        .map(ConfigurationWatch::content)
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
   * Null unless there is a new and good one. It must be the same at two looks, since an editor may
   * be halfway through. The {@code prepare} may still refuse it.
   */
  @Nullable ServerFile changed(Consumer<ServerFile> prepare, Consumer<Text> complaints) {
    String before = seen;
    seen = content();
    if (seen.equals(read) || !seen.equals(before)) {
      return null;
    }
    try {
      ServerFile next = read();
      prepare.accept(next);
      error = "";
      LOG.log(System.Logger.Level.INFO, "The configuration was reloaded");
      return next;
    } catch (BadInputException e) {
      error = String.valueOf(e.getMessage());
      complaints.accept(
          Text.of(
              "The new configuration is refused, and the old one stays in force: {0}",
              "新配置有误，仍使用原配置：{0}", error));
      return null;
    }
  }

  /** Why the file as it stands is refused; empty if it is in force. */
  String error() {
    return error;
  }
}
