package dev.daybreak.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.daybreak.app.Cli;
import dev.daybreak.testing.Outside;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FolderCommandsTest {
  private static final String AT = "--at=2026-03-10T04:20";
  @TempDir Path folder;

  private Path example(String good, String bad) throws IOException {
    assertThat(Cli.run("example", folder).exit()).isZero();
    Path yaml = folder.resolve("daybreak.yaml");
    Files.writeString(yaml, Files.readString(yaml).replace(good, bad));
    return folder;
  }

  @ParameterizedTest
  @ValueSource(strings = {"daybreak.yaml", "tasks.csv", "edges.csv", "runs.csv"})
  void theCommittedExampleIsWhatTheCommandWrites(String file) throws IOException {
    assertThat(example("", "").resolve(file)).hasSameTextualContentAs(Cli.EXAMPLE.resolve(file));
  }

  @Test
  void theManualShowsWhatItsExamplePrints() throws IOException {
    assertThat(Files.readString(Outside.ROOT.resolve("docs/commands.md")))
        .contains(Cli.run("forecast", Cli.EXAMPLE, AT).out());
  }

  @Test
  void forecastGivesTheContractsJson() throws IOException {
    JsonNode finance = Cli.run("forecast", Cli.EXAMPLE, AT, "--json").json().get(1);
    assertThat(finance.fieldNames())
        .toIterable()
        .startsWith(
            "type",
            "at",
            "deadline",
            "due",
            "status",
            "p10",
            "p50",
            "p90",
            "miss",
            "culprit",
            "act_by",
            "path");
    assertThat(finance.path("due").asText()).isEqualTo("2026-03-10T06:00:00+01:00");
    assertThat(finance.path("status").asText()).isEqualTo("at_risk");
    assertThat(finance.path("culprit").asText()).isEqualTo("dwd_orders");
  }

  @Test
  void theClassicPolicyGivesNoBand() throws IOException {
    JsonNode finance =
        Cli.run("forecast", Cli.EXAMPLE, AT, "--json", "--policy", "Classic").json().get(1);
    assertThat(finance.has("p10")).isFalse();
    assertThat(finance.path("miss").asDouble()).isEqualTo(1);
  }

  @Test
  void whyShowsTheMinutesLostAtEachStep() {
    assertThat(Cli.run("forecast", Cli.EXAMPLE, AT, "--why", "finance-daily").out())
        .containsPattern("\\+\\dh\\d\\dm +running +dwd_orders +<- culprit")
        .contains("publish_finance");
  }

  @Test
  void whatIfMovesOnlyTheDeadlinesDownstream() {
    assertThat(Cli.run("forecast", Cli.EXAMPLE, AT, "--what-if", "ads_ledger=+30m").out())
        .containsPattern("finance-daily .* \\+30m ")
        .containsPattern("sales-daily .* 0 ");
  }

  @Test
  void checkSaysWhichDayDueFallsOnAndWhatTimeWouldBeMet() {
    assertThat(Cli.run("check", Cli.EXAMPLE).out())
        .contains(
            "cycle 2026-03-09 was due Mon 2026-03-09 06:00", "95% would meet", "No blind spots.");
  }

  @Test
  void checkReportsADeadlineThatIsUsuallyMissed() throws IOException {
    assertThat(Cli.run("check", example("06:00", "03:00")).out())
        .contains("Deadline is usually missed", "finance-daily: met 0 of");
  }

  @Test
  void backtestShowsBothPoliciesAndWritesEvents() throws IOException {
    Cli cli = Cli.run("backtest", Cli.EXAMPLE, "--events", folder.resolve("events.jsonl"));
    assertThat(cli.out()).containsPattern("FORECAST +CLASSIC").contains("ads_ledger");
    assertThat(cli.err()).contains("100%");
    assertThat(
            Cli.jsonLines(folder.resolve("events.jsonl")).stream()
                .map(event -> event.path("type").asText()))
        .contains("forecast", "page", "notice", "resolved");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      publish_finance | publish_finnace | line 5: unknown task "publish_finnace", which no CSV file mentions; did you mean "publish_finance"?
      deadlines:      | deadline:       | line 3: unknown key "deadline"; did you mean "deadlines"?
      Europe/Berlin   | Europe/Berln    | line 2: timezone: unknown time zone "Europe/Berln"; did you mean "Europe/Berlin"?
      05:30           | 25:30           | line 15: due: "25:30" is not a time of day
      sales-daily     | stock-daily     | line 13: there are two deadlines named
      """)
  void badSettingsExitWithOneMessage(String good, String bad, String message) throws IOException {
    Cli cli = Cli.run("check", example(good, bad));
    assertThat(cli.exit()).isEqualTo(2);
    assertThat(cli.out()).isEmpty();
    assertThat(cli.err()).hasLineCount(1).contains("daybreak.yaml, " + message);
  }

  @Test
  void anUnquotedDueIsStillATime() throws IOException {
    assertThat(Cli.run("forecast", example("\"", ""), AT))
        .isEqualTo(Cli.run("forecast", Cli.EXAMPLE, AT));
  }

  @Test
  void helpWorksAndBadUsageDoesNot() {
    assertThat(Cli.run("forecast", "--help").exit()).isZero();
    assertThat(Cli.run("forcast"))
        .satisfies(cli -> assertThat(cli.err()).contains("Did you mean forecast?"))
        .extracting(Cli::exit)
        .isEqualTo(2);
  }
}
