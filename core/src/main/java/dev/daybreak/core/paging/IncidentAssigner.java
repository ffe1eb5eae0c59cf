package dev.daybreak.core.paging;

import static dev.daybreak.core.time.Times.NONE;
import static java.util.Objects.requireNonNull;

import dev.daybreak.core.deadline.Occurrence;
import dev.daybreak.core.finding.Finding;
import dev.daybreak.core.forecast.Forecaster;
import dev.daybreak.core.plan.Conditions;
import dev.daybreak.core.plan.Plan;
import dev.daybreak.core.run.RunKey;
import dev.daybreak.core.settings.PagingRules;
import dev.daybreak.core.settings.Policy;
import dev.daybreak.core.time.TimeText;
import dev.daybreak.messages.PagingPhrase;
import dev.daybreak.messages.Text;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Sorts one decision's occurrences and findings into incidents, and settles which of those call.
 */
final class IncidentAssigner {
  private final IncidentDrafts drafts;
  private final RepageRules repageRules;
  private final PagingRules rules;
  private final CallLog calls;
  private final long now;

  /**
   * The id for the next new problem. It starts from the current time, so that ids are not reused.
   */
  private long nextTrouble;

  IncidentAssigner(List<Incident> open, Forecaster forecaster, CallLog calls) {
    SharedCauses causes = new SharedCauses(forecaster);
    drafts = new IncidentDrafts(open, forecaster, causes);
    repageRules = new RepageRules(drafts, forecaster, causes);
    rules = forecaster.plan().model().settings().paging();
    this.calls = calls;
    now = forecaster.plan().now();
    nextTrouble = now * 1_000_000 + forecaster.conditions().serialsUsed();
  }

  IncidentDrafts drafts() {
    return drafts;
  }

  boolean hasPaged(Occurrence.Key occurrence) {
    IncidentDraft draft = drafts.holding(occurrence);
    return draft != null && draft.hasPaged(occurrence);
  }

  void release(Occurrence.Key occurrence, Text why) {
    IncidentDraft draft = drafts.holding(occurrence);
    if (draft != null) {
      draft.leftPaged |= drafts.remove(draft, occurrence).paged();
      draft.left.put(occurrence, why);
    }
  }

  /**
   * Moves an occurrence's state to its new key after its deadline was renamed or its due time
   * moved.
   */
  void carryOver(Occurrence.Key old, Occurrence.Key current) {
    IncidentDraft draft = requireNonNull(drafts.holding(old));
    drafts.put(draft, current, drafts.remove(draft, old));
  }

  void place(JudgedOccurrence occurrence) {
    IncidentDraft home = drafts.holding(occurrence.key());
    Incident.ThreatenedOccurrence threat =
        home == null ? null : home.occurrences.get(occurrence.key());
    PagingVerdict.Urgency level = occurrence.verdict().level();
    if (home != null && threat != null) {
      long since =
          level != PagingVerdict.Urgency.ON_TRACK
              ? NONE
              : threat.onTrackSince() == NONE ? now : threat.onTrackSince();
      drafts.put(
          home,
          occurrence.key(),
          new Incident.ThreatenedOccurrence(
              threat.paged(),
              threat.promised(),
              since,
              threat.owner(),
              occurrence.planned().occurrence().lastRun()));
      // The classic estimate jumps with every finding, so keep a paged occurrence in its incident.
      // Releasing it could make it call a second time.
      boolean callsOnce = occurrence.forecaster().policy() == Policy.CLASSIC && threat.paged();
      if (since != NONE
          && now - since
              >= rules.resolveAfter().in(occurrence.planned().occurrence().deadline().window())
          && !callsOnce) {
        release(occurrence.key(), PagingPhrase.ON_TRACK_FOR.text(TimeText.length(now - since)));
        return;
      }
      if (threat.paged()) {
        if (level == PagingVerdict.Urgency.PAGE) {
          follow(home, occurrence, threat);
        }
        return;
      }
    }
    if (level == PagingVerdict.Urgency.PAGE) {
      page(home, occurrence, occurrence.verdict().reason());
    } else if (level == PagingVerdict.Urgency.THREATENED) {
      threaten(home, occurrence);
    }
  }

  private void threaten(@Nullable IncidentDraft home, JudgedOccurrence occurrence) {
    IncidentDraft draft = home;
    if (draft == null) {
      IncidentDraft related = drafts.related(occurrence, any -> true);
      draft = related != null ? related : drafts.open(occurrence.culprit());
      drafts.put(
          draft,
          occurrence.key(),
          new Incident.ThreatenedOccurrence(
              false, NONE, NONE, "", occurrence.planned().occurrence().lastRun()));
      draft.threatened.add(occurrence);
    }
    // A recorded cause counts as covered by the incident's call, so record it only while no call is
    // active.
    if (!draft.hasActiveCall(now)) {
      blame(draft, occurrence);
    }
  }

  private void page(@Nullable IncidentDraft home, JudgedOccurrence occurrence, Text reason) {
    IncidentDraft incident = incidentFor(home, occurrence);
    IncidentDraft draft = partFor(incident, occurrence);
    if (home != null && home != draft) {
      if (home.hasPaged(occurrence.key())) {
        release(occurrence.key(), PagingPhrase.HAS_NEW_CALL.text());
      } else {
        drafts.remove(home, occurrence.key());
      }
    }
    if (!draft.hasActiveCall(now)) {
      long trouble =
          incident.hasActiveCall(now) && incident.asksTheSame(occurrence)
              ? incident.part.trouble()
              : troubleOf(draft, occurrence);
      draft.part =
          new Incident.RouteCall(
              draft.part.route(),
              occurrence.recipients(occurrence.owner()),
              occurrence.hold(),
              trouble);
      call(draft, reason);
      draft.slipTold = false;
      // The call names only this cause, so forget those collected before the call.
      drafts.forgetCauses(draft);
      draft.culprit = occurrence.culprit();
    } else if (draft.callReason == null
        && !hasReached(draft, occurrence, occurrence.owner(), true)) {
      call(draft, reason);
    }
    name(draft, occurrence);
    blame(draft, occurrence);
    repageRules.cover(draft, occurrence);
  }

  private IncidentDraft incidentFor(@Nullable IncidentDraft home, JudgedOccurrence occurrence) {
    // During an outage, keep the occurrence in the incident that people are working on. Moving it
    // would make that incident look resolved.
    Conditions.Outage outage = occurrence.verdict().outage();
    if (home != null
        && (home.hasPaged(occurrence.key()) || (outage != null && home.hasActiveCall(now)))) {
      return home;
    }
    IncidentDraft draft = drafts.related(occurrence, one -> one.hasActiveCall(now));
    if (draft == null) {
      draft =
          home != null && !home.hasActiveCall(now) && home.source.isEmpty()
              ? home
              : drafts.related(occurrence, any -> true);
    }
    if (draft == null) {
      draft = drafts.open(occurrence.culprit());
      draft.source = outage == null ? "" : outage.source();
    }
    return draft;
  }

  /**
   * Finds or opens the part of an incident for an occurrence's route. Each part has its own call
   * and acknowledgement.
   */
  private IncidentDraft partFor(IncidentDraft incident, JudgedOccurrence occurrence) {
    return drafts.partsOf(incident).stream()
        .filter(part -> part.hasPagedOccurrences() && part.serves(occurrence))
        .findFirst()
        .orElseGet(
            () ->
                incident.hasPagedOccurrences() || incident.leftPaged
                    ? drafts.openBeside(incident)
                    : incident);
  }

  private boolean hasReached(
      IncidentDraft draft, JudgedOccurrence occurrence, String owner, boolean byAnyCall) {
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
                occurrence.openHold())
            .with(draft.callScope(false)),
        byAnyCall);
  }

  /**
   * Handles an occurrence that has already paged. It calls again only to reach other people, or for
   * news that the person called cannot know.
   */
  private void follow(
      IncidentDraft draft, JudgedOccurrence occurrence, Incident.ThreatenedOccurrence threat) {
    // The new route's people may know of the cause from a call of their own, but not that this
    // occurrence is now theirs.
    if (!draft.part.recipients().equals(occurrence.recipients(threat.owner()))
        && !hasReached(draft, occurrence, threat.owner(), false)) {
      page(draft, occurrence, PagingPhrase.ROUTE_CHANGED.text());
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
              ? PagingPhrase.REPAIR_AFTER_HOLD.text()
              : occurrence.verdict().reason());
      return;
    }
    Text news = draft.callReason != null ? null : repageRules.news(draft, occurrence);
    if (news != null) {
      long trouble = troubleOf(draft, occurrence);
      draft.part =
          new Incident.RouteCall(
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

  /** A new call replaces the last, so it names every occurrence that is still in trouble. */
  void completeCalls() {
    for (IncidentDraft draft : drafts.all()) {
      if (draft.callReason != null) {
        draft.paging.addAll(draft.stillPaging);
        draft.paging.forEach(occurrence -> repageRules.cover(draft, occurrence));
      }
    }
  }

  private long troubleOf(IncidentDraft draft, JudgedOccurrence occurrence) {
    return repageRules.troubleCalledElsewhere(draft, occurrence).orElseGet(() -> nextTrouble++);
  }

  private void call(IncidentDraft draft, Text reason) {
    draft.calledAt = now;
    draft.callReason = reason;
  }

  private void name(IncidentDraft draft, JudgedOccurrence occurrence) {
    drafts.put(
        draft,
        occurrence.key(),
        new Incident.ThreatenedOccurrence(
            true,
            occurrence.earliest(),
            NONE,
            occurrence.owner(),
            occurrence.planned().occurrence().lastRun()));
    draft.paging.add(occurrence);
  }

  private void blame(IncidentDraft draft, JudgedOccurrence occurrence) {
    RunKey culprit = occurrence.culprit();
    if (culprit != null) {
      draft.culprit = draft.paging.size() > 1 ? draft.culprit : culprit;
      drafts.addCause(draft, culprit, occurrence.finding());
    }
  }

  /** Opens an incident for an outage and sends one notice, unless its source already has one. */
  void note(Conditions.Outage outage) {
    if (drafts.ofSource(outage.source()) == null) {
      IncidentDraft draft = drafts.open(null);
      draft.source = outage.source();
      draft.newOutage = outage;
    }
  }

  /** Adds a finding to a related or new incident, and sends one notice about it. */
  void note(Plan plan, Finding finding) {
    RunKey run = plan.key(finding.node());
    Incident.KnownFinding told = RepageRules.told(plan, finding, false);
    List<IncidentDraft> knowing = drafts.knowing(told);
    IncidentDraft draft =
        !knowing.isEmpty() ? knowing.get(0) : drafts.related(run, finding, any -> true);
    if (draft == null) {
      draft = drafts.open(run);
    }
    if (knowing.isEmpty() || !draft.hasActiveCall(now)) {
      drafts.addCause(draft, run, finding);
    }
    draft.hasFinding = true;
    // Once a run's trouble has been told, only a failure of it is news.
    boolean news = finding.kind() == Finding.Kind.FAILED || !drafts.hadNotice(run);
    if (drafts.tell(draft, told) && news) {
      draft.found.add(finding);
    }
  }
}
