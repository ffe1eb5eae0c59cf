package dev.daybreak.app.server;

import dev.daybreak.app.config.StorageSettings;
import dev.daybreak.core.input.BadInputException;
import dev.daybreak.messages.StorePhrase;
import dev.daybreak.messages.Text;
import dev.daybreak.metrics.SampleStorage;
import dev.daybreak.metrics.SampleStorageMove;
import dev.daybreak.store.DatabaseCopy;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;

/**
 * Moves a data folder to where a configuration says that its data is. Each step is done whole or
 * not at all.
 */
public record DataMigration(Path folder, StorageSettings storage, Consumer<Text> progress) {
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
    try (DataFolder from = DataFolder.openLocked(folder, StorageSettings.FOLDER);
        DataFolder to = new DataFolder(folder, storage, null)) {
      if (to.stores.settings().load().isPresent()) {
        throw new BadInputException(StorePhrase.DATABASE_NOT_EMPTY.text()).at("database");
      }
      // The runs go last, since they are what marks the database as in use.
      long rows =
          DatabaseCopy.all(from.samples, to.samples) + DatabaseCopy.all(from.database, to.database);
      progress.accept(StorePhrase.MOVED_ROWS.text(String.format(Locale.ROOT, "%,d", rows)));
    }
    try {
      Files.write(folder.resolve(DataFolder.ELSEWHERE), new byte[0]);
      for (String name : List.of(DataFolder.SAMPLES, DataFolder.DATABASE)) {
        Files.move(folder.resolve(name), folder.resolve(name + ".migrated"));
      }
    } catch (IOException e) {
      throw DataFolder.unwritable(folder);
    }
  }
}
