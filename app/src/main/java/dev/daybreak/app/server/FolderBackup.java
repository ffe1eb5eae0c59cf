package dev.daybreak.app.server;

import dev.daybreak.core.input.BadInputException;
import dev.daybreak.messages.StorePhrase;
import dev.daybreak.store.DatabaseCopy;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;

/** Copies a data folder's databases, but not its token. The source is only read. */
public final class FolderBackup {
  private static final String PARTIAL = "partial";

  private FolderBackup() {}

  /** Whether a folder holds the beginning of a backup. The runs' file comes last. */
  public static boolean isUnfinished(Path folder) {
    return folder.resolve(DataFolder.DATABASE).toFile().length() == 0
        && !Files.exists(folder.resolve(DataFolder.ELSEWHERE))
        && (Files.exists(folder.resolve(PARTIAL))
            || Files.exists(folder.resolve(DataFolder.SAMPLES)));
  }

  public static void checkSource(Path data) {
    if (Files.exists(data.resolve(DataFolder.ELSEWHERE))) {
      throw new BadInputException(StorePhrase.DATA_IS_IN_POSTGRESQL.text()).at(data.toString());
    }
    if (!Files.isRegularFile(data.resolve(DataFolder.DATABASE))) {
      throw new BadInputException(StorePhrase.NOT_A_DATA_FOLDER.text(DataFolder.DATABASE))
          .at(data.toString());
    }
  }

  /** The target is empty, or holds an unfinished backup. */
  public static void copy(Path data, Path target) throws IOException {
    Files.createDirectories(target);
    Path partial = target.resolve(PARTIAL);
    for (String name : List.of(DataFolder.SAMPLES, DataFolder.DATABASE)) {
      if (Files.exists(data.resolve(name))) {
        Files.deleteIfExists(target.resolve(PARTIAL + "-journal"));
        Files.deleteIfExists(partial);
        DatabaseCopy.file(
            data.resolve(name), Files.createFile(partial, DataFolder.ownerOnly("rw-------")));
        Files.move(partial, target.resolve(name), StandardCopyOption.ATOMIC_MOVE);
      }
    }
  }
}
