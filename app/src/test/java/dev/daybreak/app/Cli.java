package dev.daybreak.app;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.daybreak.app.cli.Daybreak;
import dev.daybreak.testing.Outside;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** One run of the command line. */
public record Cli(int exit, String out, String err) {
  public static final Path EXAMPLE = Outside.ROOT.resolve("examples/shop");

  public static Cli run(Object... arguments) {
    return runWith(InstantSource.system(), Map.of(), arguments);
  }

  public static Cli runWith(
      InstantSource clock, Map<String, String> environment, Object... arguments) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    int exit =
        Daybreak.run(
            new PrintWriter(out),
            new PrintWriter(err),
            clock,
            environment,
            Arrays.stream(arguments).map(Object::toString).toArray(String[]::new));
    return new Cli(exit, out.toString(), err.toString());
  }

  /** The command line in a process of its own. */
  public static ProcessBuilder process(Map<String, String> environment, Object... arguments) {
    ProcessBuilder builder = Outside.java(Daybreak.class, arguments);
    builder.environment().putAll(environment);
    return builder;
  }

  public JsonNode json() throws IOException {
    assertThat(exit).as(err).isZero();
    return new ObjectMapper().readTree(out);
  }

  public static List<JsonNode> jsonLines(Path file) throws IOException {
    try (var lines =
        new ObjectMapper().readerFor(JsonNode.class).<JsonNode>readValues(file.toFile())) {
      return lines.readAll();
    }
  }
}
