package dev.daybreak.app.cli;

import com.fasterxml.jackson.databind.JsonNode;
import dev.daybreak.app.print.Terminal;
import dev.daybreak.channels.common.Forms;
import dev.daybreak.core.time.TimeText;
import dev.daybreak.formats.csv.Spreadsheet;
import dev.daybreak.formats.json.Json;
import dev.daybreak.messages.CliPhrase;
import dev.daybreak.messages.Text;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@CommandLine.Command(
    name = "metrics",
    description = "Reads a running server's metric history. The token is DAYBREAK_TOKEN.")
final class MetricsCommand {
  private MetricsCommand() {}

  static CommandLine with(Map<String, String> environment) {
    return new CommandLine(new MetricsCommand())
        .addSubcommand(new Query(environment))
        .addSubcommand(new Checkpoints(environment));
  }

  @CommandLine.Command(
      name = "query",
      sortOptions = false,
      description = "Prints a metric's points.")
  static final class Query implements Callable<Integer> {
    @CommandLine.Mixin private final ServerClient server;
    @Spec private CommandSpec spec;

    @Parameters(paramLabel = "METRIC", description = "Its name, in which %% stands for any text.")
    private String metric;

    @Option(
        names = "--app",
        paramLabel = "APP",
        description = "Ambari's appId, or Prometheus's job. Default: any.")
    private String app = "";

    @Option(
        names = "--instance",
        paramLabel = "NAME",
        description = "Ambari's instanceId, or a probe's executor or stage. Default: any.")
    private String instance = "";

    @Option(
        names = "--host",
        paramLabel = "HOSTS",
        description = "Separated by commas; %% for each. Default: the cluster.")
    private String host = "";

    @Option(
        names = "--from",
        paramLabel = "TIME",
        description = "A time, or how long ago, such as 7d. Default: an hour before --to.")
    private String from = "";

    @Option(names = "--to", paramLabel = "TIME", description = "Default: now.")
    private String to = "";

    @Option(
        names = "--precision",
        paramLabel = "LEVEL",
        description = "seconds, minutes, hours or days. Default: what suits the span.")
    private String precision = "";

    @Option(names = "--csv", description = "CSV with every digit, in place of a table.")
    private boolean csv;

    Query(Map<String, String> environment) {
      server = new ServerClient(environment);
    }

    @Override
    public Integer call() throws ServerClient.Unavailable {
      JsonNode reply =
          server.call(
              "metrics?"
                  + Forms.encode(
                      Map.of(
                          "metric",
                          metric,
                          "app",
                          app,
                          "instance",
                          instance,
                          "host",
                          host,
                          "from",
                          from,
                          "to",
                          to,
                          "precision",
                          precision)),
              null);
      List<List<String>> rows =
          new ArrayList<>(
              List.of(
                  List.of(
                      "time",
                      "metric",
                      "app",
                      "instance",
                      "host",
                      "mean",
                      "min",
                      "max",
                      "sum",
                      "count",
                      "increase",
                      "rate")));
      for (JsonNode series : reply.path("series")) {
        for (JsonNode point : series.path("points")) {
          rows.add(
              Stream.of(
                      Stream.of(point.path("at").asText()),
                      Stream.of("metric", "app", "instance", "host")
                          .map(field -> series.path(field).asText()),
                      Stream.of("mean", "min", "max", "sum", "count", "increase", "rate")
                          .map(point::path)
                          .map(
                              value ->
                                  !value.isNumber()
                                      ? ""
                                      : csv
                                          ? new BigDecimal(value.asText())
                                              .stripTrailingZeros()
                                              .toPlainString()
                                          : Text.number(value.asDouble())))
                  .flatMap(Function.identity())
                  .toList());
        }
      }
      if (csv) {
        spec.commandLine().getOut().print(Spreadsheet.text(rows));
      } else if (rows.size() > 1) {
        Terminals.out(spec).table(rows);
      }
      if (rows.size() == 1) {
        Terminals.err(spec).line(CliPhrase.NO_SAMPLES.text());
      }
      return 0;
    }
  }

  @CommandLine.Command(
      name = "status",
      description = "Shows each level's checkpoint, and what became of samples since the start.")
  static final class Checkpoints implements Callable<Integer> {
    @CommandLine.Mixin private final ServerClient server;
    @Spec private CommandSpec spec;

    Checkpoints(Map<String, String> environment) {
      server = new ServerClient(environment);
    }

    @Override
    public Integer call() throws ServerClient.Unavailable {
      JsonNode status = server.call("metrics/status", null);
      Terminal out = Terminals.out(spec);
      out.table(
          CliPhrase.LEVEL_COLUMNS,
          Json.items(status.path("levels"))
              .map(
                  level ->
                      List.of(
                          level.path("level").asText(),
                          level.path("checkpoint").asText().isEmpty()
                              ? "-"
                              : level.path("checkpoint").asText(),
                          level.path("waiting").asText(),
                          level.path("waiting").asInt() == 0
                              ? "-"
                              : TimeText.length(level.path("lag_seconds").asLong())))
              .toList());
      out.line("");
      out.line(CliPhrase.LIVE_SERIES.text(status.path("live_series")));
      out.line(
          CliPhrase.SAMPLES_SINCE_START.text(
              status
                  .path("samples")
                  .propertyStream()
                  .map(fate -> fate.getValue() + " " + fate.getKey().replace('_', ' '))
                  .collect(Collectors.joining(", "))));
      return 0;
    }
  }
}
