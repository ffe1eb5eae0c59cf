package dev.daybreak.metrics;

import static java.util.Objects.requireNonNull;

import dev.daybreak.core.input.BadInputException;
import dev.daybreak.core.metric.Curve;
import dev.daybreak.core.metric.Point;
import dev.daybreak.core.metric.Precision;
import dev.daybreak.core.metric.Selector;
import dev.daybreak.core.metric.SeriesKey;
import dev.daybreak.messages.MetricPhrase;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BinaryOperator;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jdbi.v3.core.Handle;

/**
 * Reads some series, or their clusters. A window that is not rolled up yet is computed from the
 * finer level.
 */
final class CurveReader {
  private static final int MOST_POINTS = 500_000;
  private static final long SLICE = 30_000;

  private final SampleStorage sampleStorage;
  private final Handle handle;
  private final WindowIndex windows;
  private final List<KnownSeries> members;
  private final boolean clustered;
  private final Map<Integer, Integer> clusterOf = new HashMap<>();
  private final Map<Integer, SeriesKey> keys = new HashMap<>();
  private int points;

  CurveReader(SampleStorage sampleStorage, Handle handle, Selector selector) {
    this(sampleStorage, handle, SeriesCatalog.find(handle, selector), selector.hosts().isEmpty());
  }

  CurveReader(
      SampleStorage sampleStorage, Handle handle, List<KnownSeries> members, boolean clustered) {
    this.sampleStorage = sampleStorage;
    this.handle = handle;
    windows = new WindowIndex(handle);
    this.members = members;
    this.clustered = clustered;
    for (KnownSeries member : members) {
      clusterOf.put(member.id(), member.cluster());
      keys.put(
          clustered ? member.cluster() : member.id(),
          clustered ? member.key().withoutHost() : member.key());
    }
  }

  int size() {
    return keys.size();
  }

  private static List<Integer> sorted(Collection<Integer> ids) {
    return ids.stream().sorted().toList();
  }

  List<Curve> read(Precision precision, long from, long until) {
    List<SampleStorage.RollUpRow> lines = new ArrayList<>();
    if (precision == Precision.SECONDS) {
      // Samples that have expired lie before those that are read, and the first increase counts
      // from them.
      raw(
          Math.max(
              from,
              windows
                  .oldest(Precision.SECONDS)
                  .map(oldest -> oldest.window().since())
                  .orElse(from)),
          until,
          lines);
    } else {
      rows(windows.overlapping(precision, from, until), line -> lines.add(counted(line)));
    }
    return curves(lines);
  }

  private <T> T counted(T point) {
    if (++points > MOST_POINTS) {
      throw new BadInputException(MetricPhrase.TOO_MANY_POINTS.text());
    }
    return point;
  }

  private List<Curve> curves(List<SampleStorage.RollUpRow> lines) {
    // A gauge that falls has not been reset, so it has no increase.
    Set<Integer> gauges =
        members.stream()
            .filter(member -> member.type().equalsIgnoreCase("GAUGE"))
            .map(member -> clustered ? member.cluster() : member.id())
            .collect(Collectors.toSet());
    return lines.stream()
        .sorted(Comparator.comparingLong(line -> line.point().at()))
        .collect(
            Collectors.groupingBy(
                SampleStorage.RollUpRow::series,
                Collectors.mapping(
                    line ->
                        gauges.contains(line.series())
                            ? line.point().withoutIncrease()
                            : line.point(),
                    Collectors.toList())))
        .entrySet()
        .stream()
        .map(one -> new Curve(requireNonNull(keys.get(one.getKey())), one.getValue()))
        .sorted(
            Comparator.<Curve, String>comparing(curve -> curve.key().title())
                .thenComparing(curve -> curve.key().app())
                .thenComparing(curve -> curve.key().instance())
                .thenComparing(curve -> curve.key().host()))
        .toList();
  }

  /**
   * Reads raw samples. Hosts sample at different moments, so a cluster's samples are grouped into
   * 30-second slices. A series without a host is returned unchanged.
   */
  private void raw(long from, long until, List<SampleStorage.RollUpRow> lines) {
    Set<Integer> sliced =
        members.stream()
            .filter(member -> clustered && !member.key().host().isEmpty())
            .map(KnownSeries::cluster)
            .collect(Collectors.toSet());
    Map<Long, Map<Integer, PointAggregator>> slices = new HashMap<>();
    Map<Integer, RawSample> latest =
        new NeighbourSamples(sampleStorage, handle)
            .before(
                from,
                members.stream()
                    .filter(member -> member.seen() + Precision.HOURS.millis() > from)
                    .map(KnownSeries::id)
                    .toList());
    sampleStorage.samples(
        handle,
        from,
        until,
        sorted(clusterOf.keySet()),
        (series, at, value) -> {
          int cluster = requireNonNull(clusterOf.get(series));
          RawSample before = latest.put(series, new RawSample(at, value));
          PointAggregator fold =
              !sliced.contains(cluster)
                  ? counted(new PointAggregator())
                  : slices
                      .computeIfAbsent(at - at % SLICE, same -> new HashMap<>())
                      .computeIfAbsent(series, same -> counted(new PointAggregator()));
          fold.add(at, value);
          if (!sliced.contains(cluster)
              || before == null
              || before.at() < Math.max(from, at - at % SLICE)) {
            fold.countFrom(before);
          }
          if (!sliced.contains(cluster)) {
            lines.add(
                new SampleStorage.RollUpRow(
                    clustered ? cluster : series,
                    before == null ? Point.of(at, value) : fold.ofHost(at)));
          }
        });
    slices.forEach(
        (at, hosts) ->
            lines.addAll(
                PointAggregator.clusters(
                    PointAggregator.lines(hosts, fold -> fold.ofHost(at)), clusterOf, at)));
  }

  private void rows(List<WindowIndex.StoredWindow> some, Consumer<SampleStorage.RollUpRow> taker) {
    if (some.isEmpty()) {
      return;
    }
    Set<Long> done =
        some.stream()
            .filter(one -> !one.pending())
            .map(one -> one.window().since())
            .collect(Collectors.toSet());
    Window first = some.get(0).window();
    sampleStorage.rows(
        handle,
        first.precision(),
        first.since(),
        some.get(some.size() - 1).window().since() + 1,
        sorted(keys.keySet()),
        line -> {
          if (done.contains(line.point().at())) {
            taker.accept(line);
          }
        });
    some.stream()
        .filter(WindowIndex.StoredWindow::pending)
        .forEach(one -> fresh(one.window()).forEach(taker));
  }

  private List<SampleStorage.RollUpRow> fresh(Window window) {
    if (window.precision() == Precision.MINUTES) {
      List<SampleStorage.RollUpRow> hosts =
          PointAggregator.hosts(sampleStorage, handle, window, sorted(clusterOf.keySet()));
      return clustered ? PointAggregator.clusters(hosts, clusterOf, window.since()) : hosts;
    }
    Map<Integer, PointAggregator> folds = new HashMap<>();
    rows(windows.parts(window), line -> PointAggregator.in(folds, line.series()).add(line.point()));
    return PointAggregator.lines(folds, fold -> fold.ofParts(window.since()));
  }

  /**
   * Each series' newest raw sample. A cluster has those of its hosts that are within five minutes
   * of the newest.
   */
  List<Curve> latest() {
    long hour = Precision.HOURS.millis();
    Map<Integer, Point> newest = new HashMap<>();
    members.stream()
        .collect(
            Collectors.groupingBy(
                member -> member.seen() / hour * hour,
                Collectors.mapping(KnownSeries::id, Collectors.toCollection(TreeSet::new))))
        .forEach(
            (seen, left) -> {
              List<WindowIndex.StoredWindow> near =
                  windows.overlapping(Precision.SECONDS, seen, seen + 2 * hour);
              for (int i = near.size() - 1; i >= 0 && !left.isEmpty(); i--) {
                sampleStorage.samples(
                    handle,
                    near.get(i).window().since(),
                    near.get(i).window().until(),
                    List.copyOf(left),
                    (series, at, value) ->
                        newest.merge(
                            series,
                            Point.of(at, value),
                            BinaryOperator.maxBy(Comparator.comparingLong(Point::at))));
                left.removeIf(newest::containsKey);
              }
            });
    List<SampleStorage.RollUpRow> hosts =
        newest.entrySet().stream()
            .map(one -> new SampleStorage.RollUpRow(one.getKey(), one.getValue()))
            .toList();
    return curves(
        !clustered
            ? hosts
            : hosts.stream()
                .collect(
                    Collectors.groupingBy(line -> requireNonNull(clusterOf.get(line.series()))))
                .values()
                .stream()
                .flatMap(
                    own -> {
                      long last =
                          own.stream().mapToLong(line -> line.point().at()).max().orElseThrow();
                      return PointAggregator.clusters(
                          own.stream()
                              .filter(line -> last - line.point().at() < Precision.MINUTES.millis())
                              .toList(),
                          clusterOf,
                          last)
                          .stream();
                    })
                .toList());
  }
}
