package dev.daybreak.app.config;

import static java.util.Objects.requireNonNull;

import dev.daybreak.formats.json.Json;
import dev.daybreak.formats.yaml.KeyTrace;
import dev.daybreak.formats.yaml.Mistakes;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * Makes the JSON Schema of the configuration, by watching its readers go through an example that
 * has every kind of entry.
 */
public final class ConfigSchema {
  private ConfigSchema() {}

  public static String text() throws IOException {
    Path file = Files.createTempFile("daybreak", ".yaml");
    try (InputStream example =
        requireNonNull(ConfigSchema.class.getResourceAsStream("every-entry.yaml"))) {
      Files.write(file, example.readAllBytes());
      KeyTrace trace = new KeyTrace();
      if (ServerFile.check(file, Mistakes.thrown(), trace).isEmpty()) {
        throw new IllegalStateException("every-entry.yaml was refused");
      }
      Map<String, Object> schema = new LinkedHashMap<>();
      schema.put("$schema", "http://json-schema.org/draft-07/schema#");
      schema.put("title", "Daybreak's configuration");
      schema.putAll(trace.schema());
      return Json.MAPPER.writerWithDefaultPrettyPrinter().writeValueAsString(schema) + "\n";
    } finally {
      Files.delete(file);
    }
  }
}
