package dev.daybreak.store;

import static java.util.Objects.requireNonNullElse;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import dev.daybreak.messages.StorePhrase;
import dev.daybreak.watch.port.store.StoreException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javax.sql.DataSource;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.HandleCallback;
import org.jdbi.v3.core.HandleConsumer;
import org.jdbi.v3.core.Jdbi;
import org.jdbi.v3.core.JdbiException;
import org.jdbi.v3.core.argument.AbstractArgumentFactory;
import org.jdbi.v3.core.argument.Argument;
import org.jdbi.v3.core.config.ConfigRegistry;
import org.jdbi.v3.core.statement.PreparedBatch;
import org.jspecify.annotations.Nullable;

/**
 * A database at the newest schema. Reads run in parallel, and a write is on disk when it returns.
 * In SQL, KEY(name) is the indexed form of a name: its MD5 in PostgreSQL, and the name itself in
 * SQLite.
 */
public final class Database implements AutoCloseable {
  /** Turns the current row into a value. */
  interface RowReader<T> {
    T read(ResultSet row) throws SQLException;
  }

  /**
   * The location of the migrations for the main database, which holds everything but metric
   * samples.
   */
  public static final String RUNS = "store";

  private static final int CONNECTIONS = 8;
  private static final long CONNECT_MILLIS = 3000;

  private final HikariDataSource pool;
  private final Jdbi jdbi;
  private final boolean shared;
  private final @Nullable Path file;
  private final Optional<Object> identity;
  // Opening SQLite's write-ahead log needs disk space. This connection keeps it open, so that reads
  // still work when the disk is full.
  private final @Nullable Handle keepAliveConnection;
  // The lock is fair, so that a page's commit waits for one batch of runs and not for many.
  private final ReentrantLock writing = new ReentrantLock(true);
  private volatile Consumer<Handle> fence = handle -> {};

  /**
   * Creates the file if it is missing. The {@code schema} is the module whose migrations it has.
   */
  public static Database sqlite(Path file, String schema) {
    return new Database(Connections.sqlite(file, schema), file);
  }

  /**
   * Another server may end a transaction that blocks it and has been idle for {@code patience}
   * seconds.
   */
  public static Database postgres(String url, String schema, int patience) {
    return new Database(Connections.postgres(url, schema, patience), null);
  }

  private Database(DataSource source, @Nullable Path file) {
    this.file = file;
    shared = file == null;
    identity = identity();
    HikariConfig hikari = new HikariConfig();
    hikari.setDataSource(source);
    hikari.setMaximumPoolSize(CONNECTIONS);
    hikari.setMinimumIdle(1);
    if (shared) {
      hikari.setConnectionTimeout(CONNECT_MILLIS);
      hikari.setValidationTimeout(CONNECT_MILLIS / 3);
    }
    keepAliveConnection = shared ? null : Jdbi.open(source);
    Optional.ofNullable(keepAliveConnection)
        .ifPresent(
            handle -> handle.select("SELECT count(*) FROM sqlite_master").mapTo(int.class).one());
    pool = new HikariDataSource(hikari);
    jdbi =
        Jdbi.create(pool)
            .setTemplateEngine((sql, context) -> expandKeyMacro(sql))
            .registerArgument(new StorableText());
  }

  private static final class StorableText extends AbstractArgumentFactory<String> {
    StorableText() {
      super(Types.VARCHAR);
    }

    @Override
    protected Argument build(String text, ConfigRegistry config) {
      return (position, statement, context) -> statement.setString(position, storable(text));
    }
  }

  /** PostgreSQL's text cannot hold a NUL. */
  static String storable(String text) {
    return text.replace('\0', '\ufffd');
  }

  String expandKeyMacro(String sql) {
    return sql.replace("KEY(", shared ? "md5(" : "(");
  }

  /** Whether several servers can use it at once. */
  public boolean shared() {
    return shared;
  }

  /** PostgreSQL streams a long result only within a transaction. */
  public <T> T read(HandleCallback<T, RuntimeException> query) {
    return explained(() -> shared ? jdbi.inTransaction(query) : jdbi.withHandle(query));
  }

  /** Runs one statement, and returns how many rows it changed. */
  int execute(String sql, @Nullable Object... values) {
    return change(handle -> handle.execute(sql, values));
  }

  <T> List<T> list(RowReader<T> reader, String sql, Object... values) {
    return read(
        handle -> handle.select(sql, values).map((row, context) -> reader.read(row)).list());
  }

  <T> Optional<T> first(RowReader<T> reader, String sql, Object... values) {
    return list(reader, sql, values).stream().findFirst();
  }

  <T> void batch(String sql, List<T> items, BiConsumer<PreparedBatch, T> adder) {
    if (!items.isEmpty()) {
      write(handle -> Batches.run(handle, sql, items, adder));
    }
  }

  public void write(HandleConsumer<RuntimeException> statements) {
    change(statements.asCallback());
  }

  /**
   * Runs a write transaction and returns its result. Any other reads and writes that this thread
   * makes meanwhile join the transaction.
   */
  public <T> T change(HandleCallback<T, RuntimeException> statements) {
    if (shared) {
      return explained(
          () ->
              jdbi.inTransaction(
                  handle -> {
                    fence.accept(handle);
                    return statements.withHandle(handle);
                  }));
    }
    writing.lock();
    try {
      // The second check is for a deletion during the write, which then must not be confirmed.
      checkPresent();
      T result = explained(() -> jdbi.inTransaction(statements));
      checkPresent();
      return result;
    } finally {
      writing.unlock();
    }
  }

  /**
   * Fails if the SQLite file has been deleted or replaced. SQLite would keep writing to the old
   * file, and those writes would be lost.
   */
  public void checkPresent() {
    if (!identity().equals(identity)) {
      throw new StoreException(StorePhrase.FOLDER_GONE.text(), null);
    }
  }

  private Optional<Object> identity() {
    try {
      return file == null
          ? Optional.empty()
          : Optional.of(
              requireNonNullElse(
                  Files.readAttributes(file, BasicFileAttributes.class).fileKey(), file));
    } catch (IOException e) {
      return Optional.empty();
    }
  }

  /** Sets the check that runs at the start of each write to a shared database. */
  void fence(Consumer<Handle> check) {
    fence = check;
  }

  /**
   * Runs work while no other server runs work under the same name. The caller must synchronize this
   * server's own threads.
   */
  void exclusively(String name, Runnable work) {
    if (!shared) {
      work.run();
      return;
    }
    write(
        handle -> {
          handle
              .select("SELECT pg_advisory_xact_lock(hashtext('daybreak'), hashtext(?))", name)
              .mapTo(String.class)
              .list();
          work.run();
        });
  }

  private <T> T explained(Supplier<T> work) {
    try {
      return work.get();
    } catch (JdbiException | IllegalStateException e) {
      SQLException cause = Connections.cause(e);
      if (cause == null) {
        throw e;
      }
      // After a full disk, SQLite has ended the transaction without its driver knowing, so discard
      // the connections.
      pool.getHikariPoolMXBean().softEvictConnections();
      throw new StoreException(Connections.explain(cause), e);
    }
  }

  @Override
  public void close() {
    pool.close();
    Optional.ofNullable(keepAliveConnection).ifPresent(Handle::close);
  }
}
