package dev.daybreak.app.config;

import dev.daybreak.core.settings.FindingRules;
import dev.daybreak.core.settings.LearningSettings;
import dev.daybreak.core.settings.PagingRules;
import dev.daybreak.core.settings.Policy;
import dev.daybreak.core.settings.Threshold;
import dev.daybreak.formats.text.Vocabulary;
import dev.daybreak.formats.yaml.YamlValue;
import java.time.LocalDate;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Reads the sections of numbers. Every one has a default. */
final class ThresholdKeys {
  private ThresholdKeys() {}

  static LearningSettings learning(YamlValue section, Set<LocalDate> excluded) {
    section.only("usual_days replay_days samples");
    LearningSettings usual = LearningSettings.DEFAULT;
    return new LearningSettings(
        section.get("usual_days").integer(3, 366, usual.usualDays()),
        section.get("replay_days").integer(3, 366, usual.replayDays()),
        section.get("samples").integer(32, 4096, usual.samples()),
        excluded);
  }

  static FindingRules findings(YamlValue section) {
    section.only(
        "stuck_after stuck_over delayed_behind delayed_after delayed_over start_grace never_starting_after retry_overdue all_tasks");
    FindingRules usual = FindingRules.DEFAULT;
    return new FindingRules(
        threshold(section.get("stuck_after"), usual.stuckAfter()),
        section.get("stuck_over").share(10, usual.stuckOver()),
        threshold(section.get("delayed_behind"), usual.delayedBehind()),
        threshold(section.get("delayed_after"), usual.delayedAfter()),
        section.get("delayed_over").share(10, usual.delayedOver()),
        threshold(section.get("start_grace"), usual.startGrace()),
        threshold(section.get("never_starting_after"), usual.neverStartingAfter()),
        threshold(section.get("retry_overdue"), usual.retryOverdue()),
        section.get("all_tasks").flag(usual.allTasks()));
  }

  static PagingRules paging(YamlValue section) {
    section.only("policy certain likely lead slip resolve_after together classic_margin");
    PagingRules usual = PagingRules.DEFAULT;
    return new PagingRules(
        section.get("policy").orElse(Vocabulary.of("policy", Policy.class)::parse, usual.policy()),
        section.get("certain").share(1, usual.certain()),
        section.get("likely").share(1, usual.likely()),
        threshold(section.get("lead"), usual.lead()),
        section.get("slip").length(usual.slip()),
        threshold(section.get("resolve_after"), usual.resolveAfter()),
        section.get("together").length(usual.together()),
        threshold(section.get("classic_margin"), usual.classicMargin()));
  }

  private static Threshold threshold(YamlValue value, Threshold usual) {
    return value.present() ? Threshold.of(value.length(0)) : usual;
  }

  static Map<String, Integer> pools(YamlValue section) {
    return section.entries().entrySet().stream()
        .collect(
            Collectors.toMap(Map.Entry::getKey, pool -> pool.getValue().integer(1, 1_000_000, 1)));
  }
}
