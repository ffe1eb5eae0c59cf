package dev.daybreak.core.paging;

import static dev.daybreak.core.time.Times.HOUR;
import static dev.daybreak.core.time.Times.NONE;
import static java.util.Objects.requireNonNull;

import dev.daybreak.core.deadline.Occurrence;
import dev.daybreak.core.finding.Finding;
import dev.daybreak.core.forecast.Outlook;
import dev.daybreak.core.plan.Conditions;
import dev.daybreak.core.plan.RunKey;
import dev.daybreak.core.settings.Deadline;
import dev.daybreak.core.time.WallClock;
import java.time.Instant;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The incidents of one decision, and which of them some trouble belongs to. */
final class Drafts {
  /** General load this much later is another night's. */
  private static final long ONE_NIGHT = 12 * HOUR;

  private final List<Draft> all = new ArrayList<>();
  private final Map<String, List<Draft>> byId = new HashMap<>();
  private final Map<RunKey, List<Draft>> byCause = new HashMap<>();
  private final Map<Incident.Told, List<Draft>> byTold = new HashMap<>();
  private final Map<Occurrence.Key, Draft> byNight = new HashMap<>();
  private final SharedCauses causes;
  private final WallClock clock;
  private final long now;
  private int opened;

  Drafts(List<Incident> open, Outlook outlook, SharedCauses causes) {
    this.causes = causes;
    clock = outlook.plan().model().settings().clock();
    now = outlook.plan().now();
    opened = outlook.conditions().serialsUsed();
    open.forEach(incident -> add(new Draft(incident)));
  }

  private Draft add(Draft draft) {
    all.add(draft);
    index(byId, draft.id, draft);
    draft.causes.forEach(cause -> index(byCause, cause, draft));
    draft.told.forEach(told -> index(byTold, told, draft));
    draft.nights.keySet().forEach(night -> byNight.put(night, draft));
    return draft;
  }

  private static <K> void index(Map<K, List<Draft>> index, K key, Draft draft) {
    index.computeIfAbsent(key, same -> new ArrayList<>(1)).add(draft);
  }

  List<Draft> all() {
    return all;
  }

  /** A draft and the other parts of its incident. */
  List<Draft> partsOf(Draft draft) {
    return requireNonNull(byId.get(draft.id));
  }

  Draft open(@Nullable RunKey culprit) {
    return add(Draft.open(newId(), now, culprit));
  }

  /** Opens one more part of an incident, for another route. */
  Draft openBeside(Draft other) {
    int route = 1 + partsOf(other).stream().mapToInt(one -> one.part.route()).max().orElse(0);
    Draft draft = Draft.open(other.id, other.openedAt, null);
    draft.part = new Incident.Part(route, "", "", 0);
    draft.source = other.source;
    return add(draft);
  }

  /**
   * The local time of opening and a serial number, such as 20260105-031200-1. When the clocks go
   * back, the numbers of the repeated hour begin with a 0.
   */
  String newId() {
    ZonedDateTime local = Instant.ofEpochSecond(now).atZone(clock.zone());
    String time = clock.iso(now).substring(0, 19).replaceAll("[-:]", "").replace('T', '-');
    String prefix = time + (local.equals(local.withEarlierOffsetAtOverlap()) ? "-" : "-0");
    while (true) {
      String id = prefix + ++opened;
      if (!byId.containsKey(id)) {
        return id;
      }
    }
  }

  @Nullable Draft holding(Occurrence.Key occurrence) {
    return byNight.get(occurrence);
  }

  void put(Draft draft, Occurrence.Key occurrence, Incident.Threat threat) {
    draft.nights.put(occurrence, threat);
    byNight.put(occurrence, draft);
  }

  Incident.Threat remove(Draft draft, Occurrence.Key occurrence) {
    byNight.remove(occurrence);
    return requireNonNull(draft.nights.remove(occurrence));
  }

  /** Returns whether it was news to the draft. */
  boolean tell(Draft draft, Incident.Told told) {
    boolean added = draft.told.add(told);
    if (added) {
      index(byTold, told, draft);
    }
    if (added && told.called()) {
      causes.called(draft, told.run());
    }
    return added;
  }

  List<Draft> knowing(Incident.Told told) {
    return byTold.getOrDefault(told, List.of());
  }

  void addCause(Draft draft, RunKey run, @Nullable Finding finding) {
    if (draft.causes.add(run)) {
      index(byCause, run, draft);
      causes.added(draft, run);
    }
    if (draft.failedAt == NONE && finding != null && SharedCauses.isFailure(finding)) {
      draft.failedAt = finding.since();
    }
  }

  void forgetCauses(Draft draft) {
    draft.causes.forEach(cause -> requireNonNull(byCause.get(cause)).remove(draft));
    draft.causes.clear();
    draft.failedAt = NONE;
    causes.forget(draft);
  }

  @Nullable Draft ofSource(String source) {
    return first(draft -> draft.source.equals(source));
  }

  /** The first wanted draft that has the same cause as an occurrence. */
  @Nullable Draft related(JudgedOccurrence occurrence, Predicate<Draft> wanted) {
    Conditions.Outage outage = occurrence.verdict().outage();
    if (outage != null) {
      return ofSource(outage.source());
    }
    RunKey culprit = occurrence.culprit();
    Draft found =
        culprit != null
            ? related(culprit, occurrence.finding(), wanted)
            : first(wanted.and(draft -> hasSameLoad(draft, occurrence)));
    if (found != null) {
      return found;
    }
    Set<Draft> stoppedWith = stoppedWith(occurrence);
    return first(
        wanted.and(
            draft ->
                stoppedWith.contains(draft)
                    || (draft.attended(now) && causes.continues(draft, occurrence))));
  }

  /** The incident of the same run, of runs that failed with it, or of its task's last trouble. */
  @Nullable Draft related(RunKey run, @Nullable Finding finding, Predicate<Draft> wanted) {
    Draft same =
        byCause.getOrDefault(run, List.of()).stream().filter(wanted).findFirst().orElse(null);
    if (same != null || finding == null) {
      return same;
    }
    // A daily task that fails two nights running is two nights' trouble.
    return first(
        wanted.and(
            draft ->
                causes.happenedTogether(draft, finding)
                    || (now - Math.max(draft.openedAt, draft.calledAt) <= ONE_NIGHT
                        && causes.repeats(draft, run))));
  }

  private boolean hasSameLoad(Draft draft, JudgedOccurrence occurrence) {
    Deadline deadline = occurrence.goal().occurrence().deadline();
    return draft.culprit == null
        && draft.source.isEmpty()
        && now - Math.max(draft.openedAt, draft.calledAt) <= Math.min(ONE_NIGHT, deadline.window())
        && causes.sharesTasks(draft, deadline);
  }

  /**
   * If an occurrence's culprit has not started, the incidents of the other runs under it that have
   * not.
   */
  private Set<Draft> stoppedWith(JudgedOccurrence occurrence) {
    Finding finding = occurrence.finding();
    return finding == null || finding.kind() != Finding.Kind.NOT_STARTING
        ? Set.of()
        : occurrence.blockers().stream()
            .filter(blocker -> blocker.kind() == Finding.Kind.NOT_STARTING)
            .flatMap(
                blocker ->
                    byCause
                        .getOrDefault(occurrence.outlook().plan().key(blocker.node()), List.of())
                        .stream())
            .collect(Collectors.toSet());
  }

  private @Nullable Draft first(Predicate<Draft> wanted) {
    return all.stream().filter(wanted).findFirst().orElse(null);
  }
}
