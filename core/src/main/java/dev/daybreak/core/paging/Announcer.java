package dev.daybreak.core.paging;

import static dev.daybreak.core.time.Times.NONE;
import static java.util.Objects.requireNonNullElse;

import dev.daybreak.core.deadline.Occurrence;
import dev.daybreak.core.deadline.Oddity;
import dev.daybreak.core.finding.Finding;
import dev.daybreak.core.forecast.Cause;
import dev.daybreak.core.forecast.Estimate;
import dev.daybreak.core.graph.Graph;
import dev.daybreak.core.plan.Conditions;
import dev.daybreak.core.plan.Plan;
import dev.daybreak.core.plan.RunKey;
import dev.daybreak.core.text.Text;
import dev.daybreak.core.usual.LastingChange;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.LongFunction;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Puts what a decision did to an incident into events. */
final class Announcer {
  private static final int MOST_NAMED = 5;

  private final Plan plan;
  private final Graph graph;
  private final long now;

  Announcer(Plan plan) {
    this.plan = plan;
    this.graph = plan.model().graph();
    this.now = plan.now();
  }

  List<Event> announce(Draft draft) {
    List<Event> events = new ArrayList<>();
    if (draft.newOutage != null && draft.paging.isEmpty()) {
      events.add(blind(draft, draft.newOutage));
    }
    if (!draft.paging.isEmpty()) {
      Text why = draft.callReason;
      events.add(
          about(
                  why != null ? Event.Type.PAGE : Event.Type.JOINED,
                  draft,
                  draft.paging,
                  why != null ? Text.of("Calling because {0}.", "呼叫原因：{0}。", why) : Text.EMPTY)
              .with(draft.calling(false)));
    } else if (draft.slipped != null) {
      events.add(
          about(
                  Event.Type.NOTICE,
                  draft,
                  List.of(draft.slipped),
                  Text.of("The forecast has slipped since the call.", "预计时间比呼叫时又推迟了。"))
              .with(draft.calling(false)));
    }
    draft.found.stream()
        .collect(
            Collectors.groupingBy(
                finding -> graph.task(finding.node().task()).owner(),
                TreeMap::new,
                Collectors.toList()))
        .values()
        .forEach(findings -> events.add(notice(draft, findings)));
    if (!draft.threatened.isEmpty()) {
      events.add(
          about(
              Event.Type.NOTICE,
              draft,
              draft.threatened,
              Text.of(
                  "No call yet: {0}.", "暂不呼叫：{0}。", draft.threatened.get(0).verdict().reason())));
    }
    return events;
  }

  private Event blind(Draft draft, Conditions.Outage outage) {
    Conditions alone = Conditions.of(outage);
    List<Occurrence.Key> hidden =
        plan.goals().stream()
            .filter(goal -> goal.open() && alone.outageUnder(plan, goal) != null)
            .map(goal -> goal.occurrence().key())
            .toList();
    return event(
        Event.Type.NOTICE,
        draft.id,
        null,
        hidden,
        Text.of(
            "Daybreak is blind: {0}. Its deadlines are unknown, and will page at their warning time.",
            "Daybreak 看不到运行情况：{0}。相关报表状态未知，到预警时间将呼叫。", outage.text()),
        "");
  }

  private Event about(Event.Type type, Draft draft, List<JudgedOccurrence> cases, Text ending) {
    JudgedOccurrence first = cases.get(0);
    Cause cause = first.verdict().cause();
    long actBy =
        cause == null
            ? NONE
            : cases.stream()
                .filter(one -> one.outlook() == first.outlook())
                .mapToLong(one -> one.outlook().actBy(one.goal(), cause.node()))
                .filter(time -> time != NONE)
                .min()
                .orElse(NONE);
    Text act =
        actBy == NONE
            ? Text.EMPTY
            : actBy > now
                ? Text.of(
                    "Act by {0}.",
                    "请在 {0} 前处理。",
                    Text.time(first.goal().occurrence().deadline().clock(), actBy, now))
                : Text.of("Act now.", "请立即处理。");
    Text words =
        Text.sentences(
            List.of(some(cases.stream().map(this::standing)), causes(cases), act, ending));
    return event(
        type,
        draft.id,
        first.culprit(),
        cases.stream().map(JudgedOccurrence::key).toList(),
        words,
        first.openHold());
  }

  /** Each night's own cause first, and then the other runs that need a person. */
  private Text causes(List<JudgedOccurrence> cases) {
    Map<Object, Supplier<Text>> causes = new LinkedHashMap<>();
    for (JudgedOccurrence one : cases) {
      Conditions.Outage outage = one.verdict().outage();
      causes.putIfAbsent(
          outage != null ? outage.source() : requireNonNullElse(one.culprit(), ""),
          () ->
              outage != null
                  ? outage.text()
                  : one.outlook().describe(one.goal(), one.verdict().cause()));
    }
    for (JudgedOccurrence one : cases) {
      Plan own = one.outlook().plan();
      one.blockers()
          .forEach(
              blocker ->
                  causes.putIfAbsent(
                      own.key(blocker.node()),
                      () -> new Cause(blocker.node(), blocker, 0).text(own)));
    }
    Text named =
        Text.join(
            "; ",
            "；",
            Text.atMost(MOST_NAMED, causes.values().stream().map(Supplier::get).toList()));
    return Text.of(causes.size() == 1 ? "Cause: {0}." : "Causes: {0}.", "原因：{0}。", named);
  }

  private Text standing(JudgedOccurrence one) {
    Occurrence occurrence = one.goal().occurrence();
    LongFunction<Text> time = instant -> Text.time(occurrence.deadline().clock(), instant, now);
    Text due =
        Text.of(
            now >= occurrence.due() ? "{0} was due at {1}" : "{0} is due at {1}",
            now >= occurrence.due() ? "{0} 本应在 {1} 前产出" : "{0} 应在 {1} 前产出",
            occurrence.deadline().name(),
            time.apply(occurrence.due()));
    if (!occurrence.unwatchable().isEmpty()) {
      return Text.of("{0} cannot be watched.", "无法监控 {0}。", occurrence.deadline().name());
    }
    Estimate estimate = one.verdict().outage() == null ? one.outlook().estimate(one.goal()) : null;
    if (one.outlook().held(one.goal()) != null && one.outlook().blocker(one.goal()) == null) {
      return Text.of("{0} and is held.", "{0}，正等待审批。", due);
    }
    if (estimate == null) {
      return Text.of("{0} and has no forecast.", "{0}，暂无预测。", due);
    }
    Text band =
        estimate.p10() == NONE
            ? Text.EMPTY
            : Text.of(
                " ({0} to {1})",
                "（{0} 至 {1}）", time.apply(estimate.p10()), time.apply(estimate.p90()));
    Text repair =
        one.outlook().blocker(one.goal()) == null
            ? Text.EMPTY
            : Text.of(", given a usual repair", "，已计入通常的修复时间");
    return Text.of(
        "{0} and is expected at {1}{2}{3}.",
        "{0}，预计 {1} 产出{2}{3}。", due, time.apply(estimate.p50()), band, repair);
  }

  private Event notice(Draft draft, List<Finding> findings) {
    List<Occurrence.Key> nights =
        plan.goals().stream()
            .filter(
                goal -> findings.stream().anyMatch(finding -> plan.holdsUp(finding.node(), goal)))
            .map(goal -> goal.occurrence().key())
            .toList();
    return event(
        Event.Type.NOTICE,
        draft.id,
        plan.key(findings.get(0).node()),
        nights,
        some(
            findings.stream()
                .map(
                    finding ->
                        Text.of(
                            "{0} {1}.", "{0} {1}。", plan.name(finding.node()), finding.text()))),
        "");
  }

  private static Text left(List<Draft> parts) {
    return some(
        parts.stream()
            .flatMap(part -> part.left.entrySet().stream())
            .map(
                occurrence ->
                    Text.of(
                        "{0} {1}.",
                        "{0} {1}。", occurrence.getKey().deadline(), occurrence.getValue())));
  }

  /** For nights that paged and have left, while the incident goes on for others. */
  Event partlyResolved(Draft draft) {
    boolean ends = !draft.hasPagedNights();
    Text rest = ends ? Text.of("The earlier call for it is over.", "此前的呼叫已结束。") : Text.EMPTY;
    return event(
            Event.Type.NOTICE,
            draft.id,
            draft.culprit,
            List.copyOf(draft.left.keySet()),
            Text.sentences(List.of(left(List.of(draft)), rest)),
            "")
        .with(draft.calling(ends));
  }

  Event resolved(List<Draft> parts) {
    Draft draft = parts.get(0);
    List<Occurrence.Key> left =
        parts.stream().flatMap(part -> part.left.keySet().stream()).toList();
    Text how =
        !left.isEmpty()
            ? left(parts)
            : draft.source.isEmpty()
                ? Text.of("It no longer threatens a deadline.", "已不再影响任何报表。")
                : Text.of("The source {0} is no longer out of date.", "数据源 {0} 已恢复。", draft.source);
    return event(
        Event.Type.RESOLVED,
        draft.id,
        draft.culprit,
        left,
        Text.of("Resolved. {0}", "已解决。{0}", how),
        "");
  }

  Event changed(String id, LastingChange change) {
    Text words =
        Text.of(
            "{0} now takes about {1}, where it took {2}. Forecasts follow the new duration.",
            "{0} 现在约需 {1}，原来为 {2}。预测已按新的时长计算。",
            change.task(),
            Text.length(change.to()),
            Text.length(change.from()));
    return event(
        Event.Type.NOTICE, id, new RunKey(change.task(), change.cycle()), List.of(), words, "");
  }

  Event landedOver(String id, Occurrence occurrence, Oddity oddity) {
    Text words =
        Text.of(
            "{0} has landed, but {1} {2}. Check that the data is complete.",
            "{0} 已产出，但 {1} {2}。请检查数据是否完整。",
            occurrence.deadline().name(),
            oddity.task(),
            oddity.text());
    return event(
        Event.Type.NOTICE,
        id,
        new RunKey(oddity.task(), oddity.cycle()),
        List.of(occurrence.key()),
        words,
        "");
  }

  private Event event(
      Event.Type type,
      String id,
      @Nullable RunKey culprit,
      List<Occurrence.Key> nights,
      Text words,
      String hold) {
    int task = culprit == null ? -1 : graph.id(culprit.task());
    return new Event(
        type,
        now,
        id,
        culprit,
        task < 0 ? "" : graph.task(task).owner(),
        task < 0 ? "" : graph.task(task).url(),
        nights,
        words,
        hold);
  }

  private static Text some(Stream<Text> sentences) {
    return Text.sentences(Text.atMost(MOST_NAMED, sentences.distinct().toList()));
  }
}
