package dev.daybreak.sources.files;

import dev.daybreak.core.BadInputException;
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
      throw new BadInputException(
          "unknown encoding "
              + BadInputException.quote(name)
              + "; use a name such as UTF-8, GBK or windows-1252");
    }
  }

  /** What to tell the user about a file that could not be read. */
  public static BadInputException unreadable(Path file, IOException cause) {
    String problem;
    if (cause instanceof NoSuchFileException) {
      problem =
          "there is no such file"
              + (file.toString().matches("(.*[/\\\\])?(runs.csv|edges.csv|daybreak.yaml)")
                  ? "; a history folder holds daybreak.yaml, runs.csv and edges.csv"
                  : "");
    } else if (cause instanceof CharacterCodingException) {
      problem = "the file is not UTF-8 text; save it again as UTF-8 ";
    } else if (cause instanceof AccessDeniedException) {
      problem = "the file may not be read; check its permissions";
    } else {
      problem = "the file cannot be read: " + cause.getMessage();
    }
    return new BadInputException(problem).at(file.toString());
  }
}
