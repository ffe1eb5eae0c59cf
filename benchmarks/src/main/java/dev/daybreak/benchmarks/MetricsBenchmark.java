package dev.daybreak.benchmarks;

import static dev.daybreak.core.time.Times.DAY;
import static dev.daybreak.core.time.Times.HOUR;
import static java.util.Objects.requireNonNullElse;

import dev.daybreak.core.metric.Precision;
import dev.daybreak.core.metric.Samples;
import dev.daybreak.core.metric.SeriesKey;
import dev.daybreak.formats.json.Json;
import dev.daybreak.metrics.MetricSettings;
import dev.daybreak.metrics.Metrics;
import dev.daybreak.metrics.SqlSampleStorage;
import dev.daybreak.store.Database;
import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Sends one load to Daybreak, Prometheus and VictoriaMetrics, and then measures a year of history.
 * The arguments choose among daybreak, peers and year.
 */
public final class MetricsBenchmark {
  private static final long DAY_MILLIS = DAY * 1000;

  private record IngestFigures(double perSecond, double bytesEach) {}

  private MetricsBenchmark() {}

  public static void main(String[] arguments) throws IOException, InterruptedException {
    List<String> parts =
        arguments.length == 0 ? List.of("daybreak", "peers", "year") : List.of(arguments);
    SampleLoad load = new SampleLoad();
    IngestFigures own = parts.contains("daybreak") ? daybreak(load) : null;
    if (parts.contains("peers")) {
      peer(
          load,
          own,
          "/-/ready",
          "prometheus",
          "--config.file=/dev/null",
          "--web.enable-remote-write-receiver",
          "--web.listen-address=%2$s",
          "--storage.tsdb.path=%1$s");
      peer(
          load,
          own,
          "/health",
          "victoria-metrics",
          "-httpListenAddr=%2$s",
          "-storageDataPath=%1$s");
    }
    if (parts.contains("year")) {
      year();
    }
  }

  private static IngestFigures daybreak(SampleLoad load) throws IOException, InterruptedException {
    try (Served server = new Served(Served.nightZone(), List.of(), "512m")) {
      server.restart();
      long began = System.nanoTime();
      CompletableFuture<Double> sending = load.sendTo(server.url);
      DoubleStream.Builder pages = DoubleStream.builder();
      long heap = 0;
      for (; !sending.isDone(); Thread.sleep(1000)) {
        pages.add(server.fail());
        heap = Math.max(heap, server.heapMegabytes());
      }
      while (Json.MAPPER
          .readTree(server.send("/api/v1/metrics/status", ""))
          .findValues("waiting")
          .stream()
          .anyMatch(waiting -> waiting.asInt() > 0)) {
        Thread.sleep(100);
      }
      System.out.printf(
          "Daybreak, counted until every window is rolled up: %,.0f samples a second%n",
          SampleLoad.SAMPLES / ((System.nanoTime() - began) / 1e9));
      System.out.println(
          "Failure to webhook meanwhile, "
              + Served.spread(pages.build().toArray())
              + "; heap at most "
              + heap
              + " MB of 512");
      server.stop();
      return report("Daybreak", sending.join(), server.data);
    }
  }

  private static void peer(
      SampleLoad load, @Nullable IngestFigures own, String ready, String... command)
      throws IOException, InterruptedException {
    if (Stream.of(requireNonNullElse(System.getenv("PATH"), "").split(File.pathSeparator, -1))
        .noneMatch(place -> Files.isExecutable(Path.of(place, command[0])))) {
      System.out.println(command[0] + " is not installed, so it is left out");
      return;
    }
    Path folder = Files.createTempDirectory("daybreak-benchmark");
    String address;
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      address = "127.0.0.1:" + free.getLocalPort();
    }
    Process process =
        new ProcessBuilder(Stream.of(command).map(word -> word.formatted(folder, address)).toList())
            .redirectErrorStream(true)
            .redirectOutput(ProcessBuilder.Redirect.DISCARD)
            .start();
    double seconds;
    try {
      while (!Served.HTTP
          .sendAsync(
              HttpRequest.newBuilder(URI.create("http://" + address + ready)).build(),
              HttpResponse.BodyHandlers.discarding())
          .handle((reply, failure) -> reply != null && reply.statusCode() == 200)
          .join()) {
        if (process.waitFor(100, TimeUnit.MILLISECONDS)) {
          throw new IOException(command[0] + " did not start");
        }
      }
      seconds = load.sendTo("http://" + address).join();
    } finally {
      process.destroy();
      process.waitFor();
    }
    IngestFigures theirs = report(command[0], seconds, folder);
    if (own != null) {
      System.out.printf(
          "  Daybreak has %.2f times its speed, and takes %.2f times its disk%n",
          own.perSecond() / theirs.perSecond(), own.bytesEach() / theirs.bytesEach());
    }
  }

  private static IngestFigures report(String name, double seconds, Path folder) throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      IngestFigures figures =
          new IngestFigures(
              SampleLoad.SAMPLES / seconds,
              files.filter(Files::isRegularFile).mapToLong(file -> file.toFile().length()).sum()
                  / (double) SampleLoad.SAMPLES);
      System.out.printf(
          "%s: %,.0f samples a second, %.1f bytes a sample in its folder%n",
          name, figures.perSecond(), figures.bytesEach());
      return figures;
    }
  }

  /** Every series has a sample a day, and nothing expires, so that every level grows. */
  private static void year() throws IOException, InterruptedException {
    java.util.logging.Logger.getLogger("").setLevel(java.util.logging.Level.WARNING);
    try (Served server = new Served(ZoneOffset.UTC, List.of(), "512m")) {
      long today = Instant.now().truncatedTo(ChronoUnit.DAYS).toEpochMilli();
      MetricSettings forEver =
          new MetricSettings(
              ZoneOffset.UTC,
              Arrays.stream(Precision.values())
                  .collect(Collectors.toMap(one -> one, one -> 800 * DAY)),
              MetricSettings.RollUpMethod.DATABASE);
      try (Database database =
          Database.sqlite(
              Files.createDirectories(server.data).resolve("metrics.db"), Metrics.SCHEMA)) {
        Metrics metrics =
            new Metrics(database, new SqlSampleStorage(), InstantSource.system(), () -> forEver);
        for (int day = 1; day <= 365; day++) {
          long at = today - (367 - day) * DAY_MILLIS;
          metrics.write(samples(at, 1));
          metrics.cycle();
          if (day == 36 || day == 365) {
            System.out.println(
                "With "
                    + day
                    + " days stored, a cycle over 300,000 new samples, "
                    + Served.spread(
                        IntStream.rangeClosed(1, 5)
                            .mapToDouble(hour -> cycle(metrics, at + hour * HOUR * 1000))
                            .toArray()));
          }
        }
      }
      server.restart();
      double[] millis = new double[200];
      for (int i = 0; i < millis.length; i++) {
        long began = System.nanoTime();
        String reply =
            server.send(
                "/ws/v1/timeline/metrics?metricNames=metric_"
                    + i % 100
                    + "&hostname=host"
                    + i / 2
                    + "&startTime="
                    + (today - 366 * DAY_MILLIS)
                    + "&endTime="
                    + today,
                "");
        millis[i] = (System.nanoTime() - began) / 1e6;
        if (Json.MAPPER.readTree(reply).at("/metrics/0/metrics").size() != 365) {
          throw new IOException(reply);
        }
      }
      System.out.println("A year of one series, " + Served.spread(millis));
    }
  }

  private static double cycle(Metrics metrics, long at) {
    metrics.write(samples(at, 30));
    long began = System.nanoTime();
    metrics.cycle();
    return (System.nanoTime() - began) / 1e6;
  }

  private static Samples samples(long at, int each) {
    Samples samples = new Samples();
    for (int series = 0; series < SampleLoad.SERIES; series++) {
      samples.of(new SeriesKey("metric_" + series % 100, "", "load", "", "host" + series / 100));
      for (int i = 0; i < each; i++) {
        samples.add(at + i * 10_000L, series * Math.PI + i);
      }
    }
    return samples;
  }
}
