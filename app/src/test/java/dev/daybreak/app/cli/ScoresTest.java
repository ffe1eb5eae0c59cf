package dev.daybreak.app.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.daybreak.app.Cli;
import dev.daybreak.testing.Outside;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The floors that forecasts and pages must keep on public and simulated histories. */
class ScoresTest {
  @TempDir Path scratch;

  private JsonNode score(Path history, String policy) throws Exception {
    Path events = scratch.resolve("events.jsonl");
    Path truth = history.resolve("truth.json");
    String from = new ObjectMapper().readTree(truth.toFile()).path("from").asText();
    assertThat(
            Cli.run("backtest", history, "--from", from, "--policy", policy, "--events", events)
                .exit())
        .isZero();
    return new ObjectMapper()
        .readTree(
            Outside.output(
                Outside.program("python3"),
                Outside.shared("nights/score.py"),
                truth,
                events,
                "--json"));
  }

  private static void expect(JsonNode score, String figure, double least, double most) {
    assertThat(score.path(figure).asDouble(Double.NaN))
        .as(figure + " of " + score)
        .isBetween(least, most);
  }

  @Test
  void aRealNightIsForecastWithinFourMinutes() throws IOException {
    JsonNode forecasts =
        Cli.run("forecast", Outside.shared("real/coco"), "--at", "2025-12-01T04:55:00Z", "--json")
            .json();
    assertThat(forecasts)
        .filteredOn(one -> one.path("deadline").asText().equals("aws-e2e"))
        .last()
        .satisfies(
            aws -> {
              assertThat(aws.path("status").asText()).isEqualTo("at_risk");
              assertThat(Instant.parse(aws.path("p50").asText()))
                  .isCloseTo(Instant.parse("2025-12-01T05:30:22Z"), within(4, ChronoUnit.MINUTES));
            });
  }

  @Test
  void realFailuresPage() throws IOException {
    Path coco = Outside.shared("real/coco");
    Cli.run("backtest", coco, "--from", "2025-11-24", "--events", scratch.resolve("events.jsonl"));
    List<String> paged = new ArrayList<>();
    for (JsonNode event : Cli.jsonLines(scratch.resolve("events.jsonl"))) {
      if (event.path("type").asText().matches("page|joined")) {
        event
            .path("deadlines")
            .forEach(
                night ->
                    paged.add(
                        night.path("deadline").asText()
                            + " "
                            + night.path("due").asText().substring(0, 10)));
      }
    }
    assertThat(paged).contains("docker-e2e 2025-11-24", "docker-e2e 2025-11-25");
  }

  @Test
  void realDurations() throws Exception {
    JsonNode score = score(Outside.shared("real/kata"), "forecast");
    expect(score, "error_min", 0, 15);
    expect(score, "covered", 0.73, 0.87);
    expect(score, "warned", 0.38, 1);
    expect(score, "needless", 0, 40);
    expect(score, "brier", 0, 0.093);
  }

  @Test
  void realArrivalsAreForecastAndUnrelatedFeedsNeverShareAnIncident() throws Exception {
    JsonNode score = score(Outside.shared("real/malaysia"), "forecast");

    expect(score, "error_min", 0, 72);
    assertThat(
            Cli.jsonLines(scratch.resolve("events.jsonl")).stream()
                .filter(event -> event.has("incident"))
                .collect(
                    Collectors.groupingBy(
                        event -> event.path("incident").asText(),
                        Collectors.flatMapping(
                            event -> event.findValuesAsText("deadline").stream(),
                            Collectors.toSet())))
                .values())
        .isNotEmpty()
        .allMatch(deadlines -> deadlines.size() <= 1);
  }

  @Test
  void theClassicPolicyIsAFairRival() throws Exception {
    JsonNode score = score(Outside.shared("real/kata"), "classic");
    expect(score, "error_min", 15.5, 17.5);
    expect(score, "warned", 0.3, 0.45);
    expect(score, "needless", 30, 50);
  }

  @Test
  @Tag("scores")
  void aSimulatedWarehouse() throws Exception {
    Path history = scratch.resolve("history");
    Outside.output(
        Outside.program("python3"), Outside.shared("nights/simulate.py"), history, "--seed", 1);
    JsonNode score = score(history, "forecast");
    expect(score, "error_min", 0, 9.2);
    expect(score, "covered", 0.75, 0.85);
    expect(score, "warned", 0.85, 1);
    expect(score, "lead_min", 105, 1000);
    expect(score, "needless", 0, 22);
    expect(score, "calls", 0, 185);
    expect(score, "culprit", 0.89, 1);
    expect(score, "brier", 0, 0.052);
    Files.delete(history.resolve("tasks.csv"));
    expect(score(history, "forecast"), "error_min", 0, 1.1 * score.path("error_min").asDouble());
  }
}
