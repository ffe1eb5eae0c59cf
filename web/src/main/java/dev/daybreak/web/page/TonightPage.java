package dev.daybreak.web.page;

import static dev.daybreak.web.page.Tag.tag;

import dev.daybreak.core.deadline.Agenda;
import dev.daybreak.core.forecast.Estimate;
import dev.daybreak.core.forecast.Forecast;
import dev.daybreak.core.forecast.Status;
import dev.daybreak.core.graph.Graph;
import dev.daybreak.core.paging.Ledger;
import dev.daybreak.core.paging.Situation;
import dev.daybreak.core.settings.Timing;
import dev.daybreak.core.text.Text;
import java.util.Comparator;
import java.util.List;

/** Will we make it, and if not, who must do what by when? */
public final class TonightPage {
  private final Visit visit;
  private final Situation situation;
  private final Ledger ledger;
  private final Graph graph;

  private TonightPage(Visit visit, Situation situation, Ledger ledger) {
    this.visit = visit;
    this.situation = situation;
    this.ledger = ledger;
    graph = situation.fit().model().graph();
  }

  public static Page of(Visit visit) {
    return visit
        .backend()
        .scanner()
        .look((situation, ledger) -> new TonightPage(visit, situation, ledger).page());
  }

  private Page page() {
    if (situation.settings().deadlines().isEmpty()) {
      return firstStart();
    }
    List<Forecast> all =
        situation.settings().deadlines().stream()
            .map(deadline -> situation.forecast(situation.foremost(deadline)))
            .sorted(
                Comparator.<Forecast>comparingInt(one -> Status.WORST_FIRST.indexOf(one.status()))
                    .thenComparing(one -> one.landed() <= one.occurrence().due())
                    .thenComparing(one -> one.occurrence().due() < situation.now() - Agenda.TONIGHT)
                    .thenComparing(
                        one -> one.estimate() == null ? 0 : -Math.rint(one.estimate().miss() * 5)))
            .toList();
    List<Forecast> troubled = all.stream().filter(one -> one.status().needsAttention()).toList();
    List<Forecast> later =
        all.stream()
            .filter(
                one ->
                    one.status() == Status.ON_TRACK
                        && one.occurrence().due() > situation.now() + Agenda.TONIGHT
                        && !(one.occurrence().deadline().timing() instanceof Timing.Fresh))
            .toList();
    List<Forecast> calm =
        all.stream().filter(one -> !troubled.contains(one) && !later.contains(one)).toList();
    long landedLate = calm.stream().filter(one -> one.landed() > one.occurrence().due()).count();
    List<Tag> unanswered = new Answering(visit, situation).unacknowledged(troubled, ledger);
    Text title =
        !troubled.isEmpty()
            ? Text.of(
                "{0} of {1} reports need attention",
                "{1} 份报表中有 {0} 份需要关注", troubled.size(), all.size())
            : !unanswered.isEmpty()
                ? Text.of("A page has not been acknowledged", "有呼叫尚未确认")
                : calm.isEmpty()
                    ? Text.of("No report is due within 12 hours", "12 小时内没有到期的报表")
                    : landedLate > 0
                        ? Text.of(
                            "{0} of {1} reports landed late",
                            "{1} 份报表中有 {0} 份延迟产出", landedLate, all.size())
                        : Text.of("Every report is on track or has landed", "所有报表都正常或已产出");
    Scale scale = ForecastCard.scale(calm);
    List<Tag> others =
        later.stream()
            .map(one -> Parts.occurrence(one.occurrence(), one.occurrence().deadline().name()))
            .toList();
    return new Page(
        title,
        tag(
            "div",
            troubled.stream().map(this::trouble),
            unanswered,
            calm.isEmpty()
                ? null
                : tag(
                    "section.card.nights", Parts.list(calm.stream().map(one -> line(one, scale)))),
            all.size() == later.size() ? null : ForecastCard.legend(),
            others.isEmpty()
                ? null
                : tag(
                    "p.row",
                    tag("span.dim", Text.of("Not due within 12 hours:", "12 小时内不到期：")),
                    others),
            graph.size() == 0 ? pipelines(Text.EMPTY) : null),
        true);
  }

  private Tag trouble(Forecast forecast) {
    ForecastCard standing = new ForecastCard(visit, forecast);
    return tag(
        "section.card.toned." + Parts.tone(forecast),
        tag(
            "div.row",
            Parts.badge(forecast),
            tag(
                "h3",
                Parts.occurrence(forecast.occurrence(), forecast.occurrence().deadline().name()))),
        standing.band(ForecastCard.scale(List.of(forecast))),
        standing.facts(graph),
        standing.reason(),
        OccurrenceStrip.of(visit, situation, forecast.occurrence().deadline()).view(),
        new Answering(visit, situation).to(forecast, ledger));
  }

  private Tag line(Forecast forecast, Scale scale) {
    ForecastCard standing = new ForecastCard(visit, forecast);
    Estimate estimate = standing.estimate();
    return tag(
        "div.night",
        tag(
            "div",
            Parts.badge(forecast),
            Parts.occurrence(forecast.occurrence(), forecast.occurrence().deadline().name()),
            OccurrenceStrip.of(visit, situation, forecast.occurrence().deadline()).view()),
        standing.band(scale),
        estimate == null
            ? tag("div")
            : tag(
                "div.whole",
                tag("b", standing.time(estimate.p50())),
                forecast.status() == Status.LANDED
                    ? null
                    : tag(
                        "span.dim",
                        Text.of(" · {0} miss", " · 延误 {0}", Parts.percent(estimate.miss())))));
  }

  private Page firstStart() {
    return new Page(
        Text.of("Nothing to watch yet", "还没有可监控的内容"),
        tag(
            "div",
            pipelines(Text.same("1. ")),
            Parts.card(
                Text.of("2. Name each report's last task and its time", "2. 指定每份报表的最后一个任务和截止时间"),
                tag(
                    "pre",
                    "deadlines:\n  - {name: finance-daily, tasks: [report.publish], due: \"07:30\"}")),
            Parts.card(
                Text.of("3. Say where pages go, and try it", "3. 配置呼叫通道并测试"),
                tag("pre", "channels:\n  - {name: ops, type: slack, url: \"${SLACK_WEBHOOK}\"}"),
                tag("pre", "daybreak test-alert"))),
        true);
  }

  private Tag pipelines(Text number) {
    return Parts.card(
        number.plus(Text.of("Show Daybreak your pipelines", "接入你的调度")),
        tag(
            "p",
            graph.size() > 0
                ? Parts.badge("good", Text.of("{0} tasks are known", "已有 {0} 个任务", graph.size()))
                : Text.of(
                    "Add your scheduler to the configuration file, or post runs to /api/v1/runs. A saved change takes effect at once.",
                    "在配置文件中加入调度器，或向 /api/v1/runs 上报运行记录。保存后立即生效。")),
        tag(
            "pre",
            "sources:\n  - {name: prod, type: airflow, url: \"http://airflow:8080\", username: monitor, password: \"${AIRFLOW_PASSWORD}\"}"));
  }
}
