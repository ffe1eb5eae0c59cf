package dev.daybreak.app.config;

import dev.daybreak.formats.yaml.Secrets;
import dev.daybreak.formats.yaml.YamlValue;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * Where a server's data is, if not in its folder. What is not configured is empty.
 *
 * @param database PostgreSQL's URL
 */
public record StorageSettings(String database, String phoenixUrl, List<Path> phoenixJars) {
  public static final StorageSettings FOLDER = new StorageSettings("", "", List.of());

  /**
   * Reads only the storage keys, so errors or missing secrets elsewhere in the file do not matter.
   */
  public static StorageSettings read(Path file, Map<String, String> environment) {
    return of(YamlValue.read(file), new Secrets(environment));
  }

  static StorageSettings of(YamlValue root, Secrets secrets) {
    YamlValue phoenix = root.get("metrics").get("phoenix").only("url jars");
    return new StorageSettings(
        secrets.text(root.get("database")),
        phoenix.present()
            ? secrets.text(phoenix.required("url", "\"jdbc:phoenix+zk:zk1:2181\""))
            : "",
        phoenix.present()
            ? phoenix.required("jars", "[phoenix-client.jar]").items().stream()
                .map(YamlValue::path)
                .toList()
            : List.of());
  }

  /** Hides the fields, because a URL may hold a password. */
  @Override
  public String toString() {
    return "the storage";
  }
}
