package dev.daybreak.metrics;

import static dev.daybreak.core.time.Times.DAY;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import dev.daybreak.core.metric.Curve;
import dev.daybreak.core.metric.Point;
import dev.daybreak.core.metric.Precision;
import dev.daybreak.core.metric.Samples;
import dev.daybreak.core.metric.Selector;
import dev.daybreak.core.metric.SeriesKey;
import dev.daybreak.messages.Text;
import dev.daybreak.store.Database;
import java.lang.reflect.Proxy;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.ConcurrentModificationException;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletionException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.LongUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** What every place that keeps samples must do. */
abstract class MetricsContract {
  static final long MIN = 60_000;
  static final long HR = 60 * MIN;
  static final long DY = 24 * HR;
  static final ZoneId BERLIN = ZoneId.of("Europe/Berlin");

  /** Midnight in Berlin, on the day before its summer time ends. */
  static final long START = Instant.parse("2026-10-23T22:00:00Z").toEpochMilli();

  final MovedClock clock = new MovedClock(START);
  ZoneId zone = BERLIN;
  MetricSettings.RollUpMethod way = MetricSettings.RollUpMethod.DATABASE;
  Map<Precision, Long> keep = new HashMap<>(MetricSettings.USUAL_KEEP);
  Database database;
  SampleStorage sampleStorage;
  Metrics metrics;

  abstract Database emptyDatabase() throws Exception;

  SampleStorage emptyStorage() throws Exception {
    return new SqlSampleStorage();
  }

  /** How many requests the property test spreads over its sixty hours. */
  int batches() {
    return 150;
  }

  @BeforeEach
  void open() throws Exception {
    database = emptyDatabase();
    sampleStorage = emptyStorage();
    restart(sampleStorage);
  }

  @AfterEach
  void close() {
    database.close();
  }

  void restart(SampleStorage used) {
    metrics = new Metrics(database, used, clock, () -> new MetricSettings(zone, keep, way), 50);
  }

  static SeriesKey key(String name, String host) {
    return new SeriesKey(name, "", "HOST", "", host);
  }

  /** A value every ten seconds. */
  WriteResult send(String host, long from, double... values) {
    Samples samples = new Samples().of(key("m", host));
    for (int i = 0; i < values.length; i++) {
      samples.add(from + i * 10_000L, values[i]);
    }
    clock.millis = Math.max(clock.millis, from + values.length * 10_000L);
    return metrics.write(samples);
  }

  void cycleAt(long at) {
    clock.millis = at;
    metrics.cycle();
  }

  List<Point> read(Precision precision, String... hosts) {
    return metrics
        .read(new Selector("m", "", "", List.of(hosts)), precision, START - DY, START + 500 * DY)
        .stream()
        .flatMap(curve -> curve.points().stream())
        .toList();
  }

  /**
   * Before the roll-up and after it, every level has one point for the cluster, which passes a
   * check.
   */
  void everyLevel(Consumer<Point> check) {
    for (int pass = 0; pass < 2; pass++) {
      RollUpJob.LEVELS.forEach(
          precision ->
              assertThat(read(precision)).as("%s", precision).singleElement().satisfies(check));
      cycleAt(START + DY + MIN);
    }
    assertThat(metrics.progress())
        .allSatisfy(level -> assertThat(level.checkpoint()).isGreaterThan(START));
  }

  private record Sent(SeriesKey key, long at, double value) {}

  @ParameterizedTest
  @CsvSource({"DATABASE, 1", "JAVA, 2", "DATABASE, 3", "JAVA, 4"})
  void shuffledRepeatedAndLateSamplesRollUpAsADirectComputationDoesWhateverCrashes(
      MetricSettings.RollUpMethod chosen, long seed) {
    way = chosen;
    Random random = new Random(seed);
    AtomicInteger crashes = new AtomicInteger();
    SampleStorage crashing =
        (SampleStorage)
            Proxy.newProxyInstance(
                SampleStorage.class.getClassLoader(),
                new Class<?>[] {SampleStorage.class},
                (self, method, arguments) -> {
                  int luck = random.nextInt(30);
                  Object result = luck == 0 ? null : method.invoke(sampleStorage, arguments);
                  if (luck <= 1) {
                    throw new ConcurrentModificationException("crash " + crashes.incrementAndGet());
                  }
                  return result;
                });
    Consumer<Runnable> untilDone =
        step -> {
          for (boolean done = false; !done; ) {
            try {
              step.run();
              done = true;
            } catch (ConcurrentModificationException | CompletionException e) {
              assertThat(e).hasMessageContaining("crash");
              restart(crashing);
            }
          }
        };
    restart(crashing);
    List<Sent> sent = new ArrayList<>();
    Set<List<Object>> places = new HashSet<>();
    for (int batch = 0; batch < batches(); batch++) {
      clock.millis = START + (batch + 1) * 60L * HR / batches();
      List<Sent> some = new ArrayList<>();
      // Some fall on a window's edge, and some in the hour that is repeated.
      long around =
          Math.max(
              START,
              batch % 10 == 9 && clock.millis > START + 28 * HR
                  ? START + 26 * HR + random.nextLong(2 * HR)
                  : clock.millis - random.nextLong(random.nextInt(4) == 0 ? 20 * HR : 20 * MIN));
      for (int i = 0; i < 12; i++) {
        long at = i % 4 == 0 ? around - around % (5 * MIN) : around + random.nextLong(4 * MIN);
        Sent one =
            new Sent(
                key(random.nextBoolean() ? "m" : "n", "h" + random.nextInt(3)),
                at,
                random.nextInt(5) == 0
                    ? 0
                    : (random.nextDouble() - 0.3) * Math.pow(10, random.nextInt(9) - 4));
        if (places.add(List.of(one.key(), at))) {
          some.add(one);
        }
      }
      sent.addAll(some);
      random
          .ints(3, Math.max(0, sent.size() - 30), sent.size())
          .mapToObj(sent::get)
          .forEach(some::add);
      Collections.shuffle(some, random);
      Samples samples = new Samples();
      some.forEach(one -> samples.of(one.key()).add(one.at(), one.value()));
      untilDone.accept(() -> assertThat(metrics.write(samples).problems()).isEmpty());
      if (random.nextInt(3) == 0) {
        untilDone.accept(() -> metrics.cycle());
      }
    }
    assertThat(crashes.get()).isPositive();
    restart(sampleStorage);
    assertEqualsDirect(sent);
    cycleAt(START + 4 * DY);
    assertThat(metrics.progress()).allSatisfy(level -> assertThat(level.waiting()).isZero());
    assertEqualsDirect(sent);
  }

  private static final Map<Precision, LongUnaryOperator> STARTS =
      Map.of(
          Precision.MINUTES,
          at -> at - at % (5 * MIN),
          Precision.HOURS,
          at -> at - at % HR,
          Precision.DAYS,
          at ->
              LocalDate.ofInstant(Instant.ofEpochMilli(at), BERLIN)
                  .atStartOfDay(BERLIN)
                  .toInstant()
                  .toEpochMilli());

  private void assertEqualsDirect(List<Sent> sent) {
    STARTS.forEach(
        (precision, start) ->
            Stream.of(List.<String>of(), Selector.EACH_HOST)
                .forEach(
                    hosts -> {
                      Map<List<Object>, List<Sent>> expected =
                          sent.stream()
                              .collect(
                                  Collectors.groupingBy(
                                      one ->
                                          List.of(
                                              hosts.isEmpty() ? one.key().withoutHost() : one.key(),
                                              start.applyAsLong(one.at()))));
                      for (Curve curve :
                          metrics.read(
                              new Selector("%", "", "", hosts), precision, START, START + 5 * DY)) {
                        for (Point point : curve.points()) {
                          List<Sent> own =
                              requireNonNull(expected.remove(List.of(curve.key(), point.at())));
                          DoubleSummaryStatistics direct =
                              own.stream().mapToDouble(Sent::value).summaryStatistics();
                          double overHosts =
                              own.stream()
                                  .collect(
                                      Collectors.groupingBy(
                                          one -> one.at() / (5 * MIN),
                                          Collectors.groupingBy(
                                              Sent::key, Collectors.averagingDouble(Sent::value))))
                                  .values()
                                  .stream()
                                  .mapToDouble(
                                      means ->
                                          means.values().stream()
                                              .mapToDouble(Double::doubleValue)
                                              .sum())
                                  .average()
                                  .orElseThrow();
                          assertThat(List.of(point.count(), point.min(), point.max()))
                              .isEqualTo(
                                  List.of(direct.getCount(), direct.getMin(), direct.getMax()));
                          assertThat(point.sum())
                              .isCloseTo(direct.getSum(), within(Math.abs(direct.getSum()) * 1e-9));
                          assertThat(point.overHosts())
                              .isCloseTo(overHosts, within(Math.abs(overHosts) * 1e-9));
                        }
                      }
                      assertThat(expected).isEmpty();
                    }));
  }

  @ParameterizedTest
  @CsvSource({"DATABASE, 1", "JAVA, 2", "DATABASE, 3"})
  void increasesAreExactAcrossResetsGapsLateSamplesAndHostsThatComeAndGo(
      MetricSettings.RollUpMethod chosen, long seed) {
    way = chosen;
    Random random = new Random(seed);
    List<CounterHistory.CounterSample> all =
        new CounterHistory(random, START, START + 70 * HR, batches() / 2).samples;
    long every = 5 * HR;
    Map<Long, List<CounterHistory.CounterSample>> byArrival =
        all.stream()
            .collect(
                Collectors.groupingBy(
                    one ->
                        (one.at() + (random.nextInt(4) == 0 ? random.nextLong(30 * HR) : 0)) / every
                            + 1,
                    TreeMap::new,
                    Collectors.toList()));
    byArrival.forEach(
        (slot, some) -> {
          cycleAt(slot * every);
          Collections.shuffle(some, random);
          Samples samples = new Samples();
          some.forEach(one -> samples.of(key("m", one.host())).add(one.at(), one.value()));
          assertThat(metrics.write(samples).problems()).isEmpty();
        });
    assertCounted(all);
    cycleAt(START + 6 * DY);
    assertThat(metrics.progress()).allSatisfy(level -> assertThat(level.waiting()).isZero());
    assertCounted(all);
  }

  private void assertCounted(List<CounterHistory.CounterSample> all) {
    STARTS.forEach(
        (precision, start) ->
            Stream.of(List.<String>of(), Selector.EACH_HOST)
                .forEach(
                    hosts -> {
                      Map<String, List<CounterHistory.CounterSample>> expected =
                          all.stream()
                              .collect(
                                  Collectors.groupingBy(
                                      one ->
                                          (hosts.isEmpty() ? "" : one.host())
                                              + " "
                                              + start.applyAsLong(one.at())));
                      for (Curve curve :
                          metrics.read(
                              new Selector("m", "", "", hosts), precision, START, START + 5 * DY)) {
                        for (Point point : curve.points()) {
                          List<CounterHistory.CounterSample> own =
                              requireNonNull(
                                  expected.remove(curve.key().host() + " " + point.at()));
                          double rate =
                              own.stream()
                                  .collect(
                                      Collectors.groupingBy(
                                          one -> one.at() / (5 * MIN),
                                          Collectors.groupingBy(
                                              CounterHistory.CounterSample::host)))
                                  .values()
                                  .stream()
                                  .mapToDouble(
                                      part ->
                                          part.values().stream()
                                              .mapToDouble(
                                                  host ->
                                                      1000
                                                          * host.stream()
                                                              .mapToDouble(
                                                                  CounterHistory.CounterSample
                                                                      ::counted)
                                                              .sum()
                                                          / Math.max(
                                                              1,
                                                              host.stream()
                                                                  .mapToLong(
                                                                      CounterHistory.CounterSample
                                                                          ::interval)
                                                                  .sum()))
                                              .sum())
                                  .average()
                                  .orElseThrow();
                          assertThat(point.increase())
                              .as("%s %s", precision, point)
                              .isEqualTo(
                                  own.stream()
                                      .mapToDouble(CounterHistory.CounterSample::counted)
                                      .sum());
                          assertThat(point.rate()).isCloseTo(rate, within(rate * 1e-9));
                        }
                      }
                      assertThat(expected).isEmpty();
                    }));
  }

  @Test
  void anIncreaseCountsFromASampleThatHasExpired() {
    send("h1", START, 10);
    cycleAt(START + 5 * DY);
    send("h1", START + 5 * DY, 25, 30);
    assertThat(read(Precision.SECONDS, "h1"))
        .extracting(Point::increase)
        .containsExactly(15.0, 5.0);
    assertThat(read(Precision.DAYS)).extracting(Point::increase).containsExactly(0.0, 20.0);
  }

  @ParameterizedTest
  @EnumSource
  void hostsThatAllReportTenAverageTenWhileTheirNumberChanges(MetricSettings.RollUpMethod chosen) {
    way = chosen;
    send("h1", START, DoubleStream.generate(() -> 10).limit(30).toArray());
    send("h2", START + 3 * MIN, DoubleStream.generate(() -> 10).limit(12).toArray());
    assertThat(read(Precision.SECONDS))
        .extracting(Point::overHosts)
        .containsExactly(10.0, 10.0, 10.0, 10.0, 10.0, 10.0, 20.0, 20.0, 20.0, 20.0);
    everyLevel(point -> assertThat(point.mean()).isEqualTo(10));
  }

  @Test
  void anHourOfOneSampleWeighsAsOneSample() {
    send("h1", START, 1, 1, 1);
    send("h1", START + HR, 101);
    cycleAt(START + DY + MIN);
    assertThat(read(Precision.DAYS)).extracting(Point::mean).containsExactly(26.0);
  }

  @Test
  void smallSumsAreNotRounded() {
    send("h1", START, 0.001);
    send("h2", START, 0.002);
    everyLevel(point -> assertThat(point.overHosts()).isEqualTo(0.003));
  }

  @Test
  void zerosCountAndThePeakIsTheLargestSample() {
    metrics.write(
        new Samples()
            .of(key("m", "h1"))
            .add(START, 0)
            .add(START + 1, 0)
            .add(START + 2, 0)
            .add(START + 3, 100));
    assertThat(read(Precision.SECONDS)).extracting(Point::mean).containsExactly(25.0);
    everyLevel(
        point -> assertThat(List.of(point.mean(), point.max())).containsExactly(25.0, 100.0));
  }

  @ParameterizedTest
  @EnumSource
  void negativeSamplesHaveANegativeMeanAndMaximum(MetricSettings.RollUpMethod chosen) {
    way = chosen;
    send("h1", START, -5, -3);
    everyLevel(point -> assertThat(List.of(point.mean(), point.max())).containsExactly(-4.0, -3.0));
  }

  @Test
  void whatIsNotANumberIsInNoSumAndNoCount() {
    assertThat(
            send(
                    "h1",
                    START,
                    4,
                    Double.NaN,
                    Double.longBitsToDouble(0x7ff0000000000002L),
                    Double.POSITIVE_INFINITY,
                    6)
                .count(WriteResult.SampleFate.NOT_A_NUMBER))
        .isEqualTo(3);
    everyLevel(point -> assertThat(point.mean()).isEqualTo(5));
  }

  @Test
  void aHostThatHasDiedCountsNoLonger() {
    send("h1", START, 1, 1, 1, 1, 1, 1);
    send("h2", START, 7);
    send("h1", START + 5 * MIN, 1);
    cycleAt(START + HR);
    assertThat(read(Precision.SECONDS)).extracting(Point::overHosts).containsExactly(8.0, 1.0, 1.0);
    assertThat(read(Precision.MINUTES)).extracting(Point::overHosts).containsExactly(8.0, 1.0);
  }

  @Test
  void aLateSampleReopensItsWindowsAndARepeatCountsOnce() {
    send("h1", START, 1);
    cycleAt(START + DY + MIN);
    send("h1", START, 1, 3);
    everyLevel(
        point -> assertThat(List.of(point.mean(), point.count())).isEqualTo(List.of(2.0, 2L)));
  }

  @Test
  void aBatchThatStraddlesWindowsIsSplitAndAWindowsEndIsNotInIt() {
    send("h1", START + 5 * MIN - 10_000, 1, 5);
    cycleAt(START + HR);
    assertThat(read(Precision.MINUTES, "h1"))
        .extracting(Point::at, Point::mean)
        .containsExactly(tuple(START, 1.0), tuple(START + 5 * MIN, 5.0));
  }

  @Test
  void aLevelWaitsForTheOneBelow() {
    send("h1", START + 59 * MIN, 1);
    clock.millis = START + HR + MIN;
    RollUpJob roller =
        new RollUpJob(database, sampleStorage, new MetricSettings(zone, keep, way), clock.millis);
    roller.rollUp(Precision.HOURS);
    assertThat(metrics.progress())
        .extracting(Metrics.RollUpProgress::checkpoint, Metrics.RollUpProgress::waiting)
        .containsExactly(tuple(0L, 1), tuple(0L, 1), tuple(0L, 0));
    metrics.cycle();
    assertThat(metrics.progress())
        .extracting(Metrics.RollUpProgress::checkpoint, Metrics.RollUpProgress::waiting)
        .containsExactly(tuple(START + HR, 0), tuple(START + HR, 0), tuple(0L, 0));
    everyLevel(point -> assertThat(point.count()).isEqualTo(1));
  }

  @ParameterizedTest
  @EnumSource
  void everySeriesIsDividedByItsOwnCount(MetricSettings.RollUpMethod chosen) {
    way = chosen;
    send("h1", START, 2, 4);
    send("h2", START, 6, 8);
    send("h3", START, 9);
    cycleAt(START + DY + MIN);
    assertThat(read(Precision.DAYS, "%")).extracting(Point::mean).containsExactly(3.0, 7.0, 9.0);
  }

  @Test
  void threeDaysOfDowntimeLoseNoWindowAndNothingExpiresUnrolled() {
    keep.put(Precision.SECONDS, DAY);
    Samples samples = new Samples().of(key("m", "h1"));
    IntStream.range(0, 24).forEach(i -> samples.add(START + i * 5L * MIN, i));
    clock.millis = START + 2 * HR;
    metrics.write(samples);
    clock.millis = START + 3 * DY + 2 * HR;
    assertThat(metrics.progress().get(0))
        .extracting(Metrics.RollUpProgress::waiting, Metrics.RollUpProgress::lag)
        .containsExactly(24, 3 * DY + 115 * MIN);
    metrics.cycle();
    assertThat(read(Precision.SECONDS, "h1")).isEmpty();
    assertThat(RollUpJob.LEVELS)
        .extracting(precision -> read(precision, "h1").size())
        .containsExactly(24, 2, 1);
    assertThat(read(Precision.DAYS).get(0).sum()).isEqualTo(276);
  }

  @Test
  void eachLevelExpiresInItsTimeAndNoExpiredWindowIsReopened() {
    send("h1", START, 1, 2);
    cycleAt(START + 3 * DY);
    assertThat(send("h1", START + MIN, 9).problems())
        .singleElement()
        .asString()
        .contains("older than raw samples are kept");
    keep.put(Precision.SECONDS, 10 * DAY);
    assertThat(send("h1", START + MIN, 9).count(WriteResult.SampleFate.TOO_OLD)).isEqualTo(1);
    assertThat(metrics.total(WriteResult.SampleFate.TOO_OLD)).isEqualTo(2);
    List<Integer> levelsLeft = new ArrayList<>();
    for (int days : new int[] {13, 15, 91, 802}) {
      cycleAt(START + days * DY);
      levelsLeft.add(
          (int)
              RollUpJob.LEVELS.stream()
                  .map(this::read)
                  .filter(points -> points.size() == 1 && points.get(0).mean() == 1.5)
                  .count());
    }
    assertThat(levelsLeft).containsExactly(3, 2, 1, 0);
  }

  @Test
  void aHostsOwnSummaryCountsOnceAndOnlyWhereItSentNoSamples() {
    send("h1", START, 1, 3);
    for (int repeat = 0; repeat < 2; repeat++) {
      metrics.write(
          new Samples()
              .of(key("m", "h1"))
              .addSummary(START + 5, 4, 2, 1, 3)
              .of(key("m", "h2"))
              .addSummary(START + 5, 20, 4, 2, 8));
    }
    everyLevel(point -> assertThat(point).isEqualTo(new Point(START, 24, 6, 1, 8, 7, 1)));
  }

  @Test
  void aChangeOfTimeZoneCountsNoSampleTwice() {
    send("h1", START + HR, 1);
    send("h1", START + 23 * HR, 2);
    cycleAt(START + DY + MIN);
    zone = ZoneId.of("Asia/Kolkata");
    send("h1", START + 23 * HR + 40 * MIN, 4);
    send("h1", START + DY + 10 * MIN, 8);
    cycleAt(START + 3 * DY);
    assertThat(read(Precision.DAYS))
        .extracting(Point::at, Point::sum)
        .containsExactly(tuple(START, 7.0), tuple(START + DY, 8.0));
  }

  @Test
  void aSeriesPastTheLimitAndASampleFromTheFutureAreRefusedAndTheRestStored() {
    Samples samples = new Samples();
    IntStream.range(0, 52).forEach(host -> samples.of(key("m", "h" + host)).add(START, 1));
    assertThat(metrics.write(samples.of(key("m", "h0")).add(START + 2 * HR, 1)).problems())
        .extracting(Text::english)
        .satisfiesExactly(
            one -> assertThat(one).contains("1 of", "ahead"),
            one -> assertThat(one).contains("2 of", "limit"));
    assertThat(read(Precision.MINUTES)).extracting(Point::count).containsExactly(50L);
    cycleAt(START + 2 * DY);
    metrics.retire();
    assertThat(send("h51", clock.millis, 1).problems()).isEmpty();
  }

  @Test
  void theLatestValueIsFoundHoweverOld() {
    send("h1", START, 1, 2);
    send("h1", START + 50 * MIN, 3);
    send("h2", START + 5 * HR, 4);
    assertThat(metrics.latest(new Selector("m", "", "", Selector.EACH_HOST)))
        .extracting(curve -> curve.points().get(0).mean())
        .containsExactly(3.0, 4.0);
    assertThat(metrics.latest(new Selector("m", "", "", List.of())).get(0).points())
        .containsExactly(Point.of(START + 5 * HR, 4));
  }
}
