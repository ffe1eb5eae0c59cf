package dev.daybreak.watch.rule;

import static dev.daybreak.core.time.Times.HOUR;

import dev.daybreak.core.metric.SeriesKey;
import dev.daybreak.core.paging.Event;
import dev.daybreak.core.time.TimeText;
import dev.daybreak.messages.RulePhrase;
import dev.daybreak.messages.Text;
import dev.daybreak.watch.context.WatchContext;
import dev.daybreak.watch.diagnosis.MetricRule;
import dev.daybreak.watch.people.ShortCodes;
import dev.daybreak.watch.port.store.MetricStore;
import dev.daybreak.watch.port.store.RuleBreach;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Checks the rules on metrics. A breached rule has one incident, however many series breach it.
 * Each series is announced once, and rules never page.
 */
public final class RuleEvaluator {
  /**
   * A series that has no data for this long, while others report, is assumed to have been removed.
   */
  private static final long LONGEST_SILENCE = HOUR;

  private static final int MOST_NAMED = 5;

  private final WatchContext watch;
  private final MetricStore metrics;
  private final Map<MetricRule, Long> watchedSince = new HashMap<>();

  /**
   * The rules that have been checked for series that were already silent when the watching began.
   */
  private final Set<MetricRule> checkedForMissing = new HashSet<>();

  public RuleEvaluator(WatchContext watch, MetricStore metrics) {
    this.watch = watch;
    this.metrics = metrics;
  }

  public void review(List<MetricRule> rules) {
    Map<String, RuleBreach> open =
        watch.stores().breaches().open().stream()
            .collect(Collectors.toMap(RuleBreach::rule, breach -> breach));
    watchedSince.keySet().retainAll(rules);
    checkedForMissing.retainAll(rules);
    rules.forEach(rule -> review(rule, open.remove(rule.name()), watch.now()));
    open.values()
        .forEach(
            gone -> tell(gone, "", Event.Type.RESOLVED, RulePhrase.RULE_REMOVED.text(gone.rule())));
  }

  private void review(MetricRule rule, @Nullable RuleBreach open, long now) {
    Map<SeriesKey, MetricRule.Reading> readings = rule.read(metrics, now);
    RuleBreach before =
        open != null
            ? open
            : new RuleBreach(rule.name(), "rule-" + ShortCodes.next(), now, Set.of(), Map.of(), 0);
    // Missing data counts only after the rule has been watched for a whole window, because no
    // samples arrive while Daybreak is down.
    boolean listening =
        rule.needsData() && now - watchedSince.computeIfAbsent(rule, same -> now) >= rule.window();
    Set<String> beyond = new HashSet<>(before.beyond());
    Map<String, Long> silent = new HashMap<>(before.silent());
    List<Text> news = new ArrayList<>();
    Consumer<String> fallSilent =
        series -> {
          if (listening && silent.putIfAbsent(series, now) == null) {
            news.add(RulePhrase.SENT_NO_DATA.text(series, TimeText.length(rule.window())));
          }
        };
    readings.entrySet().stream()
        .sorted(Comparator.comparing(one -> one.getKey().toString()))
        .forEach(
            one -> {
              String series = one.getKey().toString();
              if (one.getValue().standing() == MetricRule.Condition.NO_DATA) {
                fallSilent.accept(series);
              } else {
                silent.remove(series);
              }
              if (one.getValue().standing() == MetricRule.Condition.BEYOND && beyond.add(series)) {
                news.add(
                    Text.sentences(
                        List.of(
                            rule.breach(one.getKey(), one.getValue().value()),
                            watch.config().diagnoses().explain(one.getKey()))));
              }
            });
    boolean heard =
        readings.values().stream().anyMatch(one -> one.standing() != MetricRule.Condition.NO_DATA);
    if (heard) {
      silent.remove(rule.selector().name());
      readings.keySet().forEach(key -> silent.remove(listed(rule, key.host())));
      if (listening && checkedForMissing.add(rule)) {
        missing(rule, readings.keySet(), now).forEach(fallSilent);
      }
    } else if (silent.isEmpty()) {
      fallSilent.accept(rule.selector().name());
    }
    boolean well =
        (heard || !rule.needsData())
            && readings.values().stream()
                .noneMatch(
                    one ->
                        one.standing() == MetricRule.Condition.BEYOND
                            || one.standing() == MetricRule.Condition.TOO_EARLY)
            && silent.values().stream().allMatch(since -> now - since >= LONGEST_SILENCE);
    RuleBreach after =
        new RuleBreach(
            rule.name(),
            before.incident(),
            before.opened(),
            beyond,
            silent,
            !well ? 0 : before.wellSince() != 0 ? before.wellSince() : now);
    if (!news.isEmpty()) {
      tell(
          after,
          rule.owner(),
          Event.Type.NOTICE,
          RulePhrase.RULE_NEWS.text(rule.name(), Text.sentences(Text.atMost(MOST_NAMED, news))));
    } else if (open != null && well && now - after.wellSince() >= rule.window()) {
      tell(
          after,
          rule.owner(),
          Event.Type.RESOLVED,
          RulePhrase.WITHIN_BOUND_AGAIN
              .text(rule.name())
              .plus(
                  silent.isEmpty()
                      ? Text.EMPTY
                      : RulePhrase.STILL_SILENT.text(
                          Text.names(
                              MOST_NAMED,
                              silent.keySet().stream().sorted().map(Text::plain).toList()))));
    } else if (open != null && !after.equals(open)) {
      watch.stores().breaches().save(after);
    }
  }

  /**
   * The series that reported in the last hour but do not now, as after stopping while Daybreak was
   * down, and the listed hosts that have sent nothing.
   */
  private Stream<String> missing(MetricRule rule, Set<SeriesKey> reporting, long now) {
    Set<SeriesKey> recent = new HashSet<>(reporting);
    metrics.scan(
        rule.selector(),
        (now - LONGEST_SILENCE) * 1000,
        now * 1000,
        (key, at, value) -> recent.add(key));
    Set<String> hosts = recent.stream().map(SeriesKey::host).collect(Collectors.toSet());
    return Stream.concat(
            recent.stream().filter(key -> !reporting.contains(key)).map(SeriesKey::toString),
            rule.selector().hosts().stream()
                .filter(host -> !host.contains("%") && !hosts.contains(host))
                .map(host -> listed(rule, host)))
        .sorted();
  }

  private static String listed(MetricRule rule, String host) {
    return rule.selector().name() + " of " + host;
  }

  private void tell(RuleBreach breach, String owner, Event.Type type, Text words) {
    watch
        .notifier()
        .dispatch(
            router -> {
              if (type == Event.Type.RESOLVED) {
                watch.stores().breaches().remove(breach.rule());
              } else {
                watch.stores().breaches().save(breach);
              }
              router.post(
                  new Event(
                      type,
                      router.now(),
                      breach.incident(),
                      null,
                      owner,
                      "",
                      List.of(),
                      words,
                      ""));
            });
  }
}
