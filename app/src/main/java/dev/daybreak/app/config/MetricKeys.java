package dev.daybreak.app.config;

import static dev.daybreak.core.time.Times.HOUR;
import static dev.daybreak.core.time.Times.MINUTE;
import static java.util.Objects.requireNonNull;

import dev.daybreak.core.input.BadInputException;
import dev.daybreak.core.metric.Precision;
import dev.daybreak.core.metric.Selector;
import dev.daybreak.core.time.TimeOffset;
import dev.daybreak.formats.text.Vocabulary;
import dev.daybreak.formats.yaml.YamlValue;
import dev.daybreak.messages.ConfigPhrase;
import dev.daybreak.messages.Names;
import dev.daybreak.messages.Text;
import dev.daybreak.metrics.MetricSettings;
import dev.daybreak.watch.diagnosis.Diagnoses;
import dev.daybreak.watch.diagnosis.MetricRule;
import dev.daybreak.watch.report.RunSeries;
import java.time.ZoneId;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The configuration's metrics. */
public final class MetricKeys {
  private static final int AMBARI_PORT = 6188;
  private static final Pattern WHEN =
      Pattern.compile(
          "(?i)(\\w+) +(?:is +)?(above|below|>|<) *([-+]?\\d*\\.?\\d+(?:e[-+]?\\d+)?) +(?:for|over) +(.+)");

  public final MetricSettings settings;
  public final @Nullable ListenAddress sinks;
  public final List<MetricRule> rules;

  MetricKeys(YamlValue keys, ZoneId zone) {
    keys.only("keep roll_up ambari_sinks rules phoenix");
    YamlValue kept = keys.get("keep").only("raw minutes hours days");
    Map<Precision, Long> keep = new EnumMap<>(Precision.class);
    long finer = HOUR;
    for (Precision precision : Precision.values()) {
      finer =
          kept.get(precision == Precision.SECONDS ? "raw" : Names.lower(precision))
              .retention(
                  finer, Math.max(finer, requireNonNull(MetricSettings.USUAL_KEEP.get(precision))));
      keep.put(precision, finer);
    }
    settings =
        new MetricSettings(
            zone,
            keep,
            keys.get("roll_up")
                .orElse(
                    Vocabulary.of("roll_up", MetricSettings.RollUpMethod.class)::parse,
                    MetricSettings.RollUpMethod.DATABASE));
    sinks =
        keys.get("ambari_sinks").present()
            ? ListenAddress.of(keys.get("ambari_sinks").only("listen port"), AMBARI_PORT)
            : null;
    Map<String, MetricRule> named =
        keys.get("rules").named(item -> rule(item, requireNonNull(keep.get(Precision.SECONDS))));
    Diagnoses.BUILT_IN_RULES.forEach(rule -> named.putIfAbsent(rule.name(), rule));
    rules = List.copyOf(named.values());
  }

  private static MetricRule rule(YamlValue item, long rawKept) {
    item.only("name metric app hosts when owner needs_data");
    List<String> hosts = item.get("hosts").items().stream().map(YamlValue::text).toList();
    Selector selector =
        item.required("metric", "cpu_user")
            .parse(
                name -> {
                  Selector one =
                      new Selector(
                          name,
                          item.get("app").orElse(Function.identity(), ""),
                          "",
                          hosts.isEmpty() ? Selector.EACH_HOST : hosts);
                  requireNonNull(one.matcher());
                  return one;
                });
    return item.required("when", "mean above 700 for 5m")
        .parse(
            text -> {
              Matcher when = WHEN.matcher(text);
              if (!when.matches()) {
                throw new BadInputException(ConfigPhrase.BAD_RULE.text(Text.quote(text)));
              }
              long window = TimeOffset.parseLength(when.group(4));
              if (window < MINUTE || 2 * window > rawKept) {
                throw new BadInputException(ConfigPhrase.BAD_RULE_WINDOW.text());
              }
              boolean ofRuns = RunSeries.NAMES.contains(selector.prefix());
              return new MetricRule(
                  item.get("name").text(),
                  selector,
                  Vocabulary.of("statistic", MetricRule.Statistic.class)
                      .parse(when.group(1).replaceFirst("(?i)avg|average", "mean")),
                  when.group(2).matches("(?i)above|>"),
                  Double.parseDouble(when.group(3)),
                  window,
                  item.get("owner").orElse(Function.identity(), ""),
                  item.get("needs_data").flag(!ofRuns),
                  ofRuns);
            });
  }
}
