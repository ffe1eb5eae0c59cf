package dev.daybreak.metrics.ambari;

import static java.util.Objects.requireNonNull;

import dev.daybreak.core.input.BadInputException;
import dev.daybreak.core.metric.Curve;
import dev.daybreak.core.metric.Point;
import dev.daybreak.core.metric.Precision;
import dev.daybreak.core.metric.Selector;
import dev.daybreak.core.metric.SeriesKey;
import dev.daybreak.messages.MetricPhrase;
import dev.daybreak.metrics.Metrics;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One GET of the metrics route. */
public final class AmbariQuery {
  private static final int MOST_ROWS = 5760;
  private static final long SLICE = 30_000;
  private static final long LAST_IN_SECONDS = 9_999_999_999L;

  /** The {@code mean} is that of the samples, not of the points. */
  private record AmbariSeries(
      SeriesKey key, String name, SortedMap<Long, Double> values, double mean) {}

  private final Metrics metrics;
  private final UnaryOperator<String> parameters;
  private final List<AmbariMetricName> asked;
  private final List<String> hosts;
  private @Nullable Precision precision;

  /** The {@code parameters} give an empty text for one that is absent. */
  public AmbariQuery(Metrics metrics, UnaryOperator<String> parameters) {
    this.metrics = metrics;
    this.parameters = parameters;
    hosts = Selector.split(parameters.apply("hostname"));
    asked =
        Selector.split(parameters.apply("metricNames")).stream()
            .distinct()
            .map(
                name ->
                    AmbariMetricName.of(
                        new Selector(
                            name, parameters.apply("appId"), parameters.apply("instanceId"), hosts),
                        metrics))
            .toList();
    if (asked.isEmpty()) {
      throw new BadInputException(MetricPhrase.METRIC_NAMES_MISSING.text());
    }
  }

  public Map<String, Object> answer() {
    long left = number("limit", MOST_ROWS, Long.MAX_VALUE);
    boolean grouped = choice("grouped", "true", "false").equals("true");
    List<Map<String, Object>> entries = new ArrayList<>();
    for (AmbariSeries result : folded(top(results()))) {
      SortedMap<Long, Double> values = new TreeMap<>();
      result.values().entrySet().stream()
          .limit(left)
          .forEach(point -> values.put(point.getKey(), point.getValue()));
      left -= values.size();
      if (!grouped) {
        values.forEach((at, value) -> entries.add(entry(result, new TreeMap<>(Map.of(at, value)))));
      } else if (!values.isEmpty()) {
        entries.add(entry(result, values));
      }
    }
    return Map.of("metrics", entries);
  }

  private List<AmbariSeries> results() {
    Function<Selector, List<Curve>> reader = reader();
    List<AmbariSeries> results = new ArrayList<>();
    for (AmbariMetricName one : asked) {
      Selector selector = one.selector();
      Map<SeriesKey, List<Curve>> hostsOf =
          !one.comparesHosts()
              ? Map.of()
              : reader
                  .apply(
                      new Selector(
                          selector.name(), selector.app(), selector.instance(), Selector.EACH_HOST))
                  .stream()
                  .collect(Collectors.groupingBy(curve -> curve.key().withoutHost()));
      for (Curve curve : reader.apply(selector)) {
        SortedMap<Long, Double> values =
            one.comparesHosts()
                ? one.acrossHosts(
                    hostsOf.getOrDefault(curve.key(), List.of()),
                    precision == Precision.SECONDS ? SLICE : 1)
                : one.values(curve);
        double mean =
            one.suffixes().isEmpty() || one.suffixes().equals("._avg")
                ? curve.points().stream().mapToDouble(Point::sum).sum()
                    / curve.points().stream().mapToLong(Point::count).sum()
                : statistics(values.values()).getAverage();
        results.add(
            new AmbariSeries(curve.key(), curve.key().title() + one.suffixes(), values, mean));
      }
    }
    return results;
  }

  private Function<Selector, List<Curve>> reader() {
    long start = number("startTime", Long.MAX_VALUE / 2, -1);
    long end = number("endTime", Long.MAX_VALUE / 2, -1);
    String stated = choice("precision", "", "seconds", "minutes", "hours", "days");
    if (start < 0 && end < 0) {
      return metrics::latest;
    }
    long from = start < LAST_IN_SECONDS ? start * 1000 : start;
    long until = end < LAST_IN_SECONDS ? end * 1000 : end;
    if (from < 0 || until < from) {
      throw new BadInputException(MetricPhrase.BAD_TIME_RANGE.text());
    }
    int curves = asked.stream().mapToInt(one -> metrics.count(one.selector())).sum();
    Predicate<Precision> fits =
        one ->
            (until - from) / (one == Precision.SECONDS && hosts.isEmpty() ? SLICE : one.millis())
                <= MOST_ROWS / Math.max(1, curves);
    Precision chosen =
        stated.isEmpty()
            ? metrics.finest(from, fits)
            : Precision.valueOf(stated.toUpperCase(Locale.ROOT));
    if (!stated.isEmpty() && !fits.test(chosen)) {
      throw new BadInputException(MetricPhrase.TOO_MANY_ROWS.text());
    }
    precision = chosen;
    return selector -> metrics.read(selector, chosen, from, until);
  }

  private List<AmbariSeries> top(List<AmbariSeries> all) {
    long most = number("topN", Integer.MAX_VALUE, 0);
    String function = choice("topNFunction", "max", "avg", "sum");
    boolean bottom = choice("isBottomN", "false", "true").equals("true");
    if (most == 0
        || (all.stream().map(AmbariSeries::name).distinct().count() > 1
            && all.stream().map(one -> one.key().host()).distinct().count() > 1)) {
      return all;
    }
    IdentityHashMap<AmbariSeries, Double> ranks = new IdentityHashMap<>();
    all.forEach(
        one ->
            ranks.put(
                one, function.equals("avg") ? one.mean() : apply(function, one.values().values())));
    Comparator<AmbariSeries> rising = Comparator.comparing(one -> requireNonNull(ranks.get(one)));
    return all.stream()
        .filter(one -> !one.values().isEmpty())
        .sorted(bottom ? rising : rising.reversed())
        .limit(most)
        .toList();
  }

  /**
   * Combines the series with seriesAggregateFunction. Samples taken at different moments are first
   * averaged into slices, or else each sum would contain only one series.
   */
  private List<AmbariSeries> folded(List<AmbariSeries> all) {
    String function = choice("seriesAggregateFunction", "", "sum", "avg", "min", "max");
    if (function.isEmpty() || all.isEmpty()) {
      return all;
    }
    boolean aligned = all.stream().map(one -> one.values().keySet()).distinct().count() == 1;
    long newest = all.stream().flatMap(one -> one.values().keySet().stream()).reduce(0L, Math::max);
    SortedMap<Long, List<Double>> byTime = new TreeMap<>();
    for (AmbariSeries one : all) {
      one.values().entrySet().stream()
          .collect(
              Collectors.groupingBy(
                  point ->
                      precision == null
                          ? newest
                          : aligned ? point.getKey() : point.getKey() / SLICE * SLICE,
                  Collectors.averagingDouble(Map.Entry::getValue)))
          .forEach((at, value) -> byTime.computeIfAbsent(at, same -> new ArrayList<>()).add(value));
    }
    SortedMap<Long, Double> values = new TreeMap<>();
    byTime.forEach((at, some) -> values.put(at, apply(function, some)));
    SeriesKey first = all.get(0).key();
    return List.of(
        new AmbariSeries(
            all.stream().allMatch(one -> one.key().host().equals(first.host()))
                ? first
                : first.withoutHost(),
            all.stream()
                .map(AmbariSeries::name)
                .distinct()
                .collect(Collectors.joining(",", function.toUpperCase(Locale.ROOT) + "(", ")")),
            values,
            0));
  }

  private static DoubleSummaryStatistics statistics(Collection<Double> values) {
    return values.stream().mapToDouble(Double::doubleValue).summaryStatistics();
  }

  private static double apply(String function, Collection<Double> values) {
    DoubleSummaryStatistics all = statistics(values);
    return switch (function) {
      case "sum" -> all.getSum();
      case "avg" -> all.getAverage();
      case "min" -> all.getMin();
      default -> all.getMax();
    };
  }

  private static Map<String, Object> entry(AmbariSeries result, SortedMap<Long, Double> values) {
    Map<String, Object> json = new LinkedHashMap<>();
    json.put("metricname", result.name());
    json.put("appid", result.key().app());
    json.put("hostname", result.key().host());
    json.put("instanceid", result.key().instance());
    json.values().removeIf(""::equals);
    json.put("timestamp", values.firstKey());
    json.put("starttime", values.firstKey());
    json.put("metadata", Map.of());
    json.put("metrics", values);
    return json;
  }

  /** Reads a parameter that must be one of the choices. The first choice is the default. */
  private String choice(String name, String... choices) {
    String text = parameters.apply(name).toLowerCase(Locale.ROOT);
    if (!text.isEmpty() && !List.of(choices).contains(text)) {
      throw new BadInputException(
          MetricPhrase.NOT_ONE_OF.text(name, String.join(" ", choices).strip().replace(" ", ", ")));
    }
    return text.isEmpty() ? choices[0] : text;
  }

  private long number(String name, long most, long otherwise) {
    String text = parameters.apply(name);
    if (!text.isEmpty() && (!text.matches("\\d{1,18}") || Long.parseLong(text) > most)) {
      throw new BadInputException(
          MetricPhrase.NOT_A_WHOLE_NUMBER.text(
              name, most == MOST_ROWS ? MetricPhrase.UP_TO_ROW_LIMIT.text() : ""));
    }
    return text.isEmpty() ? otherwise : Long.parseLong(text);
  }
}
