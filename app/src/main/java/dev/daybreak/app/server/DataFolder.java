package dev.daybreak.app.server;

import dev.daybreak.app.config.StorageSettings;
import dev.daybreak.core.input.BadInputException;
import dev.daybreak.formats.text.ScheduleParser;
import dev.daybreak.messages.StorePhrase;
import dev.daybreak.metrics.Metrics;
import dev.daybreak.metrics.PhoenixSampleStorage;
import dev.daybreak.metrics.SampleStorage;
import dev.daybreak.metrics.SqlSampleStorage;
import dev.daybreak.store.Database;
import dev.daybreak.store.SqlStores;
import dev.daybreak.watch.port.store.Stores;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.SecureRandom;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** A server's folder, and the stores that are in it or that the configuration names. */
public final class DataFolder implements AutoCloseable {

  static final String DATABASE = "daybreak.db";

  /** Samples have their own file, so that a flood of them cannot delay a page. */
  static final String SAMPLES = "metrics.db";

  /**
   * A marker file that says the data is in PostgreSQL. It stops a command that was not given that
   * configuration from starting an empty store.
   */
  static final String ELSEWHERE = "in-postgresql";

  public final Stores stores;
  final Database database;
  final Database samples;
  private final Path folder;
  private final @Nullable FileChannel lock;

  DataFolder(Path folder, StorageSettings storage, @Nullable FileChannel lock) {
    this.folder = folder;
    this.lock = lock;
    boolean shared = !storage.database().isEmpty();
    if (!shared && Files.exists(folder.resolve(ELSEWHERE))) {
      throw new BadInputException(StorePhrase.DATA_IS_IN_POSTGRESQL.text()).at(folder.toString());
    }
    if (!shared && FolderBackup.isUnfinished(folder)) {
      throw new BadInputException(StorePhrase.BACKUP_UNFINISHED.text()).at(folder.toString());
    }
    database =
        shared
            ? Database.postgres(storage.database(), Database.RUNS, 3)
            : Database.sqlite(folder.resolve(DATABASE), Database.RUNS);
    try {
      // Allow a longer idle time with Phoenix, because a transaction stays idle while Phoenix
      // works.
      samples =
          shared
              ? Database.postgres(
                  storage.database(), Metrics.SCHEMA, storage.phoenixUrl().isEmpty() ? 60 : 900)
              : Database.sqlite(folder.resolve(SAMPLES), Metrics.SCHEMA);
    } catch (RuntimeException e) {
      database.close();
      throw e;
    }
    stores = new SqlStores(database, new ScheduleParser()::parse);
  }

  /** Creates it if need be. Only one process at a time may own a folder, or both would page. */
  public static DataFolder openLocked(Path folder, StorageSettings storage) {
    if (!storage.database().isEmpty() && Files.exists(folder.resolve(DATABASE))) {
      throw new BadInputException(StorePhrase.DATA_NOT_YET_IN_POSTGRESQL.text())
          .at(folder.toString());
    }
    FileChannel lock = lock(folder);
    try {
      DataFolder data = new DataFolder(folder, storage, lock);
      if (data.database.shared()) {
        Files.write(folder.resolve(ELSEWHERE), new byte[0]);
      }
      return data;
    } catch (IOException e) {
      release(lock);
      throw unwritable(folder);
    } catch (RuntimeException e) {
      release(lock);
      throw e;
    }
  }

  static FileChannel lock(Path folder) {
    try {
      Files.createDirectories(folder, ownerOnly("rwx------"));
      FileChannel lock =
          FileChannel.open(
              folder.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
      try {
        if (lock.tryLock() == null) {
          throw new BadInputException(StorePhrase.FOLDER_IN_USE.text()).at(folder.toString());
        }
        return lock;
      } catch (RuntimeException e) {
        lock.close();
        throw e;
      }
    } catch (IOException e) {
      throw unwritable(folder);
    }
  }

  private static void release(@Nullable FileChannel lock) {
    try {
      if (lock != null) {
        lock.close();
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Opens the folder without locking it, so that a server may be running on it. */
  public static DataFolder openUnlocked(Path folder, StorageSettings storage) {
    if (storage.database().isEmpty()
        && !Files.isRegularFile(folder.resolve(DATABASE))
        && !Files.exists(folder.resolve(ELSEWHERE))) {
      throw new BadInputException(StorePhrase.NOT_A_DATA_FOLDER.text(DATABASE))
          .at(folder.toString());
    }
    return new DataFolder(folder, storage, null);
  }

  static BadInputException unwritable(Path folder) {
    return new BadInputException(StorePhrase.FOLDER_UNWRITABLE.text()).at(folder.toString());
  }

  static FileAttribute<?>[] ownerOnly(String permissions) {
    return FileSystems.getDefault().supportedFileAttributeViews().contains("posix")
        ? new FileAttribute<?>[] {
          PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString(permissions))
        }
        : new FileAttribute<?>[0];
  }

  static SampleStorage sampleStorage(StorageSettings storage) {
    storage.phoenixJars().stream()
        .filter(jar -> !Files.exists(jar))
        .findFirst()
        .ifPresent(
            jar -> {
              throw new BadInputException(StorePhrase.NO_SUCH_JAR.text()).at(jar.toString());
            });
    return storage.phoenixUrl().isEmpty()
        ? new SqlSampleStorage()
        : new PhoenixSampleStorage(storage.phoenixUrl(), storage.phoenixJars());
  }

  /** The first token, which is made when first asked for. */
  String token() {
    Path file = folder.resolve("token");
    try {
      if (!Files.exists(file) || Files.readString(file).isBlank()) {
        byte[] random = new byte[24];
        new SecureRandom().nextBytes(random);
        Files.deleteIfExists(file);
        Files.writeString(
            Files.createFile(file, ownerOnly("rw-------")),
            HexFormat.of().formatHex(random) + "\n");
      }
      return Files.readString(file).strip();
    } catch (IOException e) {
      throw unwritable(folder);
    }
  }

  @Override
  public void close() {
    database.close();
    samples.close();
    release(lock);
  }
}
