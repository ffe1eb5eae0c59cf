package dev.daybreak.formats.csv;

import com.fasterxml.jackson.databind.JsonNode;
import dev.daybreak.core.graph.Edge;
import dev.daybreak.core.graph.Task;
import dev.daybreak.core.input.BadInputException;
import dev.daybreak.core.run.Attempt;
import dev.daybreak.formats.text.ScheduleParser;
import dev.daybreak.formats.text.TimeParser;
import dev.daybreak.messages.FormatPhrase;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;

/** Reads one request's JSON objects, whose fields are the CSV files' columns. */
public final class JsonRows {
  private static final int LONGEST_VALUE = 4000;

  private final RunRows runs;
  private final TimeParser times;
  private final ScheduleParser schedules = new ScheduleParser();
  private final Map<String, ZoneId> zones = new HashMap<>();

  public JsonRows(ZoneId zone) {
    runs = new RunRows(zone, () -> null, (row, what) -> {});
    times = new TimeParser(zone, () -> null);
  }

  public Attempt attempt(JsonNode item) {
    CsvRow row = row(item, "task", "cycle", "state");
    Task.checkName(row.text("task"));
    return runs.read(row, row.text("task"));
  }

  public Edge edge(JsonNode item) {
    return GraphFiles.edge(row(item, "upstream", "downstream"));
  }

  public Task task(JsonNode item) {
    return GraphFiles.task(row(item, "task"), schedules, zones, times);
  }

  private static CsvRow row(JsonNode item, String... required) {
    if (!item.isObject()) {
      throw new BadInputException(FormatPhrase.NOT_AN_OBJECT.text(String.join(", ", required)));
    }
    Map<String, Integer> columns = new HashMap<>();
    String[] cells = new String[item.size()];
    int count = 0;
    for (Map.Entry<String, JsonNode> field : item.properties()) {
      JsonNode value = field.getValue();
      String name = field.getKey().toLowerCase(Locale.ROOT);
      boolean read =
          RunsFile.REQUIRED.contains(name)
              || RunsFile.OPTIONAL.contains(name)
              || GraphFiles.TASK_OPTIONS.contains(name)
              || GraphFiles.EDGE_OPTIONS.contains(name)
              || name.endsWith("stream");
      if (read && (value.isContainerNode() || value.asText().length() > LONGEST_VALUE)) {
        throw new BadInputException(
            FormatPhrase.BAD_FIELD_VALUE.text(
                name, name.matches("task|.*stream") ? "1,000" : "4,000"));
      }
      columns.put(name, count);
      cells[count++] =
          value.isNull()
              ? ""
              : value.isFloatingPointNumber() && Double.isFinite(value.doubleValue())
                  ? value.decimalValue().toPlainString()
                  : value.asText();
    }
    for (String name : required) {
      if (!columns.containsKey(name)) {
        throw new BadInputException(FormatPhrase.FIELD_MISSING.text(name));
      }
    }
    return new CsvRow(cells, columns, 0);
  }
}
