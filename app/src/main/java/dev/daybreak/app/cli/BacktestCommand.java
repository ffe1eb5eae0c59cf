package dev.daybreak.app.cli;

import static java.util.Objects.requireNonNull;

import dev.daybreak.app.config.SettingsFile;
import dev.daybreak.app.print.ProgressBar;
import dev.daybreak.app.print.ScorecardTable;
import dev.daybreak.core.deadline.Outcome;
import dev.daybreak.core.history.History;
import dev.daybreak.core.input.BadInputException;
import dev.daybreak.core.settings.Policy;
import dev.daybreak.core.settings.Settings;
import dev.daybreak.core.time.TimeText;
import dev.daybreak.formats.json.EventJson;
import dev.daybreak.formats.json.ForecastJson;
import dev.daybreak.formats.json.Json;
import dev.daybreak.formats.json.JsonTimes;
import dev.daybreak.formats.json.OutcomeJson;
import dev.daybreak.messages.CliPhrase;
import dev.daybreak.messages.Language;
import dev.daybreak.watch.backtest.Backtest;
import dev.daybreak.watch.port.store.RecordedForecast;
import dev.daybreak.watch.scorecard.DecisionLog;
import dev.daybreak.web.page.BacktestReport;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "backtest",
    sortOptions = false,
    description = "Replays a history, and shows when each policy would have phoned.")
final class BacktestCommand extends FolderCommand {
  private static final List<String> INPUTS =
      List.of("daybreak.yaml", "runs.csv", "edges.csv", "tasks.csv");

  @Option(
      names = "--from",
      paramLabel = "DATE",
      description =
          "Replay the deadlines due from this date on. Default: after the first week, or the first third of a shorter history.")
  private @Nullable String from;

  @Option(
      names = "--policy",
      paramLabel = "forecast|classic",
      description = "Whose calls to list and whose events to write. Both are always scored.")
  private @Nullable Policy policy;

  @Option(
      names = "--events",
      paramLabel = "FILE",
      description = "Write every forecast, page and notice there, as JSON Lines.")
  private @Nullable Path events;

  @Option(
      names = "--outcomes",
      paramLabel = "FILE",
      description = "Write every occurrence and how it went there, as JSON Lines.")
  private @Nullable Path outcomes;

  @Option(
      names = "--html",
      paramLabel = "FILE",
      description = "Write a report there, as one page that needs no other file.")
  private @Nullable Path html;

  @Option(
      names = "--language",
      paramLabel = "en|zh",
      description = "The report's language. Default: en.")
  private Language language = Language.ENGLISH;

  @Override
  void run(SettingsFile file) {
    String firstDay = from;
    LocalDate first =
        firstDay == null ? null : option("--from", () -> file.writtenTime(firstDay)).date();
    History history = readHistory(file);
    Settings settings = history.settings();
    Policy chosen = Objects.requireNonNullElse(policy, settings.paging().policy());
    Backtest.BacktestResult result;
    try (Writer lines = open(events, "--events");
        Writer record = open(outcomes, "--outcomes");
        Writer report = open(html, "--html")) {
      result = new Backtest(history, first, new ProgressBar(err())::show).run();
      write(requireNonNull(result.logs().get(chosen)), new JsonTimes(settings), lines);
      for (Outcome outcome : result.outcomes()) {
        record.write(Json.text(OutcomeJson.of(outcome)) + "\n");
      }
      report.write(
          html == null ? "" : BacktestReport.html(result, chosen, settings.clock(), language));
    } catch (IOException e) {
      throw new BadInputException(
          CliPhrase.CANNOT_WRITE.text(
              Stream.of(events, outcomes, html)
                  .filter(Objects::nonNull)
                  .map(String::valueOf)
                  .collect(Collectors.joining(" or "))));
    }
    if (result.from() > result.until()) {
      warn(
          CliPhrase.HISTORY_ENDS_BEFORE_FROM.text(
              TimeText.dated(settings.clock(), result.until())));
    }
    new ScorecardTable(out(), settings.clock(), result).print(chosen);
  }

  private Writer open(@Nullable Path file, String option) throws IOException {
    if (file == null) {
      return Writer.nullWriter();
    }
    for (String name : INPUTS) {
      if (Files.exists(file)
          && Files.exists(folder().resolve(name))
          && Files.isSameFile(file, folder().resolve(name))) {
        throw new BadInputException(CliPhrase.WOULD_OVERWRITE_HISTORY.text(file)).at(option);
      }
    }
    return Files.newBufferedWriter(file);
  }

  private static void write(DecisionLog log, JsonTimes times, Writer lines) throws IOException {
    for (DecisionLog.LogEntry entry : log.entries()) {
      lines.write(
          Json.text(
                  entry instanceof DecisionLog.Checkpoint one
                      ? ForecastJson.of(RecordedForecast.of(one.forecast(), one.paging()), times)
                      : EventJson.of(((DecisionLog.LoggedEvent) entry).event(), "", times))
              + "\n");
    }
  }
}
