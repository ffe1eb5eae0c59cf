package dev.daybreak.web.page;

import static dev.daybreak.core.time.Times.MINUTE;
import static dev.daybreak.web.page.Tag.tag;

import dev.daybreak.core.text.Text;
import dev.daybreak.watch.report.Attribution;
import dev.daybreak.watch.report.Blame;
import dev.daybreak.watch.report.RollCall;
import dev.daybreak.watch.report.Tally;
import dev.daybreak.watch.scan.Scanner;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Today's roll-call, and what made reports late. */
public record ReportsPage(Visit visit) {
  private static final int MOST_ROWS = 20;

  public Page page() {
    Scanner scanner = visit.backend().scanner();
    List<RollCall.Report> reports =
        scanner.look(
            (situation, ledger) -> RollCall.reports(situation, scanner.orders().routine()));
    Attribution blame =
        Attribution.of(
            scanner,
            visit.backend().nights(),
            visit.date("from", visit.clock(), 6),
            visit.date("to", visit.clock(), 0));
    return new Page(
        Text.of("Roll-call and attribution", "报表点名与归因"),
        tag(
            "div",
            Parts.card(
                Text.of("Today's roll-call", "今日点名"),
                reports.isEmpty()
                    ? Parts.note(Text.of("No report is due today.", "今天没有到期的报表。"))
                    : Parts.list(
                        reports.stream()
                            .map(
                                one ->
                                    tag(
                                        "div.row.spread",
                                        Parts.occurrence(
                                            one.occurrence(), one.occurrence().deadline().name()),
                                        tag(
                                            "span.row",
                                            one.steps().stream()
                                                .map(
                                                    step ->
                                                        Parts.badge(
                                                            step.well() ? "on_track" : "at_risk",
                                                            step.text()))))))),
            tag(
                "form.row.card",
                Parts.dateField(Text.of("From", "从"), "from", blame.first),
                Parts.dateField(Text.of("To", "到"), "to", blame.last),
                tag("button", Text.of("Show", "查看")),
                Parts.link(
                    Parts.url("/reports.csv", "from", blame.first, "to", blame.last), "CSV")),
            table(
                Parts.DEADLINE,
                blame.deadlines,
                true,
                name -> Parts.link(Parts.url("/deadline", "name", name), name)),
            table(
                Parts.OWNER,
                blame.owners,
                false,
                name -> tag("span.words", name.isEmpty() ? "–" : name)),
            table(Parts.TASK, blame.tasks, false, Parts::task)),
        false);
  }

  private static @Nullable Tag table(
      Text by, Map<String, Tally> all, boolean every, Function<String, Tag> name) {
    List<Map.Entry<String, Tally>> rows =
        Blame.worstFirst(all)
            .filter(one -> every || one.getValue().late() + one.getValue().failures() > 0)
            .limit(every ? Long.MAX_VALUE : MOST_ROWS)
            .toList();
    return rows.isEmpty()
        ? null
        : Parts.card(
            Text.of("By {0}", "按{1}", by.en().toLowerCase(Locale.ROOT), by),
            Parts.table(
                List.of(
                    by,
                    Text.of("On time", "准时率"),
                    Text.of("Failures", "失败"),
                    Text.of("Late by", "延迟")),
                rows.stream()
                    .map(
                        one -> {
                          Tally tally = one.getValue();
                          return List.of(
                              List.of(
                                  name.apply(one.getKey()),
                                  tag("div", tag("small", Blame.reasons(tally)))),
                              Parts.percent(tally.onTime()),
                              tally.failures(),
                              tag(
                                  "span.whole",
                                  tally.minutes() < 0.5
                                      ? "–"
                                      : Parts.minutes(Math.round(tally.minutes() * MINUTE))));
                        })));
  }
}
