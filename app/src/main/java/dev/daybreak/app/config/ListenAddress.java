package dev.daybreak.app.config;

import dev.daybreak.formats.yaml.YamlValue;
import java.util.function.Function;

/** Where a port listens. */
public record ListenAddress(String host, int port) {
  static ListenAddress of(YamlValue keys, int usualPort) {
    return new ListenAddress(
        keys.get("listen").orElse(Function.identity(), "127.0.0.1"),
        keys.get("port").integer(0, 65_535, usualPort));
  }
}
