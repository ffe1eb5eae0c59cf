package dev.daybreak.core.paging;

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
import dev.daybreak.core.text.Text;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Sorts one decision's nights and findings into incidents, and settles which of those call. */
final class Incidents {
  private final Drafts drafts;
  private final RepageRules repageRules;
  private final PagingRules rules;
  private final CallLog calls;
  private final long now;

  /** The number for the next new trouble. No two causes ever get the same one. */
  private long nextTrouble;

  Incidents(List<Incident> open, Outlook outlook) {
    SharedCauses causes = new SharedCauses(outlook);
    drafts = new Drafts(open, outlook, causes);
    repageRules = new RepageRules(drafts, outlook, causes);
    rules = outlook.plan().model().settings().paging();
    calls = outlook.conditions().calls();
    now = outlook.plan().now();
    nextTrouble = now * 1_000_000 + outlook.conditions().serialsUsed();
  }

  Drafts drafts() {
    return drafts;
  }

  boolean hasPaged(Occurrence.Key occurrence) {
    Draft draft = drafts.holding(occurrence);
    return draft != null && draft.hasPaged(occurrence);
  }

  void release(Occurrence.Key occurrence, Text why) {
    Draft draft = drafts.holding(occurrence);
    if (draft != null) {
      draft.leftPaged |= drafts.remove(draft, occurrence).paged();
      draft.left.put(occurrence, why);
    }
  }

  /**
   * Gives a night's place to the occurrence that it has become through a change of configuration.
   */
  void carryOver(Occurrence.Key old, Occurrence.Key current) {
    Draft draft = requireNonNull(drafts.holding(old));
    drafts.put(draft, current, drafts.remove(draft, old));
  }

  void place(JudgedOccurrence occurrence) {
    Draft home = drafts.holding(occurrence.key());
    Incident.Threat threat = home == null ? null : home.nights.get(occurrence.key());
    Verdict.Level level = occurrence.verdict().level();
    if (home != null && threat != null) {
      long since =
          level != Verdict.Level.ON_TRACK
              ? NONE
              : threat.onTrackSince() == NONE ? now : threat.onTrackSince();
      drafts.put(
          home,
          occurrence.key(),
          new Incident.Threat(
              threat.paged(),
              threat.promised(),
              since,
              threat.owner(),
              occurrence.goal().occurrence().lastRun()));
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
        if (level == Verdict.Level.PAGE) {
          follow(home, occurrence, threat);
        }
        return;
      }
    }
    if (level == Verdict.Level.PAGE) {
      page(home, occurrence, occurrence.verdict().reason());
    } else if (level == Verdict.Level.THREATENED) {
      threaten(home, occurrence);
    }
  }

  private void threaten(@Nullable Draft home, JudgedOccurrence occurrence) {
    Draft draft = home;
    if (draft == null) {
      Draft related = drafts.related(occurrence, any -> true);
      draft = related != null ? related : drafts.open(occurrence.culprit());
      drafts.put(
          draft,
          occurrence.key(),
          new Incident.Threat(false, NONE, NONE, "", occurrence.goal().occurrence().lastRun()));
      draft.threatened.add(occurrence);
    }
    // A cause that is noted here is taken as covered by the incident's call, so only before one.
    if (!draft.attended(now)) {
      blame(draft, occurrence);
    }
  }

  private void page(@Nullable Draft home, JudgedOccurrence occurrence, Text reason) {
    Draft incident = incidentFor(home, occurrence);
    Draft draft = partFor(incident, occurrence);
    if (home != null && home != draft) {
      if (home.hasPaged(occurrence.key())) {
        release(
            occurrence.key(),
            Text.of(
                "has been paged anew, as its trouble or its route has changed", "因问题或路由变化已重新呼叫"));
      } else {
        drafts.remove(home, occurrence.key());
      }
    }
    if (!draft.attended(now)) {
      long trouble =
          incident.attended(now) && incident.asksTheSame(occurrence)
              ? incident.part.trouble()
              : troubleOf(draft, occurrence);
      draft.part =
          new Incident.Part(
              draft.part.route(),
              occurrence.recipients(occurrence.owner()),
              occurrence.hold(),
              trouble);
      call(draft, reason);
      draft.slipTold = false;
      // Of the causes that it had while a mere notice, the call speaks only of this one.
      drafts.forgetCauses(draft);
      draft.culprit = occurrence.culprit();
    } else if (draft.callReason == null && !hasReached(draft, occurrence, occurrence.owner())) {
      call(draft, reason);
    }
    name(draft, occurrence);
    blame(draft, occurrence);
    repageRules.cover(draft, occurrence);
  }

  private Draft incidentFor(@Nullable Draft home, JudgedOccurrence occurrence) {
    // An outage takes no night from the people who are on it, or their incident would resolve
    // unseen.
    Conditions.Outage outage = occurrence.verdict().outage();
    if (home != null
        && (home.hasPaged(occurrence.key()) || (outage != null && home.attended(now)))) {
      return home;
    }
    Draft draft = drafts.related(occurrence, one -> one.attended(now));
    if (draft == null) {
      draft =
          home != null && !home.attended(now) && home.source.isEmpty()
              ? home
              : drafts.related(occurrence, any -> true);
    }
    if (draft == null) {
      draft = drafts.open(occurrence.culprit());
      draft.source = outage == null ? "" : outage.source();
    }
    return draft;
  }

  /** Each route has a part of the incident to itself, and with it a call and an acknowledgement. */
  private Draft partFor(Draft incident, JudgedOccurrence occurrence) {
    return drafts.partsOf(incident).stream()
        .filter(part -> part.hasPagedNights() && part.serves(occurrence))
        .findFirst()
        .orElseGet(
            () ->
                incident.hasPagedNights() || incident.leftPaged
                    ? drafts.openBeside(incident)
                    : incident);
  }

  private boolean hasReached(Draft draft, JudgedOccurrence occurrence, String owner) {
    return calls.hasReached(
        new Event(
            Event.Type.PAGE,
            now,
            draft.id,
            null,
            owner,
            "",
            List.of(occurrence.key()),
            Text.EMPTY,
            occurrence.openHold(),
            draft.calling(false)));
  }

  /**
   * A night that has paged calls again only for other people, or for news that the person on it
   * cannot know.
   */
  private void follow(Draft draft, JudgedOccurrence occurrence, Incident.Threat threat) {
    if (!draft.part.recipients().equals(occurrence.recipients(threat.owner()))
        && !hasReached(draft, occurrence, threat.owner())) {
      page(draft, occurrence, Text.of("its route has been changed", "它的路由已更改"));
      return;
    }
    if (occurrence.verdict().outage() != null) {
      return;
    }
    if (!draft.asksTheSame(occurrence)
        && (!occurrence.hold().isEmpty() || !occurrence.blockers().isEmpty())) {
      page(
          draft,
          occurrence,
          occurrence.openHold().isEmpty()
              ? Text.of("a run needs repair after a hold", "审批之后有任务需要修复")
              : occurrence.verdict().reason());
      return;
    }
    Text news = draft.callReason != null ? null : repageRules.news(draft, occurrence);
    if (news != null) {
      long trouble = troubleOf(draft, occurrence);
      draft.part =
          new Incident.Part(
              draft.part.route(), draft.part.recipients(), occurrence.hold(), trouble);
      call(draft, news);
      name(draft, occurrence);
      repageRules.cover(draft, occurrence);
    } else {
      draft.stillPaging.add(occurrence);
      if (!draft.slipTold && repageRules.hasSlipped(occurrence, threat)) {
        draft.slipTold = true;
        draft.slipped = occurrence;
      }
    }
    if (occurrence.finding() == null || draft.callReason != null) {
      blame(draft, occurrence);
    }
  }

  /** A new call replaces the last, so it names every night that is still in trouble. */
  void completeCalls() {
    for (Draft draft : drafts.all()) {
      if (draft.callReason != null) {
        draft.paging.addAll(draft.stillPaging);
        draft.paging.forEach(occurrence -> repageRules.cover(draft, occurrence));
      }
    }
  }

  private long troubleOf(Draft draft, JudgedOccurrence occurrence) {
    return repageRules.troubleCalledElsewhere(draft, occurrence).orElseGet(() -> nextTrouble++);
  }

  private void call(Draft draft, Text reason) {
    draft.calledAt = now;
    draft.callReason = reason;
  }

  private void name(Draft draft, JudgedOccurrence occurrence) {
    drafts.put(
        draft,
        occurrence.key(),
        new Incident.Threat(
            true,
            occurrence.earliest(),
            NONE,
            occurrence.owner(),
            occurrence.goal().occurrence().lastRun()));
    draft.paging.add(occurrence);
  }

  private void blame(Draft draft, JudgedOccurrence occurrence) {
    RunKey culprit = occurrence.culprit();
    if (culprit != null) {
      draft.culprit = draft.paging.size() > 1 ? draft.culprit : culprit;
      drafts.addCause(draft, culprit, occurrence.finding());
    }
  }

  /** Gives an outage its incident, and one notice. */
  void note(Conditions.Outage outage) {
    if (drafts.ofSource(outage.source()) == null) {
      Draft draft = drafts.open(null);
      draft.source = outage.source();
      draft.newOutage = outage;
    }
  }

  /** Gives a finding its incident, and one notice. */
  void note(Plan plan, Finding finding) {
    RunKey run = plan.key(finding.node());
    Incident.Told told = RepageRules.told(plan, finding, false);
    List<Draft> knowing = drafts.knowing(told);
    Draft draft = !knowing.isEmpty() ? knowing.get(0) : drafts.related(run, finding, any -> true);
    if (draft == null) {
      draft = drafts.open(run);
    }
    if (knowing.isEmpty() || !draft.attended(now)) {
      drafts.addCause(draft, run, finding);
    }
    draft.hasFinding = true;
    if (drafts.tell(draft, told)) {
      draft.found.add(finding);
    }
  }
}
