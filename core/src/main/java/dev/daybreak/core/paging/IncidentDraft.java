package dev.daybreak.core.paging;

import static dev.daybreak.core.time.Times.HOUR;
import static dev.daybreak.core.time.Times.NONE;

import dev.daybreak.core.deadline.Occurrence;
import dev.daybreak.core.finding.Finding;
import dev.daybreak.core.plan.Conditions;
import dev.daybreak.core.run.RunKey;
import dev.daybreak.messages.Text;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A mutable copy of an incident, used during one decision. */
final class IncidentDraft {
  /**
   * This long after a call, the person called is no longer assumed to be working on the incident.
   */
  private static final long CALL_LASTS = 12 * HOUR;

  final String id;
  final long openedAt;
  @Nullable RunKey culprit;
  final Set<RunKey> causes;
  final Map<Occurrence.Key, Incident.ThreatenedOccurrence> occurrences;
  final Set<Incident.KnownFinding> told;
  long failedAt;
  long calledAt;
  boolean slipTold;
  String source;
  Incident.RouteCall part;

  // The fields below collect what the current decision will report. They are not stored.
  final List<JudgedOccurrence> paging = new ArrayList<>();
  final List<JudgedOccurrence> stillPaging = new ArrayList<>();
  final List<JudgedOccurrence> threatened = new ArrayList<>();
  final List<Finding> found = new ArrayList<>();
  final Map<Occurrence.Key, Text> left = new LinkedHashMap<>();
  @Nullable Text callReason;
  @Nullable JudgedOccurrence slipped;
  Conditions.@Nullable Outage newOutage;
  boolean hasFinding;
  final boolean hadOccurrences;

  /** Whether an occurrence that it called for has left it. */
  boolean leftPaged;

  IncidentDraft(Incident incident) {
    id = incident.id();
    openedAt = incident.openedAt();
    culprit = incident.culprit();
    causes = new LinkedHashSet<>(incident.causes());
    occurrences = new LinkedHashMap<>(incident.occurrences());
    told = new LinkedHashSet<>(incident.told());
    failedAt = incident.failedAt();
    calledAt = incident.calledAt();
    slipTold = incident.slipTold();
    part = incident.part();
    source = incident.source();
    hadOccurrences = !occurrences.isEmpty();
  }

  static IncidentDraft open(String id, long now, @Nullable RunKey culprit) {
    return new IncidentDraft(
        new Incident(
            id,
            now,
            culprit,
            Set.of(),
            Map.of(),
            Set.of(),
            NONE,
            NONE,
            false,
            "",
            Incident.RouteCall.FIRST));
  }

  boolean hasPagedOccurrences() {
    return occurrences.values().stream().anyMatch(Incident.ThreatenedOccurrence::paged);
  }

  boolean hasPaged(Occurrence.Key occurrence) {
    Incident.ThreatenedOccurrence threat = occurrences.get(occurrence);
    return threat != null && threat.paged();
  }

  /** Whether an occurrence's page would go to the same people, and ask the same of them. */
  boolean serves(JudgedOccurrence occurrence) {
    return part.recipients().equals(occurrence.recipients(occurrence.owner()))
        && asksTheSame(occurrence);
  }

  /**
   * Whether an occurrence is about the same hold as this part, or neither has one. A failure after
   * a rejected hold counts as the same.
   */
  boolean asksTheSame(JudgedOccurrence occurrence) {
    return part.hold().equals(occurrence.hold())
        || (occurrence.hold().isEmpty() && part.hold().endsWith(JudgedOccurrence.REJECTED));
  }

  Event.CallScope callScope(boolean ends) {
    return new Event.CallScope(part.route(), part.trouble(), ends);
  }

  /** Whether someone was called recently and a paged occurrence is still open. */
  boolean hasActiveCall(long now) {
    return calledAt != NONE && now - calledAt <= CALL_LASTS && hasPagedOccurrences();
  }

  /**
   * Whether it called, or told of a run that needed a person or of a source that was down. Only
   * then is its end worth a message.
   */
  boolean neededSomeone() {
    return calledAt != NONE
        || !source.isEmpty()
        || told.stream().anyMatch(known -> known.attempt() > 0);
  }

  Incident freeze() {
    return new Incident(
        id,
        openedAt,
        culprit,
        Collections.unmodifiableSet(causes),
        Collections.unmodifiableMap(occurrences),
        Collections.unmodifiableSet(told),
        failedAt,
        calledAt,
        slipTold,
        source,
        part);
  }
}
