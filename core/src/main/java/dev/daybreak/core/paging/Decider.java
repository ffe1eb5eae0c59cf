package dev.daybreak.core.paging;

import static dev.daybreak.core.time.Times.HOUR;
import static dev.daybreak.core.time.Times.NONE;
import static java.util.Objects.requireNonNull;

import dev.daybreak.core.deadline.Occurrence;
import dev.daybreak.core.deadline.Oddity;
import dev.daybreak.core.finding.Finding;
import dev.daybreak.core.forecast.Outlook;
import dev.daybreak.core.graph.Graph;
import dev.daybreak.core.plan.Conditions;
import dev.daybreak.core.plan.Node;
import dev.daybreak.core.plan.Phase;
import dev.daybreak.core.plan.Plan;
import dev.daybreak.core.plan.PlannedOccurrence;
import dev.daybreak.core.plan.RunKey;
import dev.daybreak.core.settings.Deadline;
import dev.daybreak.core.settings.Maintenance;
import dev.daybreak.core.settings.Policy;
import dev.daybreak.core.settings.Timing;
import dev.daybreak.core.text.Text;
import dev.daybreak.core.usual.LastingChange;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * The one decision function. The server, {@code forecast} and {@code backtest} all call it, so a
 * backtest shows what the server would have done.
 */
public final class Decider {
  private static final long LONGEST_QUIET = HOUR;

  private final Situation situation;
  private final Policy policy;
  private final Ledger before;
  private final Outlook outlook;
  private final Plan plan;
  private final long now;
  private final Incidents incidents;
  private final Announcer announcer;
  private final Map<Occurrence.Key, Text> reasons = new LinkedHashMap<>();
  private final Set<Occurrence.Key> warned = new HashSet<>();
  private final List<PlannedOccurrence> waived = new ArrayList<>();
  private final List<Event> events = new ArrayList<>();

  private Decider(Situation situation, Policy policy, Ledger before) {
    this.situation = situation;
    this.policy = policy;
    this.before = before;
    outlook = situation.outlook(policy);
    plan = situation.plan();
    now = situation.now();
    incidents = new Incidents(before.incidents(), outlook);
    announcer = new Announcer(plan);
  }

  public static Decision decide(Situation situation, Policy policy, Ledger before) {
    return new Decider(situation, policy, before).decide();
  }

  private Decision decide() {
    new Departures(situation, incidents).apply(before);
    outlook.conditions().outages().stream()
        .filter(outage -> !outage.catchingUp())
        .forEach(incidents::note);
    judgeTonight();
    judgeOlderNights();
    incidents.completeCalls();
    outlook.findings().stream()
        .filter(finding -> finding.kind() != Finding.Kind.HELD && !waivedOnly(finding))
        .forEach(finding -> incidents.note(plan, finding));
    List<Incident> open = new ArrayList<>();
    for (Draft draft : incidents.drafts().all()) {
      events.addAll(announcer.announce(draft));
      List<Draft> parts = incidents.drafts().partsOf(draft);
      if (staysOpen(draft)) {
        open.add(draft.freeze());
      }
      if (parts.stream().anyMatch(this::staysOpen)) {
        if (draft.leftPaged || (!staysOpen(draft) && !draft.left.isEmpty())) {
          events.add(announcer.partlyResolved(draft));
        }
      } else if (draft == parts.get(parts.size() - 1)
          && !parts.stream().allMatch(this::movedElsewhere)) {
        events.add(announcer.resolved(parts));
      }
    }
    Set<RunKey> told = tellLastingChanges();
    told.addAll(tellOddities());
    Ledger after = new Ledger(open, warned, told);
    long nextMark = nextMark();
    return new Decision(events, after, reasons, Math.min(nextMark, quietUntil(open)), nextMark);
  }

  private boolean staysOpen(Draft draft) {
    return !draft.nights.isEmpty()
        || (draft.hasFinding && draft.calledAt == NONE)
        || awaitsNews(draft);
  }

  /** Whether every night that a finding holds up has been waived. */
  private boolean waivedOnly(Finding finding) {
    return waived.stream().anyMatch(goal -> plan.holdsUp(finding.node(), goal))
        && plan.goals().stream()
            .allMatch(goal -> waived.contains(goal) || !plan.holdsUp(finding.node(), goal));
  }

  /** A finding that has gone only because its source is silent has not been resolved. */
  private boolean awaitsNews(Draft draft) {
    Conditions conditions = outlook.conditions();
    return conditions.outages().stream().anyMatch(outage -> outage.source().equals(draft.source))
        || (draft.calledAt == NONE
            && draft.causes.stream().anyMatch(cause -> conditions.blindTo(cause.task())));
  }

  /** A notice whose nights went on to page under another incident has not been resolved. */
  private boolean movedElsewhere(Draft draft) {
    return draft.calledAt == NONE && draft.left.isEmpty() && draft.hadNights;
  }

  private void judgeTonight() {
    PagingPolicy judge = new PagingPolicy(outlook);
    for (PlannedOccurrence goal : plan.goals()) {
      Occurrence occurrence = goal.occurrence();
      if (!goal.open()) {
        continue;
      }
      if (situation.conditions().waivers().silences(occurrence, now)) {
        waived.add(goal);
        reasons.put(
            occurrence.key(),
            Text.of("is silent: a person has said that no call is needed", "不呼叫：已有人确认无需呼叫"));
        continue;
      }
      // A decision that maintenance would silence, or an outage blind, is kept for when that ends.
      if (now >= occurrence.due() - occurrence.deadline().warning()
          && judge.maintenance(occurrence).isEmpty()
          && outlook.conditions().outageUnder(plan, goal) == null) {
        warned.add(occurrence.key());
      }
      boolean warningDue =
          warned.contains(occurrence.key()) && !before.warned().contains(occurrence.key());
      Text failure = situation.failures().get(occurrence.deadline().name());
      place(failure != null ? unjudged(goal, failure) : judge(judge, goal, warningDue));
    }
  }

  /** Occurrences share their samples, so one that fails is judged again by itself. */
  private JudgedOccurrence judge(PagingPolicy shared, PlannedOccurrence goal, boolean warningDue) {
    try {
      JudgedOccurrence judged = new JudgedOccurrence(outlook, goal, shared.judge(goal, warningDue));
      // Nothing more is said of a late one that has called, so it needs no samples.
      return now >= goal.occurrence().due() && incidents.hasPaged(judged.key())
          ? judged
          : judged.tried();
    } catch (RuntimeException first) {
      try {
        return judgeAlone(goal.occurrence(), warningDue);
      } catch (RuntimeException e) {
        return unjudged(goal, situation.failed(goal.occurrence().deadline(), e));
      }
    }
  }

  private JudgedOccurrence judgeAlone(Occurrence occurrence, boolean warningDue) {
    Outlook own = situation.outlookOf(occurrence, policy, List.of());
    PlannedOccurrence goal = own.plan().goals().get(0);
    return new JudgedOccurrence(own, goal, new PagingPolicy(own).judge(goal, warningDue)).tried();
  }

  /** It pages as one that cannot be seen does; or at once, if not even its due is known. */
  private JudgedOccurrence unjudged(PlannedOccurrence goal, Text failure) {
    Occurrence occurrence = goal.occurrence();
    Conditions.Outage outage =
        new Conditions.Outage("deadline " + occurrence.deadline().name(), failure, Set.of(), false);
    boolean pages =
        occurrence.targets().isEmpty() || now >= occurrence.due() - occurrence.deadline().warning();
    return new JudgedOccurrence(
        outlook,
        goal,
        new Verdict(
            pages ? Verdict.Level.PAGE : Verdict.Level.UNKNOWN,
            null,
            Text.of("nothing else can warn of it", "没有别的办法发出预警"),
            outage));
  }

  private void judgeOlderNights() {
    for (Occurrence occurrence : situation.olderOpen()) {
      if (incidents.hasPaged(occurrence.key())) {
        reasons.put(occurrence.key(), Text.of("has called already: due has passed", "已呼叫：已过截止时间"));
      } else {
        try {
          place(judgeAlone(occurrence, false));
        } catch (RuntimeException e) {
          place(
              unjudged(
                  new PlannedOccurrence(0, occurrence, List.of(), NONE),
                  situation.failed(occurrence.deadline(), e)));
        }
      }
    }
  }

  private void place(JudgedOccurrence occurrence) {
    boolean pagedBefore = incidents.hasPaged(occurrence.key());
    incidents.place(occurrence);
    Text prefix =
        pagedBefore
            ? Text.of("has called already: ", "已呼叫：")
            : occurrence.verdict().level() == Verdict.Level.PAGE
                ? Text.of("calls: ", "呼叫：")
                : Text.of("waits: ", "等待：");
    reasons.put(occurrence.key(), prefix.plus(occurrence.verdict().reason()));
  }

  private Set<RunKey> tellLastingChanges() {
    Set<RunKey> told = new HashSet<>();
    BitSet watched = null;
    for (LastingChange change :
        policy == Policy.FORECAST ? plan.model().changes() : List.<LastingChange>of()) {
      RunKey run = new RunKey(change.task(), change.cycle());
      told.add(run);
      if (before.runsTold().contains(run)) {
        continue;
      }
      Graph graph = plan.model().graph();
      watched = watched != null ? watched : graph.ancestry(situation.settings().promisedTasks());
      if (watched.get(graph.id(change.task())) || situation.settings().findings().allTasks()) {
        events.add(announcer.changed(incidents.drafts().newId(), change));
      }
    }
    return told;
  }

  /** A landing over a run that seems not to have done its work is told once for each task. */
  private Set<RunKey> tellOddities() {
    Set<RunKey> told = new HashSet<>();
    Set<String> known =
        before.runsTold().stream().map(RunKey::task).collect(Collectors.toCollection(HashSet::new));
    for (PlannedOccurrence goal : plan.goals()) {
      Occurrence landed = goal.open() ? lastRefresh(goal.occurrence()) : goal.occurrence();
      for (Occurrence.Target target :
          landed == null ? List.<Occurrence.Target>of() : landed.targets()) {
        for (Oddity oddity : plan.agenda().evidence().oddities(target.task(), target.cycle())) {
          RunKey run = new RunKey(oddity.task(), oddity.cycle());
          if (told.add(run) && known.add(oddity.task())) {
            events.add(
                announcer.landedOver(incidents.drafts().newId(), requireNonNull(landed), oddity));
          }
        }
      }
    }
    return told;
  }

  /** The plan has only the open occurrence of a {@code fresh} deadline. This is the one before. */
  private @Nullable Occurrence lastRefresh(Occurrence open) {
    Deadline deadline = open.deadline();
    if (!(deadline.timing() instanceof Timing.Fresh)
        || open.namesUnknownTask()
        || open.targets().isEmpty()) {
      return null;
    }
    Iterator<Occurrence> earlier =
        plan.agenda()
            .newestFirst(deadline, open.due() - 2 * deadline.window(), open.due())
            .iterator();
    return earlier.hasNext() ? earlier.next() : null;
  }

  private long nextMark() {
    return plan.goals().stream()
        .filter(PlannedOccurrence::open)
        .map(PlannedOccurrence::occurrence)
        .flatMapToLong(one -> LongStream.of(one.due(), one.due() - one.deadline().warning()))
        .filter(time -> time > now)
        .reduce(Long.MAX_VALUE, Math::min);
  }

  private long quietUntil(List<Incident> open) {
    if (open.stream()
        .flatMap(incident -> incident.nights().values().stream())
        .anyMatch(threat -> threat.onTrackSince() != NONE)) {
      return now;
    }
    long until = now + LONGEST_QUIET;
    for (Node node : plan.nodes()) {
      if (node.active(now)
          || (node.phase() == Phase.WAITING && node.waitsOn().length == 0 && node.gate() == NONE)) {
        return now;
      }
      until = node.gate() > now ? Math.min(until, node.gate()) : until;
    }
    LongStream entering =
        situation.settings().deadlines().stream()
            .flatMapToLong(
                deadline ->
                    situation.guarded(
                        deadline,
                        () -> LongStream.of(timesOfEntry(deadline).toArray()),
                        LongStream::empty));
    LongStream windows = situation.settings().maintenance().stream().mapToLong(Maintenance::until);
    return LongStream.concat(entering, windows).filter(time -> time > now).reduce(until, Math::min);
  }

  /** When a deadline's next occurrences enter the plan, and when they become current. */
  private LongStream timesOfEntry(Deadline deadline) {
    return LongStream.of(situation.fit().horizon(deadline), plan.agenda().span(deadline))
        .distinct()
        .flatMap(
            ahead -> {
              Occurrence next =
                  deadline.timing() instanceof Timing.Fresh
                      ? null
                      : plan.agenda().next(deadline, now + ahead);
              return next == null
                  ? LongStream.empty()
                  : LongStream.of(next.due() - ahead, next.firing());
            });
  }
}
