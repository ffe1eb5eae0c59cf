package dev.daybreak.app.config;

import dev.daybreak.core.settings.Deadline;
import dev.daybreak.core.settings.Settings;
import dev.daybreak.core.settings.Timing;
import dev.daybreak.core.time.TimeOffset;
import dev.daybreak.formats.json.Json;
import java.util.Map;
import java.util.stream.Collectors;

/** Writes a first daybreak.yaml. */
public final class SettingsText {
  private SettingsText() {}

  /** The {@code source} is the keys of one entry under sources; empty for none. */
  public static String of(String comment, Settings settings, Map<String, String> source) {
    StringBuilder yaml =
        new StringBuilder(
            "# "
                + comment
                + "\ntimezone: "
                + scalar(settings.zone().getId())
                + "\ndeadlines:"
                + (settings.deadlines().isEmpty() ? " []\n" : "\n"));
    for (Deadline deadline : settings.deadlines()) {
      yaml.append("  - name: ")
          .append(scalar(deadline.name()))
          .append("\n    tasks: ")
          .append(deadline.tasks().stream().map(SettingsText::scalar).toList());
      yaml.append("\n    ").append(deadline.timing().text()).append('\n');
      if (deadline.timing() instanceof Timing.Due due && due.cutoff() != null) {
        yaml.append("    cutoff: ").append(new TimeOffset(0, due.cutoff()).text()).append('\n');
      }
      yaml.append(deadline.team().isEmpty() ? "" : "    team: " + scalar(deadline.team()) + "\n");
      yaml.append(
          deadline.info().target() == 0 ? "" : "    target: " + deadline.info().target() + "\n");
    }
    if (!source.isEmpty()) {
      yaml.append("sources:\n  - ")
          .append(
              source.entrySet().stream()
                  .map(key -> key.getKey() + ": " + scalar(key.getValue()))
                  .collect(Collectors.joining("\n    ")))
          .append('\n');
    }
    return yaml.toString();
  }

  /**
   * Quotes text for YAML where needed. JSON quoting is used, since a JSON string is also valid
   * YAML.
   */
  private static String scalar(String text) {
    return text.matches("(?!(?i)null$)\\p{L}[\\p{L}\\d_./-]*") ? text : Json.text(text);
  }
}
