package dev.daybreak.metrics.ambari;

import dev.daybreak.core.input.BadInputException;
import dev.daybreak.core.metric.Selector;
import dev.daybreak.core.metric.SeriesKey;
import dev.daybreak.messages.MetricPhrase;
import dev.daybreak.metrics.KnownSeries;
import dev.daybreak.metrics.Metrics;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Collector;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Answers the Ambari routes that list metrics, hosts and instances. An empty parameter means that
 * it was not given.
 */
public record AmbariLists(Metrics metrics) {
  private static final long MOST_STEPS = 50_000_000;

  private List<KnownSeries> all(String app, String instance) {
    return metrics.series(new Selector("%", app, instance, List.of()));
  }

  public Map<String, List<Map<String, Object>>> metadata(String app, String regex) {
    Predicate<String> wanted = matching(regex);
    Map<String, SortedMap<String, KnownSeries>> first = new TreeMap<>();
    all(app, "")
        .forEach(
            one ->
                first
                    .computeIfAbsent(one.key().app(), same -> new TreeMap<>())
                    .merge(
                        one.key().name(),
                        one,
                        BinaryOperator.minBy(Comparator.comparingLong(KnownSeries::began))));
    Map<String, List<Map<String, Object>>> json = new TreeMap<>();
    first.forEach(
        (name, series) ->
            json.put(
                name,
                series.values().stream()
                    .filter(one -> wanted.test(one.key().name()))
                    .<Map<String, Object>>map(
                        one ->
                            new TreeMap<>(
                                Map.of(
                                    "metricname",
                                    one.key().name(),
                                    "type",
                                    one.type().isEmpty() ? "GAUGE" : one.type(),
                                    "units",
                                    one.units(),
                                    "seriesStartTime",
                                    one.began(),
                                    "supportsAggregation",
                                    true,
                                    "isWhitelisted",
                                    true)))
                    .toList()));
    json.values().removeIf(List::isEmpty);
    return json;
  }

  private static Predicate<String> matching(String regex) {
    try {
      Pattern pattern = Pattern.compile(regex.isEmpty() ? "(?s).*" : regex);
      AtomicLong steps = new AtomicLong();
      return name -> pattern.matcher(new StepLimitedText(name, steps)).matches();
    } catch (PatternSyntaxException e) {
      throw new BadInputException(MetricPhrase.BAD_PATTERN.text(e.getDescription()));
    }
  }

  /**
   * Text that counts the characters read from it, to stop a regular expression that backtracks too
   * much.
   */
  private record StepLimitedText(String text, AtomicLong steps) implements CharSequence {
    @Override
    public char charAt(int index) {
      if (steps.incrementAndGet() > MOST_STEPS) {
        throw new BadInputException(MetricPhrase.PATTERN_TOO_SLOW.text());
      }
      return text.charAt(index);
    }

    @Override
    public int length() {
      return text.length();
    }

    @Override
    public CharSequence subSequence(int start, int end) {
      return text.subSequence(start, end);
    }

    @Override
    public String toString() {
      return text;
    }
  }

  /** Daybreak's own series have tasks and deadlines in place of hosts. */
  private Stream<SeriesKey> onHosts(String app, String instance) {
    return all(app, instance).stream()
        .map(KnownSeries::key)
        .filter(key -> !key.host().isEmpty() && !key.app().equals(SeriesKey.OWN));
  }

  private static Collector<SeriesKey, ?, Map<String, Set<String>>> by(
      Function<SeriesKey, String> outer, Function<SeriesKey, String> inner) {
    return Collectors.groupingBy(
        outer,
        TreeMap::new,
        Collectors.mapping(inner, Collectors.<String, Set<String>>toCollection(TreeSet::new)));
  }

  public Map<String, Set<String>> hosts() {
    return onHosts("", "").collect(by(SeriesKey::host, SeriesKey::app));
  }

  public Map<String, Map<String, Set<String>>> instances(String app, String instance) {
    return onHosts(app, instance)
        .collect(
            Collectors.groupingBy(
                SeriesKey::instance, TreeMap::new, by(SeriesKey::app, SeriesKey::host)));
  }
}
