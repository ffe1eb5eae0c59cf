package dev.daybreak.watch.metric;

import static dev.daybreak.core.time.Times.HOUR;

import dev.daybreak.core.metric.MetricRule;
import dev.daybreak.core.metric.SeriesKey;
import dev.daybreak.core.paging.Event;
import dev.daybreak.core.store.MetricStore;
import dev.daybreak.core.store.NightStore;
import dev.daybreak.core.text.Text;
import dev.daybreak.watch.command.Commands;
import dev.daybreak.watch.scan.Scanner;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Keeps one incident for each rule in trouble, however many series are. It tells of each series
 * once, and never pages.
 */
public final class RuleWatch {
  /** A series that is silent for this long, while others report, has been taken away. */
  private static final long LONGEST_SILENCE = HOUR;

  private static final int MOST_NAMED = 5;

  private final Scanner scanner;
  private final NightStore store;
  private final MetricStore metrics;
  private final Map<MetricRule, Long> watchedSince = new HashMap<>();

  public RuleWatch(Scanner scanner, NightStore store, MetricStore metrics) {
    this.scanner = scanner;
    this.store = store;
    this.metrics = metrics;
  }

  public void review(List<MetricRule> rules) {
    Map<String, Breach> open =
        Breach.open(store).stream().collect(Collectors.toMap(Breach::rule, breach -> breach));
    watchedSince.keySet().retainAll(rules);
    rules.forEach(rule -> review(rule, open.remove(rule.name()), scanner.now()));
    open.values()
        .forEach(
            gone ->
                tell(
                    gone,
                    "",
                    Event.Type.RESOLVED,
                    Text.of(
                        "Resolved. The rule {0} was removed.", "已解决。规则 {0} 已删除。", gone.rule())));
  }

  private void review(MetricRule rule, @Nullable Breach open, long now) {
    Map<SeriesKey, MetricRule.Reading> readings = rule.read(metrics, now);
    Breach before =
        open != null
            ? open
            : new Breach(rule.name(), "rule-" + Commands.code(), now, Set.of(), Map.of(), 0);
    // Nothing could be received while Daybreak was down.
    boolean listening =
        rule.needsData() && now - watchedSince.computeIfAbsent(rule, same -> now) >= rule.window();
    Set<String> beyond = new HashSet<>(before.beyond());
    Map<String, Long> silent = new HashMap<>(before.silent());
    List<Text> news = new ArrayList<>();
    Consumer<String> fallSilent =
        series -> {
          if (listening && silent.putIfAbsent(series, now) == null) {
            news.add(
                Text.of(
                    "{0} has sent no data for {1}.",
                    "{0} 已有 {1}没有数据。", series, Text.length(rule.window())));
          }
        };
    readings.entrySet().stream()
        .sorted(Comparator.comparing(one -> one.getKey().toString()))
        .forEach(
            one -> {
              String series = one.getKey().toString();
              if (one.getValue().standing() == MetricRule.ForecastCard.NO_DATA) {
                fallSilent.accept(series);
              } else {
                silent.remove(series);
              }
              if (one.getValue().standing() == MetricRule.ForecastCard.BEYOND
                  && beyond.add(series)) {
                news.add(
                    Text.sentences(
                        List.of(
                            rule.breach(one.getKey(), one.getValue().value()),
                            scanner.orders().diagnoses().explain(one.getKey()))));
              }
            });
    boolean heard =
        readings.values().stream()
            .anyMatch(one -> one.standing() != MetricRule.ForecastCard.NO_DATA);
    if (heard) {
      silent.remove(rule.selector().name());
    } else if (silent.isEmpty()) {
      fallSilent.accept(rule.selector().name());
    }
    boolean well =
        (heard || !rule.needsData())
            && readings.values().stream()
                .noneMatch(
                    one ->
                        one.standing() == MetricRule.ForecastCard.BEYOND
                            || one.standing() == MetricRule.ForecastCard.TOO_EARLY)
            && silent.values().stream().allMatch(since -> now - since >= LONGEST_SILENCE);
    Breach after =
        new Breach(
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
          Text.of(
              "Rule {0}: {1}",
              "规则 {0}：{1}", rule.name(), Text.sentences(Text.atMost(MOST_NAMED, news))));
    } else if (open != null && well && now - after.wellSince() >= rule.window()) {
      tell(
          after,
          rule.owner(),
          Event.Type.RESOLVED,
          Text.of(
                  "Resolved. The rule {0} is within its bound again.",
                  "已解决。规则 {0} 已恢复正常。", rule.name())
              .plus(
                  silent.isEmpty()
                      ? Text.EMPTY
                      : Text.of(
                          " Still silent, and no longer watched: {0}",
                          "仍无数据、不再关注：{0}",
                          Text.join(
                              ", ",
                              "、",
                              Text.atMost(
                                  MOST_NAMED,
                                  silent.keySet().stream().sorted().map(Text::same).toList())))));
    } else if (open != null && !after.equals(open)) {
      scanner.dispatch(dispatch -> dispatch.batch.papers.add(after.paper(true)));
    }
  }

  private void tell(Breach breach, String owner, Event.Type type, Text words) {
    scanner.dispatch(
        dispatch -> {
          dispatch.batch.papers.add(breach.paper(type != Event.Type.RESOLVED));
          dispatch.post(
              new Event(
                  type, dispatch.now(), breach.incident(), null, owner, "", List.of(), words, ""));
        });
  }
}
