package dev.daybreak.app.server;

import dev.daybreak.app.config.StorageSettings;
import dev.daybreak.core.input.BadInputException;
import dev.daybreak.messages.StorePhrase;
import dev.daybreak.messages.Text;
import dev.daybreak.metrics.SampleStorage;
import dev.daybreak.metrics.SampleStorageMove;
import dev.daybreak.store.DatabaseCopy;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Moves a data folder to where a configuration says that its data is. Each step is done whole or
 * not at all.
 */
public record DataMigration(Path folder, StorageSettings storage, Consumer<Text> progress) {
  /**
   * Says which database a copy was begun into, so that it may be made again while no server has
   * used it.
   */
  private static final String BEGUN = "migration-begun";

  private static final String WORKING_COPY = "migration-copy";

  public void run() {
    boolean toPostgres =
        !storage.database().isEmpty() && Files.exists(folder.resolve(DataFolder.DATABASE));
    if (!toPostgres && storage.phoenixUrl().isEmpty()) {
      throw new BadInputException(
              Files.exists(folder.resolve(DataFolder.ELSEWHERE))
                  ? StorePhrase.ALREADY_MIGRATED.text()
                  : StorePhrase.NOTHING_TO_MOVE.text(DataFolder.DATABASE))
          .at(folder.toString());
    }
    SampleStorage sampleStorage = DataFolder.sampleStorage(storage);
    if (toPostgres) {
      toPostgres();
    }
    if (!storage.phoenixUrl().isEmpty()) {
      try (DataFolder data = DataFolder.openLocked(folder, storage)) {
        progress.accept(
            StorePhrase.MOVED_TO_PHOENIX.text(SampleStorageMove.move(data.samples, sampleStorage)));
      }
    }
  }

  private void toPostgres() {
    FileChannel lock = DataFolder.lock(folder);
    try (lock) {
      if (!Files.exists(folder.resolve(DataFolder.ELSEWHERE))) {
        copyToPostgres();
        Files.write(folder.resolve(DataFolder.ELSEWHERE), new byte[0]);
      }
      // A file's log goes with it, since it may hold the newest commits.
      for (String name : List.of(DataFolder.SAMPLES, DataFolder.DATABASE)) {
        for (String suffix : List.of("-wal", "-shm", "")) {
          if (Files.exists(folder.resolve(name + suffix))) {
            Files.move(
                folder.resolve(name + suffix),
                folder.resolve(name + ".migrated" + suffix),
                StandardCopyOption.ATOMIC_MOVE);
          }
        }
      }
      Files.deleteIfExists(folder.resolve(BEGUN));
    } catch (IOException e) {
      throw DataFolder.unwritable(folder);
    }
  }

  /** It reads a copy, because opening the folder itself would upgrade it. */
  private void copyToPostgres() throws IOException {
    Path copy = folder.resolve(WORKING_COPY);
    delete(copy);
    FolderBackup.copy(folder, copy);
    try (DataFolder from = new DataFolder(copy, StorageSettings.FOLDER, null);
        DataFolder to = new DataFolder(folder, storage, null)) {
      Path begun = folder.resolve(BEGUN);
      String target = Integer.toHexString(storage.database().hashCode());
      boolean ownCopy =
          Files.exists(begun)
              && Files.readString(begun).equals(target)
              && to.stores.pagingState().decidedAt() <= from.stores.pagingState().decidedAt();
      if (to.stores.settings().load().isPresent() && !ownCopy) {
        throw new BadInputException(StorePhrase.DATABASE_NOT_EMPTY.text()).at("database");
      }
      Files.writeString(begun, target);
      // The runs go last, since they are what marks the database as in use.
      long rows =
          DatabaseCopy.all(from.samples, to.samples) + DatabaseCopy.all(from.database, to.database);
      progress.accept(StorePhrase.MOVED_ROWS.text(String.format(Locale.ROOT, "%,d", rows)));
    } finally {
      delete(copy);
    }
  }

  private static void delete(Path copy) throws IOException {
    if (Files.exists(copy)) {
      try (Stream<Path> files = Files.list(copy)) {
        for (Path file : files.toList()) {
          Files.delete(file);
        }
      }
      Files.delete(copy);
    }
  }
}
