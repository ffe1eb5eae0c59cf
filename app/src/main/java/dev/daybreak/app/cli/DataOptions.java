package dev.daybreak.app.cli;

import dev.daybreak.app.config.StorageSettings;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The data that a command works on. */
final class DataOptions {
  private final Map<String, String> environment;

  @Option(
      names = "--data",
      required = true,
      paramLabel = "DATA",
      description = "The server's data folder.")
  Path folder;

  @Option(
      names = "--config",
      paramLabel = "FILE",
      description = "The server's configuration, if that names a database.")
  private @Nullable Path config;

  DataOptions(Map<String, String> environment) {
    this.environment = environment;
  }

  StorageSettings storage() {
    return config == null ? StorageSettings.FOLDER : StorageSettings.read(config, environment);
  }
}
