package dev.daybreak.web.page;

import static dev.daybreak.core.time.Times.NONE;
import static dev.daybreak.web.page.Tag.tag;

import dev.daybreak.core.metric.Precision;
import dev.daybreak.core.outbox.Delivery;
import dev.daybreak.core.plan.Conditions;
import dev.daybreak.core.source.Layout;
import dev.daybreak.core.text.Text;
import dev.daybreak.watch.diagnosis.Examiner;
import dev.daybreak.watch.scan.Scanner;
import dev.daybreak.web.Backend;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Daybreak's own sources, channels, engines and checkpoints. */
public record HealthPage(Visit visit) {
  public Page page() {
    Backend backend = visit.backend();
    Scanner.Health scan = backend.scanner().health();
    List<Text> warnings = scan.warnings();
    Map<String, String> errors = backend.nights().calls().channelErrors();
    return new Page(
        Text.of("Health", "健康状况"),
        tag(
            "div",
            tag(
                "section.card",
                tag(
                    "dl",
                    Parts.fact(Text.of("Last scan", "最近扫描"), visit.time(scan.at())),
                    Parts.fact(
                        Text.of("This server", "本服务器"),
                        backend.scanner().leading()
                            ? Text.of("leads", "主")
                            : Text.of("follows", "备")),
                    Parts.fact(Text.of("It took", "耗时"), scan.millis() + " ms"),
                    Parts.fact(Text.of("Tasks", "任务数"), Text.number(scan.tasks())),
                    Parts.fact(
                        Text.of("Live series", "活跃序列"),
                        Text.number(backend.metrics().liveSeries()))),
                warnings.stream()
                    .map(
                        words ->
                            tag(
                                "p",
                                Parts.badge("at_risk", Text.of("Warning", "警告")),
                                " ",
                                words))),
            tag(
                "div.columns",
                section(
                    Text.of("Sources", "数据源"),
                    Text.of("None is polled.", "没有轮询的数据源。"),
                    backend.scanner().orders().sources().stream()
                        .map(name -> source(name, scan))
                        .toList()),
                section(
                    Text.of("Channels", "通道"),
                    Text.of("None is configured.", "没有配置。"),
                    backend.pendingByChannel().entrySet().stream()
                        .map(
                            one ->
                                channel(
                                    one.getKey(),
                                    one.getValue(),
                                    Optional.ofNullable(errors.get(one.getKey()))))
                        .toList())),
            tag(
                "div.columns",
                section(
                    Text.of("Engines", "引擎"),
                    Text.of("None is configured.", "没有配置。"),
                    backend.diagnoses().examiners().stream().map(HealthPage::engine).toList()),
                Parts.card(
                    Text.of("Roll-up checkpoints", "汇总检查点"),
                    Parts.table(
                        List.of(
                            Text.of("Level", "层级"),
                            Text.of("Rolled up to", "已汇总到"),
                            Text.of("Windows waiting", "待汇总窗口")),
                        backend.metrics().progress().stream()
                            .map(
                                level ->
                                    List.of(
                                        level.precision() == Precision.MINUTES
                                            ? Text.of("5 minutes", "5 分钟")
                                            : level.precision() == Precision.HOURS
                                                ? Text.of("hour", "小时")
                                                : Text.of("day", "天"),
                                        visit.time(
                                            level.checkpoint() == 0
                                                ? NONE
                                                : level.checkpoint() / 1000),
                                        level.waiting())))))),
        true);
  }

  private static Tag section(Text title, Text none, List<Tag> items) {
    return Parts.card(title, items.isEmpty() ? Parts.note(none) : Parts.list(items.stream()));
  }

  private static Tag item(String name, Tag badge, @Nullable Object... more) {
    return tag("div", tag("div.row.spread", tag("b", name), badge), tag("div.dim", (Object) more));
  }

  private Tag source(String name, Scanner.Health scan) {
    Optional<Conditions.Outage> outage =
        scan.outages().stream().filter(one -> one.source().equals(name)).findFirst();
    Layout layout = visit.backend().intake().layout(name);
    return item(
        name,
        Parts.badge(outage.isEmpty(), Text.of("fresh", "正常"), Text.of("stale", "已过期")),
        outage.map(one -> tag("div", Parts.sentence(one.text()))),
        Text.of("{0} tasks", "{0} 个任务", Text.number(layout.tasks().size())),
        layout.notes().isEmpty()
            ? null
            : tag(
                "details",
                tag("summary", Text.of("What was inferred or left out", "推断或忽略的内容")),
                Parts.list(layout.notes().stream().limit(200))));
  }

  private static Tag channel(String name, List<Delivery> pending, Optional<String> error) {
    return item(
        name,
        Parts.badge(error.isEmpty(), Text.of("no error", "无错误"), Text.of("failing", "发送失败")),
        Text.of("Messages waiting: {0}", "待发送：{0}", pending.size()),
        error.map(words -> tag("div", words)));
  }

  private static Tag engine(Examiner examiner) {
    Examiner.Look look = examiner.look();
    return item(
        examiner.name(),
        Parts.badge(look.error().isEmpty(), Text.of("seen", "正常"), Text.of("not seen", "看不到")),
        look.error(),
        look.diagnoses().stream()
            .limit(50)
            .map(one -> tag("div", one.subject(), ": ", one.verdict().words())));
  }
}
