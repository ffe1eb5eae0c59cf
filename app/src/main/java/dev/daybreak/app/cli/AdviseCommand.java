package dev.daybreak.app.cli;

import dev.daybreak.app.config.SettingsFile;
import dev.daybreak.app.print.Terminal;
import dev.daybreak.core.advice.AdviceReport;
import dev.daybreak.core.advice.Advisor;
import dev.daybreak.core.advice.PoolReport;
import dev.daybreak.core.forecast.FittedModel;
import dev.daybreak.formats.json.AdviceJson;
import dev.daybreak.formats.json.Json;
import dev.daybreak.messages.CliPhrase;
import dev.daybreak.watch.replay.Replay;
import java.time.LocalTime;
import java.util.List;
import java.util.Locale;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "advise",
    description =
        "Replays the last 60 days with one thing changed, and lists what would have saved late reports.")
final class AdviseCommand extends FolderCommand {
  @Option(names = "--json", description = "Print the advice as an array.")
  private boolean json;

  @Override
  void run(SettingsFile settings) {
    FittedModel fit = Replay.fitAll(readHistory(settings));
    AdviceReport report = Advisor.advise(fit.model(), fit.model().fittedAt(), any -> true);
    if (!report.unsizedText().isEmpty()) {
      warn(report.unsizedText());
    }
    if (json) {
      rawOut().print(Json.text(AdviceJson.of(report)) + "\n");
      return;
    }
    Terminal out = out();
    out.line(report.summary());
    for (int i = 0; i < report.advice().size(); i++) {
      out.blank();
      out.line(i + 1, ". ", report.advice().get(i).text());
    }
    report.pools().forEach(pool -> print(pool, out));
  }

  private static void print(PoolReport pool, Terminal out) {
    out.blank();
    out.line(pool.title());
    out.line(pool.lostText());
    out.line(pool.usersText());
    out.blank();
    out.table(
        CliPhrase.POOL_COLUMNS,
        pool.hours().stream()
            .map(
                hour ->
                    List.of(
                        LocalTime.of(hour.hour(), 0),
                        String.format(Locale.ROOT, "%.1f", hour.meanSlots()),
                        Math.round(100 * hour.fullShare()) + "%"))
            .toList());
  }
}
