package dev.daybreak.metrics;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.daybreak.core.metric.Point;
import dev.daybreak.core.metric.Precision;
import dev.daybreak.core.metric.Samples;
import dev.daybreak.store.Database;
import dev.daybreak.testing.Outside;
import dev.daybreak.watch.port.store.StoreException;
import java.io.File;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.reflect.Proxy;
import java.lang.reflect.UndeclaredThrowableException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The cluster is a process of its own, and is reached through Phoenix's own client jar. */
@Tag("phoenix")
class PhoenixMetricsTest extends MetricsContract {
  private static final Path BUILT = Outside.ROOT.resolve("phoenix-cluster/target");
  private static final List<Path> CLIENT =
      List.of(BUILT.resolve("phoenix-client.jar"), BUILT.resolve("reload4j.jar"));
  private static Process cluster;
  private static String url;
  private static PhoenixSampleStorage phoenix;

  @TempDir Path folder;

  @BeforeAll
  static void startCluster(@TempDir Path own) throws IOException {
    List<String> command =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx3g",
                "-XX:TieredStopAtLevel=1",
                "-Djava.net.preferIPv4Stack=true"));
    command.addAll(
        ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
            .filter(flag -> flag.startsWith("--add-opens"))
            .toList());
    command.addAll(
        List.of(
            "-cp",
            BUILT.resolve("classes")
                + File.pathSeparator
                + Files.readString(BUILT.resolve("classpath")),
            "dev.daybreak.phoenix.MiniCluster"));
    cluster =
        new ProcessBuilder(command)
            .directory(own.toFile())
            .redirectError(BUILT.resolve("cluster.log").toFile())
            .start();
    url = cluster.inputReader(UTF_8).readLine();
    assertThat(url).as("see " + BUILT.resolve("cluster.log")).startsWith("jdbc:phoenix");
    phoenix = new PhoenixSampleStorage(url, CLIENT);
  }

  @AfterAll
  static void stopCluster() throws InterruptedException {
    cluster.destroyForcibly().waitFor();
  }

  @Override
  Database emptyDatabase() {
    return Database.sqlite(folder.resolve("metrics.db"), Metrics.SCHEMA);
  }

  @Override
  SampleStorage emptyStorage() {
    Stream.of("sample", "rollup", "member")
        .forEach(table -> phoenix.execute("DELETE FROM daybreak_" + table));
    return phoenix;
  }

  @Override
  int batches() {
    return 40;
  }

  @Test
  void aRegionServerThatStopsDuringARollUpChangesNoRow() throws IOException {
    Samples samples = new Samples();
    IntStream.range(0, 40)
        .forEach(
            host ->
                IntStream.range(0, 60)
                    .forEach(
                        step ->
                            samples.of(key("m", "h" + host)).add(START + step * 2L * MIN, host)));
    clock.millis = START + DY + MIN;
    metrics.write(samples);
    AtomicInteger windows = new AtomicInteger();
    restart(
        (SampleStorage)
            Proxy.newProxyInstance(
                SampleStorage.class.getClassLoader(),
                new Class<?>[] {SampleStorage.class},
                (self, method, arguments) -> {
                  if (method.getName().equals("rollUp") && windows.incrementAndGet() == 3) {
                    cluster.outputWriter(UTF_8).append("stop one\n").flush();
                  }
                  return method.invoke(sampleStorage, arguments);
                }));
    for (int tries = 0; tries < 10 && metrics.progress().get(2).checkpoint() == 0; tries++) {
      try {
        metrics.cycle();
      } catch (UndeclaredThrowableException e) {
        assertThat(e.getCause()).hasCauseInstanceOf(StoreException.class);
      }
    }
    assertThat(cluster.inputReader(UTF_8).readLine()).isEqualTo("stopped one of 2");
    assertThat(read(Precision.MINUTES)).hasSize(24).extracting(Point::mean).containsOnly(19.5);
    assertThat(read(Precision.DAYS))
        .containsExactly(new Point(START, 46_800, 2400, 0, 39, 24 * 780, 24, 0, 0));
  }

  @Test
  void migrateMovesAHistoryThereAndNeitherPlaceIsThenMistakenForTheOther() {
    restart(new SqlSampleStorage());
    send("h1", START, 1, 3);
    cycleAt(START + DY + MIN);
    send("h2", START, 8);
    assertThatThrownBy(() -> SampleStorageMove.check(database, true))
        .hasMessageContaining("run daybreak migrate");
    assertThat(SampleStorageMove.move(database, sampleStorage)).isEqualTo(4);
    assertThat(read(Precision.SECONDS, "%")).isEmpty();
    assertThatThrownBy(() -> SampleStorageMove.check(database, false))
        .hasMessageContaining("are in Phoenix");
    restart(sampleStorage);
    everyLevel(point -> assertThat(point.mean()).isEqualTo(4));
  }
}
