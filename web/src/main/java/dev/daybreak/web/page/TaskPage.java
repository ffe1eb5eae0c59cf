package dev.daybreak.web.page;

import static dev.daybreak.core.time.Times.NONE;
import static dev.daybreak.web.page.Tag.tag;

import dev.daybreak.core.BadInputException;
import dev.daybreak.core.deadline.Occurrence;
import dev.daybreak.core.forecast.Status;
import dev.daybreak.core.graph.Graph;
import dev.daybreak.core.graph.Task;
import dev.daybreak.core.paging.Situation;
import dev.daybreak.core.plan.Plan;
import dev.daybreak.core.plan.Slack;
import dev.daybreak.core.run.Attempt;
import dev.daybreak.core.run.Run;
import dev.daybreak.core.run.State;
import dev.daybreak.core.run.TaskRuns;
import dev.daybreak.core.run.Trigger;
import dev.daybreak.core.settings.Deadline;
import dev.daybreak.core.shape.Shapes;
import dev.daybreak.core.statistics.Quantiles;
import dev.daybreak.core.text.Text;
import dev.daybreak.core.time.WallClock;
import dev.daybreak.core.usual.Model;
import dev.daybreak.core.usual.Usual;
import dev.daybreak.watch.metric.RunSeries;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.DoublePredicate;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One task: its attempts, durations, neighbours, deadlines and diagnosis. */
public final class TaskPage {
  private static final int MOST_ATTEMPTS = 15;
  private static final int MOST_DURATIONS = 60;
  private static final int MOST_NEIGHBOURS = 8;
  private static final int MOST_FOLDED = 1000;

  private final Visit visit;
  private final Situation situation;
  private final Model model;
  private final Graph graph;
  private final int task;
  private final BitSet awaited;

  private TaskPage(Visit visit, Situation situation) {
    this.visit = visit;
    this.situation = situation;
    model = situation.fit().model();
    graph = model.graph();
    awaited = awaited(situation);
    task = graph.id(visit.get("name"));
    if (task < 0) {
      throw new BadInputException(
          "no source has shown a task named " + BadInputException.quote(visit.get("name")));
    }
  }

  public static Page of(Visit visit) {
    // The samples are read apart, so that no decision waits for them.
    Tag diagnosis =
        visit
            .backend()
            .diagnoses()
            .of(visit.get("name"))
            .map(one -> new DiagnosisView(visit, one).view())
            .orElse(null);
    return visit
        .backend()
        .scanner()
        .look((situation, ledger) -> new TaskPage(visit, situation).page(diagnosis));
  }

  private Page page(@Nullable Tag diagnosis) {
    Task own = graph.task(task);
    Usual usual = model.profileAt(task, situation.now()).usual();
    Tag facts =
        tag(
            "dl",
            Parts.fact(Parts.STATE, state(model, awaited, task)),
            own.owner().isEmpty() ? null : Parts.fact(Parts.OWNER, own.owner()),
            usual == null
                ? null
                : Parts.fact(Text.of("Usually takes", "通常耗时"), Parts.minutes(usual.duration())),
            own.schedule() == null
                ? null
                : Parts.fact(Text.of("Scheduled", "调度"), own.schedule().text()),
            Optional.ofNullable(Parts.log(own.url()))
                .map(log -> Parts.fact(Text.of("In its scheduler", "调度器"), log)));
    Stream<Tag> findings =
        situation.outlook(situation.settings().paging().policy()).findings().stream()
            .filter(one -> one.node().task() == task)
            .limit(3)
            .map(one -> tag("p", Text.of("It {0}.", "它{0}。", one.text())));
    return new Page(
        Text.same(own.name()),
        tag(
            "div",
            tag("section.card", facts, findings),
            diagnosis,
            tag("div.columns", deadlines(), durations()),
            tag(
                "div.columns",
                neighbours(
                    Text.of("Upstream", "上游"),
                    IntStream.range(graph.firstEdge(task), graph.endEdge(task))
                        .map(graph::upstream)),
                neighbours(
                    Text.of("Downstream", "下游"),
                    IntStream.range(0, graph.edgeCount())
                        .mapToObj(graph::edge)
                        .filter(edge -> edge.upstream().equals(own.name()))
                        .mapToInt(edge -> graph.id(edge.downstream())))),
            attempts()),
        true);
  }

  private static @Nullable Attempt latest(Model model, int task) {
    TaskRuns runs = model.schedules().runs(task);
    return runs.size() == 0 ? null : runs.get(runs.size() - 1).current();
  }

  /** The tasks whose run for tonight the scheduler has yet to create. */
  static BitSet awaited(Situation situation) {
    BitSet awaited = new BitSet();
    situation.plan().nodes().stream()
        .filter(
            node -> !node.finished() && node.attempt() == null && node.origin() <= situation.now())
        .forEach(node -> awaited.set(node.task()));
    return awaited;
  }

  /** Last night's success must not read as tonight's. */
  static Tag state(Model model, BitSet awaited, int task) {
    Attempt latest = latest(model, task);
    if (awaited.get(task) && (latest == null || latest.state().finished())) {
      return Parts.badge(State.WAITING);
    }
    return latest == null
        ? tag("span.dim.whole", Text.of("no runs", "无运行记录"))
        : tag(
            "span.whole",
            Parts.badge(latest.state()),
            " ",
            tag("small", cycle(latest, model.settings().clock()).substring(5)));
  }

  private static String cycle(Attempt row, WallClock clock) {
    return row.cycle().dated()
        ? row.cycle().text(clock)
        : clock.dated(row.cycle().second()).substring(4);
  }

  private Tag deadlines() {
    List<List<Object>> rows = new ArrayList<>();
    for (Deadline deadline :
        situation.settings().deadlines().stream()
            .filter(one -> graph.ancestry(one.tasks()).get(task))
            .toList()) {
      Occurrence foremost = situation.foremost(deadline);
      long slack =
          Slack.usual(Plan.explaining(situation.fit().agenda(), foremost, situation.now()), task);
      Status status = situation.status(foremost);
      rows.add(
          List.of(
              Parts.occurrence(foremost, deadline.name()),
              status == Status.LANDED
                  ? Parts.badge(situation.forecast(foremost))
                  : Parts.badge(Shapes.lower(status), Parts.words(status)),
              slack == NONE
                  ? "–"
                  : tag("span.whole", slack < 0 ? Parts.signed(slack) : Parts.minutes(slack))));
    }
    return Parts.card(
        Text.of("Deadlines that it feeds", "影响的报表"),
        rows.isEmpty()
            ? Parts.note(Text.of("None, so it pages nobody.", "没有，因此它不会触发呼叫。"))
            : List.of(
                Parts.table(
                    List.of(Parts.DEADLINE, Parts.STATE, Text.of("Slack", "余量")), rows.stream()),
                tag(
                    "small",
                    Text.of(
                        "Slack is how much later than usual it can end, if all after it runs as usual.",
                        "余量指在下游照常运行时，它最多可以比平时晚多久结束。"))));
  }

  private Stream<Run> newest(int most) {
    TaskRuns runs = model.schedules().runs(task);
    return IntStream.range(0, Math.min(most, runs.size()))
        .mapToObj(i -> runs.get(runs.size() - 1 - i));
  }

  /** The whiskers end at the last values within one and a half boxes. */
  private Tag durations() {
    Text title = Text.of("Durations", "耗时分布");
    double[] seconds =
        newest(MOST_DURATIONS)
            .map(Run::success)
            .filter(one -> one != null && one.timed())
            .mapToDouble(one -> (double) (one.end() - one.start()))
            .toArray();
    if (seconds.length == 0) {
      return Parts.card(title, Parts.note(Text.of("It has not succeeded yet.", "还没有成功的运行。")));
    }
    double low = Quantiles.of(seconds, 0.25);
    double high = Quantiles.of(seconds, 0.75);
    double median = Quantiles.median(seconds);
    DoublePredicate near =
        value -> value >= low - 1.5 * (high - low) && value <= high + 1.5 * (high - low);
    DoubleSummaryStatistics whiskers = DoubleStream.of(seconds).filter(near).summaryStatistics();
    Scale scale =
        Scale.around(
            DoubleStream.concat(
                DoubleStream.of(seconds),
                DoubleStream.of(Math.max(0, median - 150), median + 150)));
    Text summary =
        Text.of(
            "The median of its last {0} successes is {1}, and half took from {2} to {3}.",
            "最近 {0} 次成功的中位数为 {1}，一半在 {2} 至 {3} 之间。",
            seconds.length,
            Parts.minutes((long) median),
            Parts.minutes((long) low),
            Parts.minutes((long) high));
    return Parts.card(
        title,
        Scale.chart(
            66,
            summary,
            scale
                .multiples((double) scale.timeStep())
                .filter(tick -> tick >= 0)
                .mapToObj(
                    tick ->
                        List.of(
                            scale.rule("grid", tick, 0, 48),
                            scale.label("text", tick, 62, Text.length((long) tick)))),
            scale.bar("usual", whiskers.getMin(), whiskers.getMax(), 23, 2),
            scale.bar("band", low, high, 10, 28),
            scale.rule("line", median, 10, 38),
            DoubleStream.of(seconds)
                .filter(near.negate())
                .mapToObj(
                    value -> tag("circle.mark").with("cx", scale.at(value), "cy", 24, "r", 3))),
        Parts.note(summary),
        Parts.link(
            Parts.url(
                "/series", "metric", RunSeries.DURATION, "host", graph.name(task), "from", "365d"),
            Text.of("A year's trend", "一年的趋势")));
  }

  /**
   * Those in trouble or under way come first, and the rest of a crowd is folded away by the first
   * part of its names.
   */
  private Tag neighbours(Text title, IntStream some) {
    List<Integer> all =
        some.distinct().boxed().sorted(Comparator.comparingInt(this::urgency)).toList();
    Function<List<Integer>, Tag> listing =
        ids ->
            Parts.list(
                ids.stream()
                    .map(
                        id ->
                            tag(
                                "div.pair",
                                Parts.task(graph.name(id)),
                                state(model, awaited, id))));
    Map<String, List<Integer>> rest =
        all.stream()
            .skip(MOST_NEIGHBOURS)
            .limit(MOST_FOLDED)
            .collect(
                Collectors.groupingBy(
                    id ->
                        all.size() <= 5 * MOST_NEIGHBOURS || !graph.name(id).contains(".")
                            ? ""
                            : graph.name(id).split("\\.", 2)[0],
                    TreeMap::new,
                    Collectors.toList()));
    return Parts.card(
        Text.of("{0} ({1})", "{0}（{1}）", title, all.size()),
        all.isEmpty()
            ? Parts.note(Text.of("None.", "无。"))
            : listing.apply(all.subList(0, Math.min(all.size(), MOST_NEIGHBOURS))),
        rest.isEmpty()
            ? null
            : tag(
                "details",
                tag("summary", Text.of("{0} more", "另有 {0} 个", all.size() - MOST_NEIGHBOURS)),
                rest.entrySet().stream()
                    .map(
                        group ->
                            rest.size() == 1 || group.getKey().isEmpty()
                                ? listing.apply(group.getValue())
                                : tag(
                                    "details",
                                    tag(
                                        "summary",
                                        group.getKey(),
                                        " (",
                                        group.getValue().size(),
                                        ")"),
                                    listing.apply(group.getValue()))),
                all.size() > MOST_NEIGHBOURS + MOST_FOLDED
                    ? Parts.note(Text.of("Search finds those that are not listed.", "未列出的可通过搜索查找。"))
                    : null));
  }

  private int urgency(int id) {
    Attempt latest = latest(model, id);
    return latest == null
        ? 4
        : latest.state().failure() ? 0 : !latest.state().finished() ? 1 : awaited.get(id) ? 2 : 3;
  }

  private Tag attempts() {
    List<Attempt> rows =
        newest(MOST_ATTEMPTS)
            .flatMap(
                run ->
                    run.rows().stream().sorted(Comparator.comparingInt(Attempt::number).reversed()))
            .limit(2 * MOST_ATTEMPTS)
            .toList();
    return Parts.card(
        Text.of("Attempts", "运行记录"),
        rows.isEmpty()
            ? Parts.note(Text.of("None.", "无。"))
            : Parts.table(
                List.of(
                    Text.of("Cycle", "周期"),
                    Text.same("#"),
                    Parts.STATE,
                    Text.of("Took", "耗时"),
                    Text.of("Start", "开始"),
                    Text.of("End", "结束")),
                rows.stream()
                    .map(
                        row -> {
                          long near =
                              row.cycle().dated()
                                  ? visit.clock().instant(row.cycle().second())
                                  : row.cycle().second();
                          return List.of(
                              tag("span.whole", cycle(row, visit.clock())),
                              tag(
                                  "span.whole",
                                  row.number(),
                                  row.part().isEmpty() ? "" : "/" + row.part(),
                                  row.trigger() == Trigger.SCHEDULED
                                      ? null
                                      : row.trigger() == Trigger.MANUAL
                                          ? Text.of(" manual", " 手动")
                                          : Text.of(" backfill", " 补数")),
                              Parts.badge(row.state()),
                              tag(
                                  "span.whole",
                                  row.timed() ? Parts.minutes(row.end() - row.start()) : "–"),
                              Parts.time(visit.clock(), row.start(), near),
                              Parts.time(visit.clock(), row.end(), near));
                        })));
  }
}
