package dev.daybreak.formats.json;

import static dev.daybreak.core.time.Times.NONE;

import dev.daybreak.core.deadline.Occurrence;
import dev.daybreak.core.paging.Incident;
import dev.daybreak.messages.Names;
import dev.daybreak.watch.port.channel.Call;
import dev.daybreak.watch.port.store.RuleBreach;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** An open incident. It counts as acknowledged only when the calls on all its routes are. */
@SnakeCase
public record IncidentJson(
    String incident,
    String opened,
    @Nullable String called,
    @Nullable String acknowledgedBy,
    @Nullable String culprit,
    List<OccurrenceJson> deadlines,
    List<CallJson> calls) {

  /** The open call on one of an incident's routes. */
  public record CallJson(String id, String stage, String by, List<OccurrenceJson> deadlines) {}

  /** The open incident of a rule on metrics. It threatens no deadline. */
  public record RuleIncidentJson(
      String incident, String opened, String rule, String state, List<OccurrenceJson> deadlines) {
    public static RuleIncidentJson of(RuleBreach breach, JsonTimes times) {
      return new RuleIncidentJson(
          breach.incident(),
          times.clock().iso(breach.opened()),
          breach.rule(),
          breach.state(),
          List.of());
    }
  }

  public static IncidentJson of(List<Incident> parts, List<Call> openCalls, JsonTimes times) {
    Incident first = parts.get(0);
    boolean acknowledged =
        !openCalls.isEmpty()
            && openCalls.stream().allMatch(call -> call.stage() == Call.CallState.ACKNOWLEDGED);
    return new IncidentJson(
        first.id(),
        times.clock().iso(first.openedAt()),
        times.orNull(parts.stream().mapToLong(Incident::calledAt).max().orElse(NONE)),
        acknowledged
            ? openCalls.stream().map(Call::by).distinct().collect(Collectors.joining(", "))
            : null,
        first.culprit() == null ? null : first.culprit().task(),
        OccurrenceJson.of(
            parts.stream().flatMap(part -> part.occurrences().keySet().stream()).toList(), times),
        openCalls.stream().map(call -> of(call, parts, times)).toList());
  }

  private static CallJson of(Call call, List<Incident> parts, JsonTimes times) {
    List<Occurrence.Key> paged =
        parts.stream()
            .filter(part -> part.part().route() == call.route())
            .flatMap(part -> part.pagedOccurrences().stream())
            .toList();
    return new CallJson(
        call.name(), Names.lower(call.stage()), call.by(), OccurrenceJson.of(paged, times));
  }
}
