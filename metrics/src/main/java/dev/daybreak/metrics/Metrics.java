package dev.daybreak.metrics;

import static java.util.Objects.requireNonNull;

import dev.daybreak.core.metric.Curve;
import dev.daybreak.core.metric.Precision;
import dev.daybreak.core.metric.Samples;
import dev.daybreak.core.metric.Selector;
import dev.daybreak.core.metric.SeriesKey;
import dev.daybreak.store.Database;
import dev.daybreak.watch.port.store.MetricStore;
import java.time.InstantSource;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** The metric history. */
public final class Metrics implements MetricStore {
  /** Where its migrations are. */
  public static final String SCHEMA = "metrics";

  /**
   * How far the roll-up of one level has come.
   *
   * @param checkpoint the end of its newest window that was rolled up, or 0
   * @param waiting how many windows have closed and are not rolled up
   * @param lag how many milliseconds ago the oldest of them closed
   */
  public record RollUpProgress(Precision precision, long checkpoint, int waiting, long lag) {}

  private final Database database;
  private final SampleStorage sampleStorage;
  private final InstantSource clock;
  private final Supplier<MetricSettings> settings;
  private final SeriesCatalog catalog;
  private final SampleWriter writer;
  private final Map<WriteResult.SampleFate, Long> totals = new ConcurrentHashMap<>();

  public Metrics(
      Database database,
      SampleStorage sampleStorage,
      InstantSource clock,
      Supplier<MetricSettings> settings) {
    this(database, sampleStorage, clock, settings, SeriesCatalog.MOST_LIVE);
  }

  Metrics(
      Database database,
      SampleStorage sampleStorage,
      InstantSource clock,
      Supplier<MetricSettings> settings,
      int mostLive) {
    this.database = database;
    this.sampleStorage = sampleStorage;
    this.clock = clock;
    this.settings = settings;
    catalog = new SeriesCatalog(database, sampleStorage, mostLive, clock.millis());
    writer = new SampleWriter(database, sampleStorage, catalog);
  }

  /** Returns after the commit. */
  public WriteResult write(Samples samples) {
    WriteResult receipt =
        writer.write(
            samples,
            settings.get().keptSince(Precision.SECONDS, clock.millis()),
            clock.millis(),
            settings.get().zone());
    Arrays.stream(WriteResult.SampleFate.values())
        .forEach(fate -> totals.merge(fate, receipt.count(fate), Long::sum));
    return receipt;
  }

  @Override
  public void record(Samples samples) {
    if (samples.size() > 0) {
      writer.write(samples, 0, clock.millis(), settings.get().zone());
    }
  }

  private RollUpJob roller() {
    return new RollUpJob(database, sampleStorage, settings.get(), clock.millis());
  }

  /** Rolls up all windows that are due, and deletes data that is past its retention. */
  public void cycle() {
    RollUpJob roller = roller();
    RollUpJob.LEVELS.forEach(roller::rollUp);
    roller.expire();
  }

  /** Drops from memory the series that have had no sample for a day. */
  public void retire() {
    writer.retire(clock.millis());
  }

  @Override
  public List<Curve> read(Selector selector, Precision precision, long from, long until) {
    return database.read(
        handle -> new CurveReader(sampleStorage, handle, selector).read(precision, from, until));
  }

  /** One curve for each of some series. */
  public List<Curve> read(List<KnownSeries> series, Precision precision, long from, long until) {
    return database.read(
        handle ->
            new CurveReader(sampleStorage, handle, series, false).read(precision, from, until));
  }

  public List<Curve> latest(Selector selector) {
    return database.read(handle -> new CurveReader(sampleStorage, handle, selector).latest());
  }

  /** How many curves it selects. */
  public int count(Selector selector) {
    return database.read(handle -> new CurveReader(sampleStorage, handle, selector).size());
  }

  /**
   * The finest precision that is still kept back to {@code from} and passes the test; DAYS if none
   * does.
   */
  public Precision finest(long from, Predicate<Precision> suits) {
    return Arrays.stream(Precision.values())
        .filter(one -> from >= settings.get().keptSince(one, clock.millis()) && suits.test(one))
        .findFirst()
        .orElse(Precision.DAYS);
  }

  public List<KnownSeries> series(Selector selector) {
    return database.read(handle -> SeriesCatalog.find(handle, selector));
  }

  @Override
  public void scan(Selector selector, long from, long until, SampleReader reader) {
    scan(selector, from, until, false, reader);
  }

  @Override
  public void scanFromPrevious(Selector selector, long from, long until, SampleReader reader) {
    scan(selector, from, until, true, reader);
  }

  private void scan(
      Selector selector, long from, long until, boolean withPrevious, SampleReader reader) {
    SortedMap<Integer, SeriesKey> keys = new TreeMap<>();
    series(selector).stream()
        .filter(one -> one.seen() + Precision.HOURS.millis() > from)
        .forEach(one -> keys.put(one.id(), one.key()));
    database.read(
        handle -> {
          Map<Integer, RawSample> previous =
              new NeighbourSamples(sampleStorage, handle)
                  .before(from, withPrevious ? keys.keySet() : Set.of());
          sampleStorage.samples(
              handle,
              from,
              until,
              List.copyOf(keys.keySet()),
              (series, at, value) -> {
                SeriesKey key = requireNonNull(keys.get(series));
                Optional.ofNullable(previous.remove(series))
                    .ifPresent(before -> reader.read(key, before.at(), before.value()));
                reader.read(key, at, value);
              });
          return keys;
        });
  }

  @Override
  public Map<SeriesKey, Long> seen(Selector selector) {
    return series(selector).stream().collect(Collectors.toMap(KnownSeries::key, KnownSeries::seen));
  }

  public List<RollUpProgress> progress() {
    RollUpJob roller = roller();
    return RollUpJob.LEVELS.stream()
        .map(
            precision -> {
              List<Window> due = roller.due(precision);
              return new RollUpProgress(
                  precision,
                  database.read(handle -> new WindowIndex(handle).checkpoint(precision)),
                  due.size(),
                  due.isEmpty() ? 0 : roller.now() - due.get(0).until());
            })
        .toList();
  }

  /** The names of all series, in order. */
  public List<String> names() {
    return database.read(
        handle ->
            handle
                .select("SELECT DISTINCT name FROM series ORDER BY name")
                .mapTo(String.class)
                .list());
  }

  public int liveSeries() {
    return catalog.live();
  }

  /** How many received samples have had an outcome since the process started. */
  public long total(WriteResult.SampleFate fate) {
    return totals.getOrDefault(fate, 0L);
  }
}
