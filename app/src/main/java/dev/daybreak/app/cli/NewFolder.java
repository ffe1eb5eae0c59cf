package dev.daybreak.app.cli;

import dev.daybreak.core.input.BadInputException;
import dev.daybreak.messages.CliPhrase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A folder that a command fills. It must be new or empty, so that nothing is overwritten. */
final class NewFolder {
  /** Writes the files. */
  interface Filler {
    void fill() throws IOException;
  }

  private NewFolder() {}

  static void check(Path folder) {
    String[] files = folder.toFile().list();
    if (Files.exists(folder) && (files == null || files.length > 0)) {
      throw new BadInputException(CliPhrase.NOT_EMPTY_FOLDER.text()).at(folder.toString());
    }
  }

  static void fill(Path folder, Filler filler) {
    check(folder);
    write(folder, filler);
  }

  static void write(Path folder, Filler filler) {
    try {
      Files.createDirectories(folder);
      filler.fill();
    } catch (IOException e) {
      throw new BadInputException(CliPhrase.FOLDER_CANNOT_WRITTEN.text()).at(folder.toString());
    }
  }
}
