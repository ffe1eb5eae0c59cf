package dev.daybreak.store;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.daybreak.core.deadline.Occurrence;
import dev.daybreak.core.finding.Finding;
import dev.daybreak.core.outbox.Posted;
import dev.daybreak.core.paging.Event;
import dev.daybreak.core.paging.Incident;
import dev.daybreak.core.paging.Ledger;
import dev.daybreak.core.plan.RunKey;
import dev.daybreak.core.run.Cycle;
import dev.daybreak.core.text.Text;
import java.io.UncheckedIOException;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The JSON in which ledgers and events are stored. It is spelt out, so that renaming a field in the
 * code cannot change it.
 */
final class Bodies {
  static final ObjectMapper MAPPER = new ObjectMapper();

  private Bodies() {}

  static JsonNode parse(String body) {
    try {
      return MAPPER.readTree(body);
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }

  static String of(Ledger ledger) {
    ObjectNode json = MAPPER.createObjectNode();
    json.set("incidents", array(ledger.incidents(), Bodies::of));
    json.set("warned", array(ledger.warned(), Bodies::of));
    json.set("changes_told", array(ledger.runsTold(), Bodies::of));
    return json.toString();
  }

  static Ledger ledger(JsonNode json) {
    return new Ledger(
        json.path("incidents").valueStream().map(Bodies::incident).toList(),
        set(json.path("warned"), Bodies::occurrence),
        set(json.path("changes_told"), Bodies::run));
  }

  private static ObjectNode of(Incident incident) {
    ObjectNode json =
        MAPPER
            .createObjectNode()
            .put("id", incident.id())
            .put("opened", incident.openedAt())
            .put("failed", incident.failedAt())
            .put("called", incident.calledAt())
            .put("slip_called", incident.slipTold())
            .put("source", incident.source())
            .put("route", incident.part().route())
            .put("recipients", incident.part().recipients())
            .put("hold", incident.part().hold())
            .put("trouble", incident.part().trouble());
    putCulprit(json, incident.culprit());
    json.set("causes", array(incident.causes(), Bodies::of));
    json.set(
        "nights",
        array(
            incident.nights().entrySet(),
            occurrence -> of(occurrence.getKey(), occurrence.getValue())));
    json.set(
        "told",
        array(
            incident.told(),
            told ->
                of(told.run())
                    .put("kind", told.kind().name())
                    .put("attempt", told.attempt())
                    .put("called", told.called())));
    return json;
  }

  private static ObjectNode of(Occurrence.Key occurrence, Incident.Threat threat) {
    ObjectNode json =
        of(occurrence)
            .put("paged", threat.paged())
            .put("promised", threat.promised())
            .put("on_track_since", threat.onTrackSince())
            .put("owner", threat.owner());
    return threat.run() == null ? json : json.set("run", of(threat.run()));
  }

  private static Incident incident(JsonNode json) {
    Map<Occurrence.Key, Incident.Threat> nights = new LinkedHashMap<>();
    json.path("nights")
        .forEach(
            one ->
                nights.put(
                    occurrence(one),
                    new Incident.Threat(
                        one.path("paged").asBoolean(),
                        one.path("promised").asLong(),
                        one.path("on_track_since").asLong(),
                        one.path("owner").asText(),
                        one.has("run") ? run(one.path("run")) : null)));
    return new Incident(
        json.path("id").asText(),
        json.path("opened").asLong(),
        culprit(json),
        set(json.path("causes"), Bodies::run),
        nights,
        set(
            json.path("told"),
            one ->
                new Incident.Told(
                    run(one),
                    Finding.Kind.valueOf(one.path("kind").asText()),
                    one.path("attempt").asInt(),
                    one.path("called").asBoolean())),
        json.path("failed").asLong(),
        json.path("called").asLong(),
        json.path("slip_called").asBoolean(),
        json.path("source").asText(),
        new Incident.Part(
            json.path("route").asInt(),
            json.path("recipients").asText(),
            json.path("hold").asText(),
            json.path("trouble").asLong()));
  }

  static String of(Posted posted) {
    Event event = posted.event();
    ObjectNode json =
        MAPPER
            .createObjectNode()
            .put("owner", event.owner())
            .put("url", event.url())
            .put("en", event.words().en())
            .put("zh", event.words().zh())
            .put("hold", event.hold())
            .put("calls", posted.calls())
            .put("route", event.calling().route())
            .put("trouble", event.calling().trouble())
            .put("ends", event.calling().ends());
    posted.answers().forEach(json.putArray("answers")::add);
    putCulprit(json, event.culprit());
    return json.set("nights", array(event.nights(), Bodies::of)).toString();
  }

  static Event event(String type, long at, String incident, JsonNode json) {
    return new Event(
        Event.Type.valueOf(type),
        at,
        incident,
        culprit(json),
        json.path("owner").asText(),
        json.path("url").asText(),
        json.path("nights").valueStream().map(Bodies::occurrence).toList(),
        new Text(json.path("en").asText(), json.path("zh").asText()),
        json.path("hold").asText(),
        new Event.Calling(
            json.path("route").asInt(),
            json.path("trouble").asLong(),
            json.path("ends").asBoolean()));
  }

  /** Format 1 has no list of answers. */
  static Posted posted(String id, Event event, JsonNode json) {
    int calls = json.path("calls").asInt();
    return json.has("answers")
        ? new Posted(
            id, event, calls, json.path("answers").valueStream().map(JsonNode::asInt).toList())
        : new Posted(id, event, calls);
  }

  private static void putCulprit(ObjectNode json, @Nullable RunKey culprit) {
    if (culprit != null) {
      json.set("culprit", of(culprit));
    }
  }

  private static @Nullable RunKey culprit(JsonNode json) {
    return json.has("culprit") ? run(json.path("culprit")) : null;
  }

  private static ObjectNode of(RunKey run) {
    return MAPPER
        .createObjectNode()
        .put("task", run.task())
        .put("cycle", run.cycle().second())
        .put("dated", run.cycle().dated());
  }

  private static RunKey run(JsonNode json) {
    return new RunKey(
        json.path("task").asText(),
        new Cycle(json.path("cycle").asLong(), json.path("dated").asBoolean()));
  }

  private static ObjectNode of(Occurrence.Key occurrence) {
    return MAPPER
        .createObjectNode()
        .put("deadline", occurrence.deadline())
        .put("due", occurrence.due());
  }

  private static Occurrence.Key occurrence(JsonNode json) {
    return new Occurrence.Key(json.path("deadline").asText(), json.path("due").asLong());
  }

  private static <T> ArrayNode array(Collection<T> items, Function<T, ObjectNode> writer) {
    return MAPPER.createArrayNode().addAll(items.stream().map(writer).toList());
  }

  private static <T> Set<T> set(JsonNode array, Function<JsonNode, T> reader) {
    return array.valueStream().map(reader).collect(Collectors.toCollection(LinkedHashSet::new));
  }
}
