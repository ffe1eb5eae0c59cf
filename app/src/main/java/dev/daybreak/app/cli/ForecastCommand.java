package dev.daybreak.app.cli;

import static dev.daybreak.core.time.Times.DAY;
import static dev.daybreak.core.time.Times.NONE;

import dev.daybreak.app.config.SettingsFile;
import dev.daybreak.app.print.ForecastTable;
import dev.daybreak.core.deadline.Occurrence;
import dev.daybreak.core.forecast.Forecast;
import dev.daybreak.core.forecast.PathStep;
import dev.daybreak.core.forecast.Situation;
import dev.daybreak.core.forecast.WhatIf;
import dev.daybreak.core.graph.Graph;
import dev.daybreak.core.history.History;
import dev.daybreak.core.input.BadInputException;
import dev.daybreak.core.paging.Decider;
import dev.daybreak.core.paging.PagingState;
import dev.daybreak.core.plan.Plan;
import dev.daybreak.core.settings.Deadline;
import dev.daybreak.core.settings.Policy;
import dev.daybreak.core.settings.Settings;
import dev.daybreak.core.time.TimeText;
import dev.daybreak.formats.json.ForecastJson;
import dev.daybreak.formats.json.Json;
import dev.daybreak.formats.json.JsonTimes;
import dev.daybreak.formats.text.SpellingHints;
import dev.daybreak.messages.CliPhrase;
import dev.daybreak.messages.ConfigPhrase;
import dev.daybreak.messages.Text;
import dev.daybreak.watch.port.store.RecordedForecast;
import dev.daybreak.watch.replay.Replay;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "forecast",
    sortOptions = false,
    description = "Says when reports will land, and which task is to blame.")
final class ForecastCommand extends FolderCommand {
  private final InstantSource clock;

  @Option(
      names = "--at",
      paramLabel = "TIME",
      description =
          "As of this time, such as 2026-03-10T04:20, or \"last\" for the latest time in runs.csv. Default: now.")
  private @Nullable String at;

  @Option(names = "--json", description = "Print an array of forecasts.")
  private boolean json;

  @Option(
      names = "--why",
      paramLabel = "DEADLINE",
      description = "Show its critical path, and the minutes lost at each step.")
  private @Nullable String why;

  @Option(
      names = "--what-if",
      paramLabel = "TASK=DURATION",
      description =
          "Show how each deadline moves if a task takes this long, or with + or - this much more or less. Repeatable.")
  private List<String> whatIfs = new ArrayList<>();

  @Option(
      names = "--policy",
      paramLabel = "forecast|classic",
      description = "Default: the one in the settings, else forecast.")
  private @Nullable Policy policy;

  ForecastCommand(InstantSource clock) {
    this.clock = clock;
  }

  @Override
  void run(SettingsFile file) {
    Settings settings = file.settings();
    Policy chosen = Objects.requireNonNullElse(policy, settings.paging().policy());
    checkOptions(settings, chosen);
    History history = readHistory(file);
    List<WhatIf> supposed =
        whatIfs.stream()
            .map(text -> option("--what-if", () -> whatIf(text, history.graph())))
            .toList();
    Replay.Recording recording = new Replay.Recording(history);
    long now = instant(file, recording.timeline().lastTime());
    Situation situation = new Replay(recording).at(now, NONE);
    List<Forecast> forecasts = situation.forecasts(chosen, List.of());
    List<Forecast> moved = supposed.isEmpty() ? forecasts : situation.forecasts(chosen, supposed);
    Map<Occurrence.Key, Text> paging =
        Decider.decide(situation, chosen, PagingState.joiningAt(situation)).reasons();
    Forecast explained = why == null ? null : toExplain(moved, why, situation);
    List<PathStep> steps =
        explained == null ? List.of() : situation.steps(explained.occurrence(), supposed);
    warnIfTooLate(supposed, situation);
    if (json) {
      printJson(settings, moved, supposed.isEmpty() ? paging : Map.of(), explained, steps);
      return;
    }
    ForecastTable table = new ForecastTable(out(), settings.clock(), now);
    table.print(
        forecasts.stream()
            .filter(one -> explained == null || one.occurrence().equals(explained.occurrence()))
            .toList(),
        paging);
    if (explained != null) {
      table.printPath(explained, steps, String.join(", ", whatIfs));
    }
    if (!supposed.isEmpty()) {
      table.printMoves(String.join(", ", whatIfs), forecasts, moved);
    }
  }

  private void checkOptions(Settings settings, Policy chosen) {
    List<String> names = settings.deadlines().stream().map(Deadline::name).toList();
    if (why != null && !names.contains(why)) {
      throw new BadInputException(
              ConfigPhrase.UNKNOWN_DEADLINE.text(
                  Text.quote(why),
                  SpellingHints.hint(why, names, CliPhrase.NAME_ONE_FROM_SETTINGS.text())))
          .at("--why");
    }
    if (!whatIfs.isEmpty() && chosen == Policy.CLASSIC) {
      throw new BadInputException(CliPhrase.CLASSIC_HAS_NO_WHAT_IF.text()).at("--what-if");
    }
  }

  private long instant(SettingsFile file, long lastTime) {
    String text = at;
    if (text == null) {
      long now = clock.instant().getEpochSecond();
      if (lastTime != NONE && now - lastTime > DAY) {
        warn(
            CliPhrase.HISTORY_ENDED_LONG_AGO.text(
                TimeText.dated(file.settings().clock(), lastTime)));
      }
      return now;
    }
    if (text.equalsIgnoreCase("last")) {
      return lastTime == NONE ? clock.instant().getEpochSecond() : lastTime;
    }
    return option("--at", () -> file.writtenTime(text)).instant(file.settings().clock());
  }

  private static WhatIf whatIf(String text, Graph graph) {
    int equals = text.lastIndexOf('=');
    if (equals < 0) {
      throw new BadInputException(CliPhrase.NO_DURATION.text(Text.quote(text)));
    }
    String task = text.substring(0, equals).strip();
    String length = text.substring(equals + 1).strip();
    if (graph.id(task) < 0) {
      throw new BadInputException(
          CliPhrase.UNKNOWN_TASK.text(
              Text.quote(task),
              SpellingHints.hint(task, graph.names(), ConfigPhrase.SPELL_AS_IN_RUNS.text())));
    }
    return WhatIf.parse(task, length);
  }

  private void warnIfTooLate(List<WhatIf> supposed, Situation situation) {
    Plan plan = situation.plan();
    int[] awaited =
        plan.awaitedBy(
            plan.occurrences().stream()
                .filter(planned -> situation.isCurrent(planned.occurrence()))
                .toList());
    for (WhatIf whatIf : supposed) {
      if (Arrays.stream(awaited)
          .noneMatch(node -> plan.name(plan.nodes().get(node)).equals(whatIf.task()))) {
        warn(CliPhrase.WHAT_IF_CHANGES_NOTHING.text(whatIf.task()));
      }
    }
  }

  private static Forecast toExplain(List<Forecast> forecasts, String name, Situation situation) {
    return forecasts.stream()
        .filter(one -> one.occurrence().deadline().name().equals(name))
        .filter(
            one ->
                one.occurrence()
                    .equals(situation.representativeOccurrence(one.occurrence().deadline())))
        .findFirst()
        .orElseThrow();
  }

  private void printJson(
      Settings settings,
      List<Forecast> forecasts,
      Map<Occurrence.Key, Text> paging,
      @Nullable Forecast explained,
      List<PathStep> steps) {
    JsonTimes times = new JsonTimes(settings);
    StringJoiner array = new StringJoiner(",\n", "[\n", "\n]\n").setEmptyValue("[]\n");
    for (Forecast forecast : forecasts) {
      RecordedForecast one =
          RecordedForecast.of(
              forecast, paging.getOrDefault(forecast.occurrence().key(), Text.EMPTY));
      boolean withSteps =
          explained != null && one.occurrence().equals(explained.occurrence().key());
      array.add(Json.text(ForecastJson.of(one, times, null, withSteps ? steps : null)));
    }
    rawOut().print(array);
  }
}
