package dev.daybreak.web.page;

import static dev.daybreak.core.time.Times.NONE;
import static dev.daybreak.web.page.Tag.tag;
import static java.util.Objects.requireNonNull;

import dev.daybreak.core.deadline.Occurrence;
import dev.daybreak.core.settings.Policy;
import dev.daybreak.core.text.Language;
import dev.daybreak.core.text.Text;
import dev.daybreak.core.time.WallClock;
import dev.daybreak.watch.backtest.Backtest;
import dev.daybreak.watch.backtest.LiveRecord;
import dev.daybreak.watch.backtest.Outcome;
import dev.daybreak.watch.backtest.Scorecard;
import java.util.List;
import java.util.function.Function;

/** The pager's record: a server's own, or both policies' in a backtest. */
public final class ScorecardPage {
  private static final int DAYS = 30;

  private ScorecardPage() {}

  public static Page of(Visit visit) {
    Scorecard card = LiveRecord.score(visit.backend().scanner(), visit.backend().nights(), DAYS);
    return new Page(
        Text.of("Daybreak's own record, over 30 days", "Daybreak 近 30 天的成绩"),
        card.nights() == 0
            ? tag(
                "p.card",
                Text.of(
                    "No night that it has watched is over yet. To score the nights before, run daybreak export and then daybreak backtest.",
                    "它监控的夜晚还没有结束的。要评估更早的夜晚，请运行 daybreak export 和 daybreak backtest。"))
            : tag(
                "div",
                tag(
                    "section.card",
                    tag(
                        "dl.figures",
                        Scorecard.FIGURES.stream()
                            .map(figure -> Parts.fact(figure.name(), figure.value().apply(card))))),
                lists(card, visit.clock(), true)),
        false);
  }

  /** One file that needs no other. */
  public static String backtest(
      Backtest.Result result, Policy listed, WallClock clock, Language language) {
    Text title = Text.of("Backtest", "回测");
    Scorecard forecast = requireNonNull(result.scorecards().get(Policy.FORECAST));
    Scorecard classic = requireNonNull(result.scorecards().get(Policy.CLASSIC));
    List<Text> policies = List.of(Text.of("Forecast", "预测策略"), Text.of("Fixed rules", "固定规则"));
    return Frame.document(
        language,
        title,
        List.of(
            tag("meta")
                .with(
                    "http-equiv",
                    "Content-Security-Policy",
                    "content",
                    "default-src 'none'; style-src 'unsafe-inline'"),
            Frame.inlineStyle()),
        tag(
            "body",
            tag(
                "main",
                tag("h1", Text.of("When Daybreak would have phoned", "Daybreak 会在何时呼叫")),
                Parts.note(
                    Text.of(
                        "A replay from {0} to {1}, with times in {2}.",
                        "回放 {0} 至 {1}，时区 {2}。",
                        clock.dated(result.from()),
                        clock.dated(result.until()),
                        clock.zone())),
                tag(
                    "section.card",
                    Parts.table(
                        List.of(Text.EMPTY, policies.get(0), policies.get(1)),
                        Scorecard.FIGURES.stream()
                            .map(
                                figure ->
                                    List.of(
                                        figure.name(),
                                        tag("b", figure.value().apply(forecast)),
                                        figure.value().apply(classic)))),
                    Parts.note(
                        Text.of(
                            "A late night was warned in time if it paged at least its warning before due. A call was needless if its reports were on time with nobody repairing anything.",
                            "延迟的夜晚若至少提前预警时间呼叫，即为及时预警。若报表无人修复也准时产出，该次呼叫即为多余。"))),
                tag("h2", policies.get(listed == Policy.FORECAST ? 0 : 1)),
                lists(listed == Policy.FORECAST ? forecast : classic, clock, false))));
  }

  private static List<Tag> lists(Scorecard card, WallClock clock, boolean linked) {
    Function<Occurrence, Object> name =
        occurrence ->
            linked
                ? Parts.occurrence(occurrence, occurrence.deadline().name())
                : occurrence.deadline().name();
    return List.of(
        Parts.card(
            Text.of("Calls", "呼叫记录"),
            card.calls().isEmpty()
                ? Parts.note(Text.of("None.", "无。"))
                : Parts.list(
                    card.calls().stream()
                        .map(
                            call ->
                                List.of(
                                    tag(
                                        "div.row",
                                        tag("b", Parts.time(clock, call.page().at(), 0)),
                                        Parts.badge(
                                            call.needless()
                                                ? "at_risk"
                                                : call.outcomes().stream().anyMatch(Outcome::late)
                                                    ? "late"
                                                    : call.outcomes().stream()
                                                            .anyMatch(Outcome::undecided)
                                                        ? "unknown"
                                                        : "good",
                                            call.outcome()),
                                        call.outcomes().stream()
                                            .limit(5)
                                            .map(one -> tag("span", name.apply(one.occurrence())))),
                                    tag("div.dim", call.page().words()))))),
        Parts.card(
            Text.of("Late nights that were not warned of in time", "未及时预警的延迟"),
            card.unwarned().isEmpty()
                ? Parts.note(Text.of("None.", "无。"))
                : Parts.table(
                    List.of(
                        Parts.DUE,
                        Parts.DEADLINE,
                        Text.of("Outcome", "结果"),
                        Text.of("Called", "呼叫时间")),
                    card.unwarned().stream()
                        .map(
                            one ->
                                List.of(
                                    Parts.time(clock, one.outcome().occurrence().due(), 0),
                                    name.apply(one.outcome().occurrence()),
                                    one.outcome().lateness(),
                                    one.pagedAt() == NONE
                                        ? Text.of("never", "未呼叫")
                                        : Parts.time(
                                            clock,
                                            one.pagedAt(),
                                            one.outcome().occurrence().due()))))));
  }
}
