package dev.daybreak.metrics;

import static org.assertj.core.api.Assertions.assertThat;

import dev.daybreak.core.metric.Samples;
import dev.daybreak.store.Database;
import dev.daybreak.testing.Postgres;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PostgresMetricsTest extends MetricsContract {
  @Override
  Database emptyDatabase() throws Exception {
    return Database.postgres(Postgres.get().database(), Metrics.SCHEMA, 60);
  }

  @Test
  void twoServersWriteWhileOneRollsUpAndNoSampleIsLost() throws Exception {
    clock.millis = START + DY + HR;
    List<CompletableFuture<Void>> writers =
        IntStream.range(0, 2)
            .mapToObj(
                server ->
                    CompletableFuture.runAsync(
                        () -> {
                          Metrics own =
                              new Metrics(
                                  database,
                                  sampleStorage,
                                  clock,
                                  () -> new MetricSettings(zone, keep, way));
                          IntStream.range(0, 200)
                              .forEach(
                                  i ->
                                      own.write(
                                          new Samples()
                                              .of(key("m", "h" + i % 7))
                                              .add(START + 2L * i + server, 1)));
                        },
                        work -> new Thread(work).start()))
            .toList();
    while (!writers.stream().allMatch(Future::isDone)) {
      metrics.cycle();
    }
    writers.forEach(CompletableFuture::join);
    everyLevel(point -> assertThat(point.count()).isEqualTo(400));
  }
}
