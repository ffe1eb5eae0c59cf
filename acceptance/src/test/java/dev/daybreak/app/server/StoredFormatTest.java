package dev.daybreak.app.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import com.fasterxml.jackson.databind.JsonNode;
import dev.daybreak.app.Cli;
import dev.daybreak.formats.json.Json;
import dev.daybreak.testing.Postgres;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Data folders that releases have written. Each has the replies that its release gave, and is never
 * changed.
 */
@Timeout(120)
class StoredFormatTest extends OnBench {
  private static final Path FORMATS = Path.of("src/test/resources/stored");

  private String open(String format) throws IOException {
    Files.createDirectories(bench.data);
    for (String file : List.of("daybreak.db", "metrics.db")) {
      Files.copy(FORMATS.resolve(format).resolve(file), bench.data.resolve(file));
    }
    bench.now = Bench.at("05:45");
    return Files.readString(FORMATS.resolve(format).resolve("daybreak.yaml"));
  }

  /** A later release may add fields. */
  private static void assertHolds(JsonNode now, JsonNode then, String path) {
    if (then.isObject()) {
      then.forEachEntry((name, value) -> assertHolds(now.path(name), value, path + "." + name));
    } else if (then.isArray()) {
      assertThat(now).as(path).hasSameSizeAs(then);
      IntStream.range(0, then.size()).forEach(i -> assertHolds(now.get(i), then.get(i), path));
    } else {
      assertThat(now).as(path).isEqualTo(then);
    }
  }

  private void assertWhole(String format) throws Exception {
    for (Map.Entry<String, JsonNode> reply :
        Json.MAPPER
            .readTree(FORMATS.resolve(format).resolve("replies.json").toFile())
            .properties()) {
      assertHolds(bench.api.get(reply.getKey()), reply.getValue(), reply.getKey());
    }
    bench.runTo("05:47");
    assertThat(hook.events("approval")).as("the message that was still to be sent").hasSize(1);
    assertThat(hook.events("page")).as("nothing that was sent already").isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"1", "2", "5"})
  void eachOpensWhole(String format) throws Exception {
    bench.start(open(format));
    assertWhole(format);
  }

  @ParameterizedTest
  @ValueSource(strings = {"1", "2", "5"})
  void eachMovesToPostgresWhole(String format) throws Exception {
    String config = open(format) + "database: " + Postgres.get().database() + "\n";
    assertThatThrownBy(() -> bench.start(config)).hasMessageContaining("run daybreak migrate");
    byte[] source = Files.readAllBytes(bench.data.resolve("daybreak.db"));
    // A folder in the way stops it after its commit.
    Path obstacle = Files.createDirectories(bench.data.resolve("daybreak.db.migrated/x"));
    assertThat(Cli.run("migrate", "--data", bench.data, "--config", bench.config).exit())
        .isNotZero();
    Files.delete(obstacle);
    Files.delete(obstacle.getParent());
    Files.delete(bench.data.resolve("in-postgresql"));
    if (Files.exists(bench.data.resolve("metrics.db.migrated"))) {
      Files.move(bench.data.resolve("metrics.db.migrated"), bench.data.resolve("metrics.db"));
    }
    assertThat(Cli.run("migrate", "--data", bench.data, "--config", bench.config).out())
        .contains("rows to PostgreSQL");
    assertThat(bench.data.resolve("daybreak.db.migrated")).hasBinaryContent(source);
    bench.start(config);
    assertWhole(format);
    assertThat(
            Cli.run("export", folder.resolve("out"), "--data", bench.data, "--config", bench.config)
                .out())
        .contains("21 attempts");
    assertThat(Cli.run("backup", folder.resolve("copy"), "--data", bench.data).err())
        .contains("pg_dump");
    Path again = Files.createDirectories(folder.resolve("again"));
    Files.copy(bench.data.resolve("daybreak.db.migrated"), again.resolve("daybreak.db"));
    assertThat(Cli.run("migrate", "--data", again, "--config", bench.config).err())
        .contains("holds Daybreak's data already");
  }

  @ParameterizedTest
  @ValueSource(strings = {"daybreak.db", "metrics.db"})
  void aNewerReleasesIsRefusedUntouched(String file) throws Exception {
    String config = open("1");
    try (Connection database =
            DriverManager.getConnection("jdbc:sqlite:" + bench.data.resolve(file));
        Statement statement = database.createStatement()) {
      statement.execute("UPDATE flyway_schema_history SET version = '99'");
    }
    byte[] before = Files.readAllBytes(bench.data.resolve(file));
    assertThatThrownBy(() -> bench.start(config)).hasMessageContaining("a newer release");
    assertThat(bench.data.resolve(file)).hasBinaryContent(before);
  }

  /**
   * The release was stopped a minute after its first call, with a hold open and a browser signed
   * in. The JSON file has its replies at that time, and the calls that it went on to make when it
   * was started again.
   */
  @ParameterizedTest
  @CsvSource({
    "1-calling, sqlite",
    "1-calling, postgresql",
    "3-calling, sqlite",
    "3-calling, postgresql",
    "4-calling, sqlite",
    "4-calling, postgresql"
  })
  void anEscalationGoesOnAndABrowserStaysSignedIn(String format, String kind) throws Exception {
    Path stored = FORMATS.resolve(format);
    JsonNode then = Json.MAPPER.readTree(stored.resolve(kind + ".json").toFile());
    Files.writeString(bench.config, kind.equals("sqlite") ? open(format) : restoreDump(stored));
    bench.now = then.path("stopped").asLong();
    try (Vendors vendors = new Vendors()) {
      bench.environment.put("VENDORS", vendors.url());
      bench.restart();
      for (Map.Entry<String, JsonNode> reply : then.path("replies").properties()) {
        assertHolds(bench.api.get(reply.getKey()), reply.getValue(), reply.getKey());
      }
      assertThat(
              new Client(bench.server.url(), "none")
                  .send("GET", "/incidents", new byte[0], "Cookie", then.path("cookie").asText())
                  .body())
          .contains("收入 fell by 40%", "not acknowledged");
      List<String> calls = new ArrayList<>();
      for (int minute = 0; minute < 12; minute++) {
        bench.server.step();
        vendors.calls.forEach(
            call ->
                calls.add(
                    LocalTime.ofInstant(bench.instant(), ZoneOffset.UTC) + " " + call.get("To")));
        vendors.calls.clear();
        bench.pass(60);
      }
      assertThat(calls)
          .isNotEmpty()
          .isEqualTo(Json.items(then.path("next_calls")).map(JsonNode::asText).toList());
    }
  }

  /**
   * The release had shown report as late on 13 February, missed on the 14th and marked delivered on
   * the 16th, and had called about today's. It had inferred that each 25-hour run of slow was for
   * the next day's due.
   */
  @ParameterizedTest
  @ValueSource(strings = {"sqlite", "postgresql"})
  void outcomesStayAsTheyWereShownAndNobodyIsCalledAgain(String kind) throws Exception {
    String config =
        kind.equals("sqlite") ? open("5-record") : restoreDump(FORMATS.resolve("5-record"));
    bench.now = Bench.at("06:15");
    bench.start(config).runTo("06:20");
    bench.now = Bench.at("09:05");
    bench.server.step();

    Function<String, List<String>> outcomes =
        name ->
            assertDoesNotThrow(
                    () ->
                        bench.api.get("occurrences?from=2026-02-12&to=2026-02-18&deadline=" + name))
                .findValuesAsText("outcome");
    assertThat(outcomes.apply("report"))
        .containsExactly("on_time", "late", "missed", "on_time", "on_time", "on_time", "missed");
    assertThat(outcomes.apply("slow")).hasSize(7).containsOnly("on_time");
    assertThat(hook.events("page")).isEmpty();
    assertThat(bench.api.get("health").path("warnings").toString())
        .contains("slow used to count", "cutoff: 24h");
  }

  /** Returns a configuration that names the new database. */
  private static String restoreDump(Path stored) throws Exception {
    URI url = URI.create(Postgres.get().database());
    try (Connection database =
            DriverManager.getConnection(
                "jdbc:postgresql://127.0.0.1:" + url.getPort() + url.getPath() + "?user=daybreak");
        Statement statement = database.createStatement()) {
      statement.execute(Files.readString(stored.resolve("postgresql.sql")));
    }
    return Files.readString(stored.resolve("daybreak.yaml")) + "database: " + url + "\n";
  }
}
