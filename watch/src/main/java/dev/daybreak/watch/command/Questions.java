package dev.daybreak.watch.command;

import static dev.daybreak.core.time.Times.HOUR;
import static dev.daybreak.core.time.Times.MINUTE;
import static dev.daybreak.core.time.Times.NONE;

import dev.daybreak.core.deadline.Occurrence;
import dev.daybreak.core.diagnosis.Diagnosis;
import dev.daybreak.core.forecast.Estimate;
import dev.daybreak.core.forecast.Forecast;
import dev.daybreak.core.forecast.Outlook;
import dev.daybreak.core.forecast.Status;
import dev.daybreak.core.forecast.Step;
import dev.daybreak.core.graph.Graph;
import dev.daybreak.core.graph.Task;
import dev.daybreak.core.paging.Decider;
import dev.daybreak.core.paging.Ledger;
import dev.daybreak.core.paging.Situation;
import dev.daybreak.core.plan.Phase;
import dev.daybreak.core.plan.PlannedOccurrence;
import dev.daybreak.core.plan.RunKey;
import dev.daybreak.core.run.Attempt;
import dev.daybreak.core.run.TaskRuns;
import dev.daybreak.core.run.Trigger;
import dev.daybreak.core.settings.Deadline;
import dev.daybreak.core.settings.Policy;
import dev.daybreak.core.shape.Shapes;
import dev.daybreak.core.text.Text;
import dev.daybreak.core.time.WallClock;
import dev.daybreak.core.usual.Model;
import dev.daybreak.core.usual.Usual;
import dev.daybreak.watch.diagnosis.Diagnoses;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.LongFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The commands that change nothing. */
final class Questions {
  private static final int MOST_LINES = 15;
  private static final int MOST_RUNS = 8;

  private final Lookup lookup;
  private final Situation situation;
  private final Policy policy;
  private final Diagnoses diagnoses;

  Questions(Situation situation, Ledger ledger, Diagnoses diagnoses) {
    this.diagnoses = diagnoses;
    lookup = new Lookup(situation, ledger);
    this.situation = situation;
    policy = situation.settings().paging().policy();
  }

  Text status(List<Text> pages) {
    List<Text> lines =
        new ArrayList<>(
            Text.atMost(
                MOST_LINES,
                situation.settings().deadlines().stream()
                    .map(deadline -> situation.forecast(situation.foremost(deadline)))
                    .sorted(
                        Comparator.<Forecast>comparingInt(
                                one -> Status.WORST_FIRST.indexOf(one.status()))
                            .thenComparing(
                                one -> Math.abs(one.occurrence().due() - situation.now())))
                    .map(this::line)
                    .toList()));
    lines.addAll(pages);
    return lines.isEmpty()
        ? Text.of("No deadline is configured.", "还没有配置任何报表。")
        : Text.lines(lines);
  }

  private Text line(Forecast one) {
    LongFunction<Text> time =
        instant -> Text.time(one.occurrence().deadline().clock(), instant, situation.now());
    Estimate estimate = one.estimate();
    Text expected =
        estimate == null
                || one.status() == Status.LANDED
                || one.status() == Status.UNKNOWN
                || one.status() == Status.HELD
            ? Text.EMPTY
            : Text.of(", expected {0}", "，预计 {0}", time.apply(estimate.p50()));
    Text status =
        one.status() != Status.LANDED
            ? one.status().words()
            : one.landed() > one.occurrence().due()
                ? Text.of("landed late at {0}", "延迟产出于 {0}", time.apply(one.landed()))
                : Text.of("landed {0}", "已于 {0} 产出", time.apply(one.landed()));
    return Text.of(
        "{0}: {1}, due {2}{3}{4}",
        "{0}：{1}，截止 {2}{3}{4}",
        one.occurrence().deadline().name(),
        status,
        time.apply(one.occurrence().due())
            .plus(
                Text.same(
                    one.occurrence().deadline().zone().equals(situation.settings().zone())
                        ? ""
                        : " " + one.occurrence().deadline().zone())),
        expected,
        one.why().isEmpty() ? Text.EMPTY : Text.of("; {0}", "；{0}", one.why()));
  }

  Text why(String typed) {
    String name =
        Lookup.among(typed, situation.settings().deadlines().stream().map(Deadline::name).toList());
    Forecast forecast =
        situation.settings().deadlines().stream()
            .filter(one -> one.name().equals(name))
            .map(one -> situation.forecast(situation.foremost(one)))
            .findFirst()
            .orElseThrow();
    List<Text> lines = new ArrayList<>(List.of(line(forecast)));
    situation.steps(forecast.occurrence(), List.of()).stream()
        .filter(step -> step.lost() >= MINUTE)
        .sorted(Comparator.comparingLong(Step::lost).reversed())
        .limit(5)
        .forEach(
            step ->
                lines.add(
                    Text.of(
                        step.phase() == Phase.FINISHED
                            ? "- {0} lost {1}"
                            : "- {0} is expected to lose {1}",
                        step.phase() == Phase.FINISHED ? "- {0} 耽误了 {1}" : "- {0} 预计耽误 {1}",
                        step.run().task(),
                        Text.length(step.lost()))));
    diagnoses.of(forecast.culprit()).ifPresent(diagnosis -> lines.add(diagnosis.words()));
    lines.add(
        forecast.actBy() == NONE || forecast.status() == Status.ON_TRACK
            ? Text.EMPTY
            : Text.of(
                "Act by {0}.",
                "请在 {0} 前处理。",
                Text.time(
                    forecast.occurrence().deadline().clock(), forecast.actBy(), situation.now())));
    Text paging = Decider.decide(situation, policy, lookup.ledger()).reason(forecast.occurrence());
    lines.add(paging.isEmpty() ? paging : Text.of("Pager {0}.", "{0}。", paging));
    return Text.lines(lines);
  }

  /** The run is forecast as if a deadline were set on it. */
  Text delay(String typed) {
    RunKey run = lookup.run(typed);
    Model model = situation.fit().model();
    int task = model.graph().id(run.task());
    long cycle = run.cycle().second();
    Usual usual = model.profile(task, cycle).usual();
    long usualEnd = usual == null ? NONE : model.origin(task, cycle) + usual.end();
    Occurrence occurrence =
        new Occurrence(
            Deadline.of(run.task(), run.task(), LocalTime.NOON, situation.settings().zone()),
            situation.now() + HOUR,
            List.of(
                new Occurrence.Target(
                    run.task(),
                    task,
                    cycle,
                    model.origin(task, cycle),
                    List.of(new Occurrence.Candidate(cycle, NONE)),
                    false)));
    Outlook outlook = situation.outlookOf(occurrence, Policy.FORECAST, List.of());
    PlannedOccurrence goal = outlook.plan().goals().get(0);
    Forecast forecast = outlook.forecast(goal);
    Estimate estimate =
        forecast.status() == Status.UNKNOWN || forecast.status() == Status.HELD
            ? null
            : forecast.estimate();
    Text late =
        estimate == null || usualEnd == NONE
            ? Text.EMPTY
            : estimate.p50() - usualEnd < MINUTE
                ? Text.of("That is on time.", "没有延迟。")
                : Text.of(
                    "That is {0} later than its usual {1}.",
                    "比通常的 {1} 晚 {0}。",
                    Text.length(estimate.p50() - usualEnd),
                    lookup.time(usualEnd));
    Text when =
        !goal.open()
            ? Text.of("It ended at {0}.", "已于 {0} 结束。", lookup.time(goal.landed()))
            : estimate == null
                ? Text.EMPTY
                : Text.of(
                    "It is expected to end at {0} ({1} to {2}).",
                    "预计 {0} 结束（{1} 至 {2}）。",
                    lookup.time(estimate.p50()),
                    lookup.time(estimate.p10()),
                    lookup.time(estimate.p90()));
    List<Text> awaited =
        outlook.plan().nodes().stream()
            .filter(
                node ->
                    node.task() != task
                        && node.active(situation.now())
                        && outlook.plan().holdsUp(node, goal))
            .map(
                node ->
                    Text.of(
                        "{0} ({1})",
                        "{0}（{1}）", outlook.plan().name(node), Lookup.state(node.attempt())))
            .toList();
    return Text.sentences(
        List.of(
            Text.of(
                "{0}: {1}.", "{0}：{1}。", lookup.name(run), Lookup.state(situation.attempt(run))),
            when,
            late,
            awaited.isEmpty()
                ? Text.EMPTY
                : Text.of(
                    "It waits for {0}.",
                    "正在等待 {0}。", Text.join(", ", "、", Text.atMost(5, awaited))),
            forecast.culprit() == null && forecast.status() != Status.UNKNOWN
                ? Text.EMPTY
                : Text.of("Cause: {0}.", "原因：{0}。", forecast.why())));
  }

  Text info(String typed) {
    Graph graph = lookup.graph();
    int id = graph.id(Lookup.among(typed, graph.names()));
    Task task = graph.task(id);
    Usual usual = situation.fit().model().profileAt(id, situation.now()).usual();
    String fed =
        situation.settings().deadlines().stream()
            .filter(deadline -> graph.ancestry(deadline.tasks()).get(id))
            .map(Deadline::name)
            .collect(Collectors.joining(", "));
    return Text.lines(
        List.of(
            Text.same(task.name()),
            Text.of("Owner: {0}", "负责人：{0}", task.owner().isEmpty() ? "-" : task.owner()),
            usual == null
                ? Text.EMPTY
                : Text.of("Usually takes {0}", "通常耗时 {0}", Text.length(usual.duration())),
            diagnoses.of(task.name()).map(Diagnosis::words).orElse(Text.EMPTY),
            Text.of("Feeds: {0}", "影响的报表：{0}", fed.isEmpty() ? "-" : fed),
            task.url().isEmpty() ? Text.EMPTY : Text.of("Log: {0}", "日志：{0}", task.url())));
  }

  Text runs(String typed) {
    int task = lookup.graph().id(Lookup.among(typed, lookup.graph().names()));
    TaskRuns runs = situation.fit().model().schedules().runs(task);
    List<Attempt> rows =
        new ArrayList<>(
            IntStream.range(Math.max(0, runs.size() - MOST_RUNS), runs.size())
                .mapToObj(runs::get)
                .flatMap(run -> run.rows().stream())
                .toList());
    Collections.reverse(rows);
    WallClock clock = situation.settings().clock();
    return Text.lines(
        Stream.concat(
                Stream.of(Text.same(lookup.graph().name(task))),
                rows.stream()
                    .limit(MOST_RUNS)
                    .map(
                        row ->
                            Text.of(
                                "{0} #{1} {2} {3}",
                                "{0} #{1} {2} {3}",
                                row.cycle().text(clock),
                                row.number()
                                    + (row.part().isEmpty() ? "" : "/" + row.part())
                                    + (row.trigger() == Trigger.SCHEDULED
                                        ? ""
                                        : " " + Shapes.lower(row.trigger())),
                                Lookup.state(row),
                                row.start() == NONE
                                    ? ""
                                    : clock.clock(row.start())
                                        + "-"
                                        + (row.end() == NONE ? "" : clock.clock(row.end())))))
            .toList());
  }
}
