package dev.daybreak.watch.report;

import dev.daybreak.core.shape.Shapes;
import dev.daybreak.core.text.Text;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** An attribution for people to read, and for spreadsheets. */
public record Blame(Attribution attribution) {
  private static final int MOST_NAMED = 5;

  public Text text() {
    int nights = attribution.deadlines.values().stream().mapToInt(Tally::nights).sum();
    int late = attribution.deadlines.values().stream().mapToInt(Tally::late).sum();
    return Text.lines(
        List.of(
            Text.of(
                "From {0} to {1}, {2} of {3} nights were on time.",
                "{0} 至 {1}，{3} 次中 {2} 次准时。",
                attribution.first,
                attribution.last,
                nights - late,
                nights),
            section(Text.of("By deadline", "按报表"), attribution.deadlines),
            section(Text.of("By owner", "按负责人"), attribution.owners),
            section(Text.of("By task", "按任务"), attribution.tasks)));
  }

  public static Stream<Map.Entry<String, Tally>> worstFirst(Map<String, Tally> all) {
    return all.entrySet().stream()
        .sorted(
            Map.Entry.comparingByValue(
                Comparator.comparingInt(Tally::late)
                    .thenComparingDouble(Tally::minutes)
                    .thenComparingInt(Tally::failures)
                    .reversed()));
  }

  private static Text section(Text title, Map<String, Tally> all) {
    List<Text> lines =
        worstFirst(all)
            .filter(
                one ->
                    !one.getKey().isEmpty()
                        && (one.getValue().late() > 0
                            || one.getValue().failures() > 0
                            || !reasons(one.getValue()).isEmpty()))
            .map(one -> line(one.getKey(), one.getValue()))
            .toList();
    return lines.isEmpty()
        ? Text.EMPTY
        : Text.of("{0}:\n{1}", "{0}：\n{1}", title, Text.lines(Text.atMost(MOST_NAMED, lines)));
  }

  public static Text reasons(Tally tally) {
    Stream<Text> waived =
        Stream.of(
                tally.delivered == 0
                    ? Text.EMPTY
                    : Text.of("{0} marked as delivered", "{0} 次标记为已交付", tally.delivered),
                tally.skipped == 0 ? Text.EMPTY : Text.of("{0} skipped", "{0} 次跳过", tally.skipped))
            .filter(text -> !text.isEmpty());
    return Text.join(
        ", ",
        "，",
        Stream.concat(
                Arrays.stream(Tally.Reason.values())
                    .filter(reason -> tally.minutes(reason) >= 0.5)
                    .map(
                        reason ->
                            Text.of(
                                "{0} {1}m",
                                "{0} {1} 分钟", reason.words(), Math.round(tally.minutes(reason)))),
                waived)
            .toList());
  }

  private static Text line(String name, Tally tally) {
    Text reasons = reasons(tally);
    return Text.of(
        "- {0}: late on {1} of {2} nights, failures {3}{4}",
        "- {0}：{2} 次中延迟 {1} 次，失败 {3} 次{4}",
        name,
        tally.late(),
        tally.nights(),
        tally.failures(),
        reasons.isEmpty() ? Text.EMPTY : Text.of("; {0}", "；{0}", reasons));
  }

  /** A header, then a row for each deadline, owner and task. */
  public List<List<String>> rows() {
    List<List<String>> rows = new ArrayList<>();
    rows.add(
        Stream.concat(
                Stream.of(
                    "by", "name", "nights", "late_nights", "on_time", "failures", "late_minutes"),
                Stream.concat(
                    Arrays.stream(Tally.Reason.values()).map(Shapes::lower),
                    Stream.of("delivered", "skipped")))
            .toList());
    new TreeMap<>(
            Map.of(
                "deadline",
                attribution.deadlines,
                "owner",
                attribution.owners,
                "task",
                attribution.tasks))
        .forEach(
            (by, all) ->
                worstFirst(all)
                    .forEach(
                        one -> {
                          Tally tally = one.getValue();
                          rows.add(
                              Stream.concat(
                                      Stream.of(
                                          by,
                                          one.getKey(),
                                          "" + tally.nights(),
                                          "" + tally.late(),
                                          tally.nights() == 0
                                              ? ""
                                              : String.format(Locale.ROOT, "%.3f", tally.onTime()),
                                          "" + tally.failures(),
                                          tenths(tally.minutes())),
                                      Stream.concat(
                                          Arrays.stream(Tally.Reason.values())
                                              .map(reason -> tenths(tally.minutes(reason))),
                                          Stream.of("" + tally.delivered, "" + tally.skipped)))
                                  .toList());
                        }));
    return rows;
  }

  private static String tenths(double value) {
    return String.format(Locale.ROOT, "%.1f", value);
  }
}
