package dev.daybreak.core.paging;

import static dev.daybreak.core.time.Times.HOUR;
import static dev.daybreak.core.time.Times.NONE;
import static java.util.Objects.requireNonNull;

import dev.daybreak.core.deadline.Occurrence;
import dev.daybreak.core.finding.Finding;
import dev.daybreak.core.forecast.Outlook;
import dev.daybreak.core.plan.Conditions;
import dev.daybreak.core.plan.Plan;
import dev.daybreak.core.plan.RunKey;
import dev.daybreak.core.settings.PagingRules;
import dev.daybreak.core.settings.Policy;
import dev.daybreak.core.settings.Settings;
import dev.daybreak.core.text.Text;
import dev.daybreak.core.time.WallClock;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Sorts one decision's nights and findings into incidents, and settles which of those call. */
final class Incidents {
  /** General load this much later is another night's. */
  private static final long ONE_NIGHT = 12 * HOUR;

  private final List<Draft> drafts = new ArrayList<>();
  private final Map<RunKey, List<Draft>> byCause = new HashMap<>();
  private final PagingRules rules;
  private final WallClock clock;
  private final long now;
  private final RepageRules repageRules;
  private final SharedCauses causes;
  private int opened;

  Incidents(List<Incident> open, Outlook outlook) {
    Settings settings = outlook.plan().model().settings();
    causes = new SharedCauses(outlook);
    repageRules = new RepageRules(drafts, outlook, causes);
    this.rules = settings.paging();
    this.clock = settings.clock();
    this.now = outlook.plan().now();
    opened = outlook.conditions().serialsUsed();
    for (Incident incident : open) {
      Draft draft = new Draft(incident);
      drafts.add(draft);
      incident
          .causes()
          .forEach(cause -> byCause.computeIfAbsent(cause, same -> new ArrayList<>()).add(draft));
    }
  }

  List<Draft> drafts() {
    return drafts;
  }

  @Nullable Draft holding(Occurrence.Key occurrence) {
    return drafts.stream()
        .filter(draft -> draft.nights.containsKey(occurrence))
        .findFirst()
        .orElse(null);
  }

  boolean hasPaged(Occurrence.Key occurrence) {
    Draft draft = holding(occurrence);
    return draft != null && requireNonNull(draft.nights.get(occurrence)).paged();
  }

  void release(Occurrence.Key occurrence, Text why) {
    Draft draft = holding(occurrence);
    if (draft != null) {
      draft.leftPaged |=
          requireNonNull(draft.nights.remove(occurrence)).paged()
              && draft.nights.values().stream().noneMatch(Incident.Threat::paged);
      draft.left.put(occurrence, why);
    }
  }

  void place(JudgedOccurrence occurrence) {
    Draft home = holding(occurrence.key());
    Incident.Threat threat = home == null ? null : home.nights.get(occurrence.key());
    Verdict.Level level = occurrence.verdict().level();
    if (home != null && threat != null) {
      long since =
          level != Verdict.Level.ON_TRACK
              ? NONE
              : threat.onTrackSince() == NONE ? now : threat.onTrackSince();
      home.nights.put(
          occurrence.key(), new Incident.Threat(threat.paged(), threat.promised(), since));
      // The classic estimate swings with every finding, so its policy calls once a night and no
      // more.
      boolean callsOnce = occurrence.outlook().policy() == Policy.CLASSIC && threat.paged();
      if (since != NONE
          && now - since
              >= rules.resolveAfter().in(occurrence.goal().occurrence().deadline().window())
          && !callsOnce) {
        release(
            occurrence.key(),
            Text.of("has been on track for {0}", "已恢复正常 {0}", Text.length(now - since)));
        return;
      }
      if (threat.paged()) {
        follow(home, occurrence, threat);
        return;
      }
    }
    if (level == Verdict.Level.PAGE) {
      page(home, occurrence);
    } else if (level == Verdict.Level.THREATENED) {
      threaten(home, occurrence);
    }
  }

  private void threaten(@Nullable Draft home, JudgedOccurrence occurrence) {
    Draft draft = home;
    if (draft == null) {
      Draft related = related(occurrence, any -> true);
      draft = related != null ? related : open(occurrence.culprit());
      draft.nights.put(occurrence.key(), new Incident.Threat(false, NONE, NONE));
      draft.threatened.add(occurrence);
    }
    // A cause that is noted here is taken as covered by the incident's call, so only before one.
    if (!draft.attended(now)) {
      blame(draft, occurrence);
    }
  }

  private void page(@Nullable Draft home, JudgedOccurrence occurrence) {
    // An outage takes no night from the people who are on it, or their incident would resolve
    // unseen.
    boolean blind = occurrence.verdict().outage() != null;
    Draft draft =
        blind && home != null && home.attended(now)
            ? home
            : related(occurrence, one -> blind || one.attended(now));
    if (draft == null) {
      draft =
          home != null && !home.attended(now) && home.source.isEmpty()
              ? home
              : related(occurrence, any -> true);
    }
    if (draft == null) {
      draft = open(occurrence.culprit());
    }
    if (home != null && home != draft) {
      home.nights.remove(occurrence.key());
      home.threatened.removeIf(other -> other.key().equals(occurrence.key()));
    }
    if (!draft.attended(now)) {
      call(draft, occurrence.verdict().reason());
      draft.slipCalled = false;
      // Of the causes that it had while a mere notice, the call speaks only of this one.
      forgetCauses(draft);
      draft.culprit = occurrence.culprit();
    }
    draft.nights.put(occurrence.key(), new Incident.Threat(true, occurrence.earliest(), NONE));
    draft.paging.add(occurrence);
    blame(draft, occurrence);
    repageRules.cover(draft, occurrence);
  }

  private void forgetCauses(Draft draft) {
    draft.causes.forEach(cause -> requireNonNull(byCause.get(cause)).remove(draft));
    draft.causes.clear();
    draft.failedAt = NONE;
  }

  /** A night that has paged calls again only for news that the person on it cannot know. */
  private void follow(Draft draft, JudgedOccurrence occurrence, Incident.Threat threat) {
    if (occurrence.verdict().level() != Verdict.Level.PAGE
        || occurrence.verdict().outage() != null) {
      return;
    }
    Text news =
        draft.callReason != null && !draft.paging.isEmpty()
            ? null
            : repageRules.news(draft, occurrence, threat);
    if (news != null) {
      call(draft, news);
      draft.paging.add(occurrence);
      draft.nights.put(occurrence.key(), new Incident.Threat(true, occurrence.earliest(), NONE));
    }
    if (news != null || occurrence.finding() == null || draft.calledAt == now) {
      blame(draft, occurrence);
    }
    if (draft.calledAt == now) {
      repageRules.cover(draft, occurrence);
    }
  }

  private void call(Draft draft, Text reason) {
    draft.calledAt = now;
    draft.callReason = reason;
  }

  private void blame(Draft draft, JudgedOccurrence occurrence) {
    RunKey culprit = occurrence.culprit();
    if (culprit != null) {
      draft.culprit = draft.paging.size() > 1 ? draft.culprit : culprit;
      addCause(draft, culprit, occurrence.finding());
    }
  }

  private void addCause(Draft draft, RunKey run, @Nullable Finding finding) {
    if (draft.causes.add(run)) {
      byCause.computeIfAbsent(run, same -> new ArrayList<>()).add(draft);
    }
    if (draft.failedAt == NONE && finding != null && finding.kind() == Finding.Kind.FAILED) {
      draft.failedAt = finding.since();
    }
  }

  /** Gives an outage its incident, and one notice. */
  void note(Conditions.Outage outage) {
    if (drafts.stream().noneMatch(draft -> draft.source.equals(outage.source()))) {
      Draft draft = open(null);
      draft.source = outage.source();
      draft.newOutage = outage;
    }
  }

  private @Nullable Draft related(JudgedOccurrence occurrence, Predicate<Draft> wanted) {
    Conditions.Outage outage = occurrence.verdict().outage();
    if (outage != null) {
      return first(draft -> draft.source.equals(outage.source()));
    }
    RunKey culprit = occurrence.culprit();
    Draft found =
        culprit != null
            ? related(culprit, occurrence.finding(), wanted)
            : first(wanted.and(draft -> hasSameLoad(draft, occurrence)));
    return found != null
        ? found
        : first(
            wanted.and(
                draft ->
                    stopsToo(draft, occurrence)
                        || (draft.attended(now) && causes.continues(draft, occurrence))));
  }

  private boolean hasSameLoad(Draft draft, JudgedOccurrence occurrence) {
    return draft.culprit == null
        && draft.source.isEmpty()
        && now - Math.max(draft.openedAt, draft.calledAt)
            <= Math.min(ONE_NIGHT, occurrence.goal().occurrence().deadline().window())
        && causes.sharesTasks(draft, occurrence.goal().occurrence().deadline());
  }

  /**
   * Whether an occurrence's culprit has not started, and nor has a run of the incident that it
   * needs.
   */
  private boolean stopsToo(Draft draft, JudgedOccurrence occurrence) {
    Finding finding = occurrence.finding();
    return finding != null
        && finding.kind() == Finding.Kind.NOT_STARTING
        && RepageRules.blockers(occurrence).stream()
            .anyMatch(
                blocker ->
                    blocker.kind() == Finding.Kind.NOT_STARTING
                        && draft.causes.contains(occurrence.outlook().plan().key(blocker.node())));
  }

  private @Nullable Draft first(Predicate<Draft> wanted) {
    return drafts.stream().filter(wanted).findFirst().orElse(null);
  }

  /** Gives a finding its incident, and one notice. */
  void note(Plan plan, Finding finding) {
    RunKey run = plan.key(finding.node());
    Incident.Told told = RepageRules.told(plan, finding, false);
    Draft knowing =
        drafts.stream().filter(draft -> draft.told.contains(told)).findFirst().orElse(null);
    Draft draft = knowing != null ? knowing : related(run, finding, any -> true);
    if (draft == null) {
      draft = open(run);
    }
    if (knowing == null || !draft.attended(now)) {
      addCause(draft, run, finding);
    }
    draft.hasFinding = true;
    if (draft.told.add(told)) {
      draft.found.add(finding);
    }
  }

  /** The incident of the same run, of runs that failed with it, or of its task's last trouble. */
  private @Nullable Draft related(RunKey run, @Nullable Finding finding, Predicate<Draft> wanted) {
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

  private Draft open(@Nullable RunKey culprit) {
    Draft draft = Draft.open(newId(), now, culprit);
    drafts.add(draft);
    return draft;
  }

  /** The local time of opening and a serial number, such as 20260105-031200-1. */
  String newId() {
    String time = clock.iso(now).substring(0, 19).replaceAll("[-:]", "").replace('T', '-');
    while (true) {
      String id = time + "-" + ++opened;
      if (drafts.stream().noneMatch(draft -> draft.id.equals(id))) {
        return id;
      }
    }
  }
}
