package dev.daybreak.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.daybreak.core.input.BadInputException;
import dev.daybreak.messages.StorePhrase;
import dev.daybreak.messages.Text;
import dev.daybreak.watch.port.store.StoreException;
import java.net.URLDecoder;
import java.nio.file.Path;
import java.sql.SQLException;
import java.sql.SQLTransientConnectionException;
import java.util.Arrays;
import java.util.Objects;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.flywaydb.core.Flyway;
import org.flywaydb.core.api.FlywayException;
import org.flywaydb.core.api.MigrationInfoService;
import org.flywaydb.core.api.configuration.FluentConfiguration;
import org.flywaydb.core.api.migration.JavaMigration;
import org.jspecify.annotations.Nullable;
import org.postgresql.ds.PGSimpleDataSource;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteDataSource;

/**
 * Connects to a database, migrates it to the newest schema, and explains its failures in plain
 * words.
 */
final class Connections {
  static final int BUSY_MILLIS = 30_000;

  private Connections() {}

  static DataSource sqlite(Path file, String schema) {
    SQLiteConfig sqlite = new SQLiteConfig();
    sqlite.setJournalMode(SQLiteConfig.JournalMode.WAL);
    sqlite.setSynchronous(SQLiteConfig.SynchronousMode.FULL);
    sqlite.setBusyTimeout(BUSY_MILLIS);
    sqlite.setCacheSize(-16_000);
    sqlite.enforceForeignKeys(true);
    sqlite.setJournalSizeLimit(64 << 20);
    sqlite.setGetGeneratedKeys(false);
    SQLiteDataSource source = new SQLiteDataSource(sqlite);
    source.setUrl("jdbc:sqlite:" + file.toAbsolutePath().toUri());
    migrate(flyway(schema).dataSource(source), schema + "/sqlite", file.toString());
    return source;
  }

  /** The URL may be in libpq or JDBC form. No error quotes it, since it may hold a password. */
  static DataSource postgres(String url, String schema, int patience) {
    Matcher parts =
        Pattern.compile("(?:jdbc:)?postgres(?:ql)?://(?:([^:@/]*)(?::([^@]*))?@)?([^/@]+)(/.*)?")
            .matcher(url.strip());
    PGSimpleDataSource source = new PGSimpleDataSource();
    source.setConnectTimeout(3);
    source.setLoginTimeout(10);
    source.setSocketTimeout(Math.max(30, 10 * patience));
    source.setTcpKeepAlive(true);
    source.setDefaultRowFetchSize(10_000);
    source.setLogServerErrorDetail(false);
    try {
      if (!parts.matches()) {
        throw new IllegalArgumentException();
      }
      source.setUrl(
          "jdbc:postgresql://" + parts.group(3) + requireNonNullElse(parts.group(4), "/"));
      Optional.ofNullable(parts.group(1)).map(Connections::decoded).ifPresent(source::setUser);
      Optional.ofNullable(parts.group(2)).map(Connections::decoded).ifPresent(source::setPassword);
    } catch (IllegalArgumentException e) {
      throw new BadInputException(StorePhrase.BAD_DATABASE_URL.text()).at("database");
    }
    String own = schema.equals(Database.RUNS) ? "daybreak" : "daybreak_" + schema;
    source.setCurrentSchema(own);
    source.setApplicationName("daybreak " + patience);
    migrate(flyway(schema).dataSource(source).schemas(own), schema + "/postgresql", "database");
    return source;
  }

  /** A migration that needs Java is a service in its module's package. */
  private static FluentConfiguration flyway(String schema) {
    return Flyway.configure()
        .javaMigrations(
            ServiceLoader.load(JavaMigration.class).stream()
                .filter(one -> one.type().getPackageName().equals("dev.daybreak." + schema))
                .map(ServiceLoader.Provider::get)
                .toArray(JavaMigration[]::new));
  }

  private static String decoded(String text) {
    return URLDecoder.decode(text.replace("+", "%2B"), UTF_8);
  }

  private static void migrate(FluentConfiguration configuration, String migrations, String place) {
    try {
      Flyway flyway =
          configuration
              .locations("classpath:dev/daybreak/" + migrations)
              .failOnMissingLocations(true)
              .load();
      MigrationInfoService info = flyway.info();
      // Flyway ignores migrations that a newer release has applied, so check for them here.
      if (Arrays.stream(info.applied())
          .anyMatch(
              migration -> migration.getVersion() != null && !migration.getState().isResolved())) {
        throw new BadInputException(StorePhrase.WRITTEN_BY_NEWER_RELEASE.text()).at(place);
      }
      if (info.pending().length > 0) {
        flyway.migrate();
      }
    } catch (FlywayException e) {
      SQLException cause = cause(e);
      if (cause != null && isAway(cause)) {
        throw new StoreException(explain(cause), e);
      }
      throw new BadInputException(
              StorePhrase.NOT_OUR_DATABASE.text(cause != null ? explain(cause) : firstLine(e)))
          .at(place);
    }
  }

  /**
   * Returns the innermost SQL exception, because a batch's own exception quotes the values in the
   * batch.
   */
  static @Nullable SQLException cause(Throwable failure) {
    return Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
        .filter(SQLException.class::isInstance)
        .map(SQLException.class::cast)
        .reduce((outer, inner) -> inner)
        .orElse(null);
  }

  static Text explain(SQLException cause) {
    String words = firstLine(cause);
    String state = requireNonNullElse(cause.getSQLState(), "");
    return words.matches("\\[SQLITE_(FULL|IOERR).*") || state.equals("53100")
        ? StorePhrase.DISK_FULL.text()
        : isAway(cause)
            ? StorePhrase.DATABASE_UNREACHABLE.text()
            : StorePhrase.DATABASE_REFUSED.text(words);
  }

  private static boolean isAway(SQLException cause) {
    return requireNonNullElse(cause.getSQLState(), "").matches("08...|57P0.")
        || cause instanceof SQLTransientConnectionException;
  }

  private static String firstLine(Exception failure) {
    return String.valueOf(failure.getMessage()).lines().findFirst().orElse("");
  }
}
