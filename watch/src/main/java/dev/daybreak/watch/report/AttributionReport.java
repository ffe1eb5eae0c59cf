package dev.daybreak.watch.report;

import dev.daybreak.messages.CommonPhrase;
import dev.daybreak.messages.Names;
import dev.daybreak.messages.ReportPhrase;
import dev.daybreak.messages.Text;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** An attribution for people to read, and for spreadsheets. */
public record AttributionReport(Attribution attribution) {
  private static final int MOST_NAMED = 5;

  public Text text() {
    int occurrences =
        attribution.deadlines.values().stream().mapToInt(LatenessTally::occurrences).sum();
    int late = attribution.deadlines.values().stream().mapToInt(LatenessTally::late).sum();
    return Text.lines(
        List.of(
            ReportPhrase.ON_TIME_SUMMARY.text(
                attribution.first, attribution.last, occurrences - late, occurrences),
            section(ReportPhrase.BY_DEADLINE.text(), attribution.deadlines),
            section(ReportPhrase.BY_OWNER.text(), attribution.owners),
            section(ReportPhrase.BY_TASK.text(), attribution.tasks)));
  }

  public static Stream<Map.Entry<String, LatenessTally>> worstFirst(
      Map<String, LatenessTally> all) {
    return all.entrySet().stream()
        .sorted(
            Map.Entry.comparingByValue(
                Comparator.<LatenessTally>comparingDouble(LatenessTally::minutes)
                    .thenComparingInt(LatenessTally::late)
                    .thenComparingInt(LatenessTally::failures)
                    .reversed()));
  }

  private static Text section(Text title, Map<String, LatenessTally> all) {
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
        : ReportPhrase.SECTION.text(title, Text.lines(Text.atMost(MOST_NAMED, lines)));
  }

  public static Text reasons(LatenessTally tally) {
    Stream<Text> waived =
        Stream.of(
                tally.delivered == 0
                    ? Text.EMPTY
                    : ReportPhrase.MARKED_DELIVERED.text(tally.delivered),
                tally.skipped == 0 ? Text.EMPTY : ReportPhrase.SKIPPED.text(tally.skipped))
            .filter(text -> !text.isEmpty());
    return Text.clauses(
        Stream.concat(
                Arrays.stream(LatenessTally.Reason.values())
                    .filter(reason -> tally.minutes(reason) >= 0.5)
                    .map(
                        reason ->
                            ReportPhrase.REASON_AND_MINUTES.text(
                                reason.words(), Math.round(tally.minutes(reason)))),
                waived)
            .toList());
  }

  private static Text line(String name, LatenessTally tally) {
    Text reasons = reasons(tally);
    return ReportPhrase.TALLY_LINE.text(
        name,
        tally.late(),
        tally.occurrences(),
        tally.failures(),
        reasons.isEmpty() ? Text.EMPTY : CommonPhrase.SEMICOLON_AND.text(reasons));
  }

  /** A header, then a row for each deadline, owner and task. */
  public List<List<String>> rows() {
    List<List<String>> rows = new ArrayList<>();
    rows.add(
        Stream.concat(
                Stream.of(
                    "by", "name", "nights", "late_nights", "on_time", "failures", "late_minutes"),
                Stream.concat(
                    Arrays.stream(LatenessTally.Reason.values()).map(Names::lower),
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
                          LatenessTally tally = one.getValue();
                          rows.add(
                              Stream.concat(
                                      Stream.of(
                                          by,
                                          one.getKey(),
                                          "" + tally.occurrences(),
                                          "" + tally.late(),
                                          tally.occurrences() == 0
                                              ? ""
                                              : String.format(Locale.ROOT, "%.3f", tally.onTime()),
                                          "" + tally.failures(),
                                          tenths(tally.minutes())),
                                      Stream.concat(
                                          Arrays.stream(LatenessTally.Reason.values())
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
