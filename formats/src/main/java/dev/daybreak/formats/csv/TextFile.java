package dev.daybreak.formats.csv;

import dev.daybreak.core.input.BadInputException;
import dev.daybreak.messages.FormatPhrase;
import dev.daybreak.messages.Text;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import org.yaml.snakeyaml.reader.UnicodeReader;

/** Opens the text files that users give us. */
public final class TextFile {
  private TextFile() {}

  /** UTF-8, or the Unicode encoding that a byte-order mark names. */
  public static BufferedReader open(Path file) throws IOException {
    return new BufferedReader(new UnicodeReader(Files.newInputStream(file)), 1 << 16);
  }

  public static BufferedReader open(Path file, Charset encoding) throws IOException {
    return encoding.equals(StandardCharsets.UTF_8)
        ? open(file)
        : Files.newBufferedReader(file, encoding);
  }

  public static Charset encodingNamed(String name) {
    try {
      return Charset.forName(name);
    } catch (IllegalArgumentException e) {
      throw new BadInputException(FormatPhrase.UNKNOWN_ENCODING.text(Text.quote(name)));
    }
  }

  /** What to tell the user about a file that could not be read. */
  public static BadInputException unreadable(Path file, IOException cause) {
    Text problem;
    if (cause instanceof NoSuchFileException) {
      problem =
          FormatPhrase.NO_SUCH_FILE.text(
              file.toString().matches("(.*[/\\\\])?(runs.csv|edges.csv|daybreak.yaml)")
                  ? FormatPhrase.HISTORY_FOLDER_HINT.text()
                  : "");
    } else if (cause instanceof CharacterCodingException) {
      problem = FormatPhrase.FILE_NOT_UTF8.text();
    } else if (cause instanceof AccessDeniedException) {
      problem = FormatPhrase.FILE_FORBIDDEN.text();
    } else {
      problem = FormatPhrase.FILE_UNREADABLE.text(cause.getMessage());
    }
    return new BadInputException(problem).at(file.toString());
  }
}
