package dev.daybreak.core.paging;

import static dev.daybreak.core.time.Times.HOUR;
import static dev.daybreak.core.time.Times.NONE;

import dev.daybreak.core.deadline.Occurrence;
import dev.daybreak.core.finding.Finding;
import dev.daybreak.core.plan.Conditions;
import dev.daybreak.core.plan.RunKey;
import dev.daybreak.core.text.Text;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** An incident while one decision changes it. */
final class Draft {
  /** Whoever took a call longer ago than this is no longer on it. */
  private static final long CALL_LASTS = 12 * HOUR;

  final String id;
  final long openedAt;
  @Nullable RunKey culprit;
  final Set<RunKey> causes;
  final Map<Occurrence.Key, Incident.Threat> nights;
  final Set<Incident.Told> told;
  long failedAt;
  long calledAt;
  boolean slipTold;
  String source;
  Incident.Part part;

  // What this decision has to say of it.
  final List<JudgedOccurrence> paging = new ArrayList<>();
  final List<JudgedOccurrence> stillPaging = new ArrayList<>();
  final List<JudgedOccurrence> threatened = new ArrayList<>();
  final List<Finding> found = new ArrayList<>();
  final Map<Occurrence.Key, Text> left = new LinkedHashMap<>();
  @Nullable Text callReason;
  @Nullable JudgedOccurrence slipped;
  Conditions.@Nullable Outage newOutage;
  boolean hasFinding;
  final boolean hadNights;

  /** Whether a night that it called for has left it. */
  boolean leftPaged;

  Draft(Incident incident) {
    id = incident.id();
    openedAt = incident.openedAt();
    culprit = incident.culprit();
    causes = new LinkedHashSet<>(incident.causes());
    nights = new LinkedHashMap<>(incident.nights());
    told = new LinkedHashSet<>(incident.told());
    failedAt = incident.failedAt();
    calledAt = incident.calledAt();
    slipTold = incident.slipTold();
    part = incident.part();
    source = incident.source();
    hadNights = !nights.isEmpty();
  }

  static Draft open(String id, long now, @Nullable RunKey culprit) {
    return new Draft(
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
            Incident.Part.FIRST));
  }

  boolean hasPagedNights() {
    return nights.values().stream().anyMatch(Incident.Threat::paged);
  }

  boolean hasPaged(Occurrence.Key occurrence) {
    Incident.Threat threat = nights.get(occurrence);
    return threat != null && threat.paged();
  }

  /** Whether an occurrence's page would go to the same people, and ask the same of them. */
  boolean serves(JudgedOccurrence occurrence) {
    return part.recipients().equals(occurrence.recipients(occurrence.owner()))
        && asksTheSame(occurrence);
  }

  /** The failure that follows a rejection is part of it. */
  boolean asksTheSame(JudgedOccurrence occurrence) {
    return part.hold().equals(occurrence.hold())
        || (occurrence.hold().isEmpty() && part.hold().endsWith(JudgedOccurrence.REJECTED));
  }

  Event.Calling calling(boolean ends) {
    return new Event.Calling(part.route(), part.trouble(), ends);
  }

  /** Whether someone has been woken for it and is still on it. */
  boolean attended(long now) {
    return calledAt != NONE && now - calledAt <= CALL_LASTS && hasPagedNights();
  }

  Incident freeze() {
    return new Incident(
        id,
        openedAt,
        culprit,
        Collections.unmodifiableSet(causes),
        Collections.unmodifiableMap(nights),
        Collections.unmodifiableSet(told),
        failedAt,
        calledAt,
        slipTold,
        source,
        part);
  }
}
