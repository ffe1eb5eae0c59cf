package dev.daybreak.app.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Runs Jazzer on each parser for five minutes. An input that it finds is left in target/fuzz. */
@Tag("fuzz")
class FuzzTest {
  @TempDir Path folder;

  @ParameterizedTest
  @EnumSource
  void everyInputGetsAResultOrARefusalQuickly(FuzzedParser parser) throws Exception {
    Path finds = Files.createDirectories(Path.of("target/fuzz", parser.name())).toAbsolutePath();
    Path corpus = Files.createDirectories(finds.resolve("corpus"));
    for (String seed : parser.seeds()) {
      Files.writeString(corpus.resolve("seed" + seed.hashCode()), seed);
    }
    Process jazzer =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx512m",
                "-XX:+UseSerialGC",
                "-Dparser=" + parser,
                "-Dfolder=" + folder,
                "-cp",
                System.getProperty("java.class.path"),
                "com.code_intelligence.jazzer.Jazzer",
                "--target_class=" + FuzzedParser.class.getName(),
                "--instrumentation_includes=dev.daybreak.**",
                "--custom_hook_includes=dev.daybreak.sources.**:dev.daybreak.app.config.**:dev.daybreak.watch.command.**:dev.daybreak.core.time.**",
                "-max_total_time=300",
                "-timeout=10",
                "-max_len=2000",
                corpus.toString())
            .directory(finds.toFile())
            .redirectErrorStream(true)
            .redirectOutput(finds.resolve("log").toFile())
            .start();

    assertThat(jazzer.waitFor()).as("the exit code; see %s", finds).isZero();
  }
}
