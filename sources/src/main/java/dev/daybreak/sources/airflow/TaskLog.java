package dev.daybreak.sources.airflow;

import com.fasterxml.jackson.databind.JsonNode;
import dev.daybreak.formats.json.Json;
import dev.daybreak.formats.text.ErrorExcerpt;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Picks the lines that explain a failure from the end of a task's log. */
final class TaskLog {
  /** Airflow 2 begins each entry with its time, its source line and its level. */
  private static final Pattern ENTRY =
      Pattern.compile("\\[[\\dT:.,+ -]{19,40}] \\{[^}]{1,200}} ([A-Z]+) - (.*)");

  /** What Airflow itself writes around every task. */
  private static final Pattern ROUTINE =
      Pattern.compile(
          "::(end)?group::.*|Task failed with exception|Marking task as .*|Task exited with return code.*|Command exited with return code.*|\\d+ downstream tasks scheduled.*|Failed to execute job .*|Executing callback.*|Output:|Running command: .*|Tmp dir root location.*");

  private static final int OUTPUT_LINES = 3;

  private TaskLog() {}

  static String error(String log) {
    List<String> output = new ArrayList<>();
    String exception = "";
    boolean inTraceback = false;
    for (String line : log.lines().toList()) {
      JsonNode entry = structured(line);
      Matcher plain = ENTRY.matcher(line);
      if (entry.has("error_detail")) {
        return joined(
            output,
            Json.first(entry.at("/error_detail/0"), "exc_type")
                + ": "
                + Json.first(entry.at("/error_detail/0"), "exc_value"));
      } else if (entry.isObject() || plain.matches()) {
        if (!exception.isEmpty()) {
          break;
        }
        String text = entry.isObject() ? Json.first(entry, "event") : plain.group(2);
        inTraceback = text.equals("Task failed with exception");
        // Airflow's own entries about loading the DAG say nothing of the task.
        if (!ROUTINE.matcher(text).matches()
            && !Json.first(entry, "logger").matches("airflow\\.(?!task).*|supervisor")) {
          output.add(text);
        }
      } else if (!inTraceback) {
        output.add(line);
      } else if (line.matches("Traceback .*|During handling .*|The above exception .*")) {
        exception = "";
      } else if (!exception.isEmpty() || !line.matches("\\s.*|")) {
        exception += line + "\n";
      }
    }
    return joined(output, exception);
  }

  /** A command's exception gives only its exit code, so the reason is in the output before it. */
  private static String joined(List<String> output, String exception) {
    boolean saysLittle =
        exception.isEmpty()
            || Pattern.compile("exit code|exit status|return code|Error code|returned a failure")
                .matcher(exception)
                .find();
    List<String> before =
        saysLittle
            ? output.subList(Math.max(0, output.size() - OUTPUT_LINES), output.size())
            : List.of();
    return String.join("\n", before)
        + "\n"
        + (saysLittle ? exception : ErrorExcerpt.beginning(exception));
  }

  private static JsonNode structured(String line) {
    try {
      return line.startsWith("{") && line.contains("\"event\"")
          ? Json.tree(line)
          : Json.MAPPER.missingNode();
    } catch (IOException e) {
      return Json.MAPPER.missingNode();
    }
  }
}
