package dev.daybreak.web.page;

import static dev.daybreak.core.time.Times.DAY;
import static dev.daybreak.core.time.Times.MINUTE;
import static dev.daybreak.core.time.Times.NONE;
import static dev.daybreak.web.page.Tag.tag;

import dev.daybreak.core.deadline.Occurrence;
import dev.daybreak.core.forecast.Step;
import dev.daybreak.core.plan.Phase;
import dev.daybreak.core.text.Text;
import dev.daybreak.core.time.WallClock;
import java.util.List;
import java.util.stream.LongStream;

/** A critical path's usual, actual and expected times, with the minutes lost at each step. */
record Gantt(List<Step> steps, Occurrence occurrence, long now) {
  private static final int MOST_ROWS = 60;

  Tag view() {
    long least =
        steps.size() <= MOST_ROWS
            ? NONE
            : steps.stream()
                .mapToLong(Step::lost)
                .sorted()
                .skip(steps.size() - MOST_ROWS)
                .findFirst()
                .orElseThrow();
    List<Step> shown =
        steps.stream().filter(step -> step.lost() >= least).limit(2 * MOST_ROWS).toList();
    // A run of an earlier day would squeeze tonight's into a corner.
    long earliest = Math.min(occurrence.due(), steps.get(steps.size() - 1).end()) - DAY;
    Scale scale =
        Scale.ofTimes(
            LongStream.concat(
                    LongStream.of(occurrence.due()),
                    shown.stream()
                        .flatMapToLong(
                            step ->
                                LongStream.of(
                                    step.start(), step.end(), step.usualStart(), step.usualEnd())))
                .filter(time -> time > earliest));
    WallClock clock = occurrence.deadline().clock();
    return tag(
        "div",
        Scale.legend(
            "usual",
            Text.of("usual", "通常"),
            "mark",
            Text.of("actual", "实际"),
            "expected",
            Text.of("forecast", "预测"),
            "now",
            Text.of("now", "现在"),
            "due",
            Text.of("due", "截止")),
        tag(
            "div.gantt.dim",
            tag("span", Parts.TASK),
            Scale.chart(16, Text.of("Times", "时间"), scale.timeLabels(clock, 12)),
            tag("span", Text.of("Runs", "起止")),
            tag("span", Text.of("Lost", "耽误"))),
        shown.stream().map(step -> row(step, scale, clock)),
        shown.size() < steps.size()
            ? Parts.note(
                Text.of(
                    "Of {0} steps, those that lost most are shown.",
                    "共 {0} 步，仅显示耽误最多的。", steps.size()))
            : null);
  }

  private Tag row(Step step, Scale scale, WallClock clock) {
    boolean costly = step.lost() >= 10 * MINUTE;
    String tone = costly ? ".at_risk" : "";
    boolean finished = step.phase() == Phase.FINISHED;
    Tag bars =
        Scale.chart(
            22,
            step.usualStart() == NONE
                ? Text.of("No usual times", "没有通常时间")
                : Text.of(
                    "Usually {0} to {1}",
                    "通常 {0} 至 {1}", clock.clock(step.usualStart()), clock.clock(step.usualEnd())),
            step.usualStart() == NONE
                ? null
                : scale.bar("usual", (double) step.usualStart(), (double) step.usualEnd(), 2, 4),
            step.start() < now || finished
                ? scale.bar(
                    "mark" + tone,
                    (double) step.start(),
                    (double) (finished ? step.end() : now),
                    8,
                    11)
                : null,
            finished
                ? null
                : scale.bar(
                    "expected" + tone,
                    (double) Math.max(now, step.start()),
                    (double) step.end(),
                    8,
                    11),
            now > scale.from() && now < scale.to() ? scale.rule("now", (double) now, 0, 24) : null,
            scale.rule("due", (double) occurrence.due(), -2, 24));
    return tag(
        "div.gantt",
        tag(
            "span",
            Parts.task(step.run().task()),
            step.phase() == Phase.STOPPED
                ? List.of(" ", Parts.badge("bad", Text.of("stopped", "已停止")))
                : null),
        bars,
        tag(
            finished ? "span.whole" : "span.whole.dim",
            clock.clock(step.start()),
            "–",
            clock.clock(step.end())),
        tag(costly ? "b.whole" : "span.whole.dim", Parts.signed(step.lost())));
  }
}
