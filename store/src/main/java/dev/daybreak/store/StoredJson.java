package dev.daybreak.store;

import static dev.daybreak.core.time.Times.NONE;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.daybreak.core.deadline.Occurrence;
import dev.daybreak.core.finding.Finding;
import dev.daybreak.core.paging.Event;
import dev.daybreak.core.paging.Incident;
import dev.daybreak.core.paging.PagingState;
import dev.daybreak.core.paging.PastCall;
import dev.daybreak.core.run.Cycle;
import dev.daybreak.core.run.RunKey;
import dev.daybreak.messages.Text;
import dev.daybreak.watch.port.channel.StoredEvent;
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
 * The JSON in which the paging state and events are stored. Field names are written out by hand, so
 * that renaming a Java field cannot change the format.
 */
final class StoredJson {
  static final ObjectMapper MAPPER = new ObjectMapper();

  private StoredJson() {}

  static JsonNode parse(String body) {
    try {
      return MAPPER.readTree(body);
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }

  /**
   * Encodes a text as a JSON object of its translations by language code. An empty text becomes an
   * empty string.
   */
  static String of(Text text) {
    return text.isEmpty() ? "" : MAPPER.valueToTree(text.translations()).toString();
  }

  static Text text(String stored) {
    return stored.isEmpty() ? Text.EMPTY : text(parse(stored));
  }

  private static Text text(JsonNode byCode) {
    return Text.translated(
        byCode
            .propertyStream()
            .collect(Collectors.toMap(Map.Entry::getKey, words -> words.getValue().asText())));
  }

  static String of(PagingState pagingState) {
    ObjectNode json = MAPPER.createObjectNode();
    json.set("incidents", array(pagingState.incidents(), StoredJson::of));
    json.set("warned", array(pagingState.warned(), StoredJson::of));
    json.set("threats_told", array(pagingState.threatsTold(), StoredJson::of));
    json.set("changes_told", array(pagingState.runsTold(), StoredJson::of));
    json.set("calls", array(pagingState.calls(), StoredJson::of));
    return json.toString();
  }

  private static ObjectNode of(PastCall call) {
    ObjectNode json = MAPPER.createObjectNode().put("at", call.at());
    call.audiences().forEach(json.putArray("audiences")::add);
    call.causes().forEach(json.putArray("causes")::add);
    return json;
  }

  private static PastCall call(JsonNode json) {
    return new PastCall(
        json.path("at").asLong(),
        set(json.path("audiences"), JsonNode::asText),
        set(json.path("causes"), JsonNode::asText));
  }

  static PagingState pagingState(JsonNode json) {
    return new PagingState(
        json.path("incidents").valueStream().map(StoredJson::incident).toList(),
        set(json.path("warned"), StoredJson::occurrence),
        set(json.path("threats_told"), StoredJson::occurrence),
        set(json.path("changes_told"), StoredJson::run),
        json.path("calls").valueStream().map(StoredJson::call).toList());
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
            .put("trouble", incident.part().trouble())
            .put("call_open", incident.callOpen());
    incident.teams().forEach(json.putArray("teams")::add);
    incident.lastMisses().forEach(json.putObject("last_misses")::put);
    putCulprit(json, incident.culprit());
    json.set("causes", array(incident.causes(), StoredJson::of));
    json.set(
        "nights",
        array(
            incident.occurrences().entrySet(),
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

  private static ObjectNode of(Occurrence.Key occurrence, Incident.ThreatenedOccurrence threat) {
    ObjectNode json =
        of(occurrence)
            .put("paged", threat.paged())
            .put("promised", threat.promised())
            .put("on_track_since", threat.onTrackSince())
            .put("owner", threat.owner());
    return threat.run() == null ? json : json.set("run", of(threat.run()));
  }

  private static Incident incident(JsonNode json) {
    Map<Occurrence.Key, Incident.ThreatenedOccurrence> occurrences = new LinkedHashMap<>();
    json.path("nights")
        .forEach(
            one ->
                occurrences.put(
                    occurrence(one),
                    new Incident.ThreatenedOccurrence(
                        one.path("paged").asBoolean(),
                        one.path("promised").asLong(),
                        one.path("on_track_since").asLong(),
                        one.path("owner").asText(),
                        one.has("run") ? run(one.path("run")) : null)));
    return new Incident(
        json.path("id").asText(),
        json.path("opened").asLong(),
        culprit(json),
        set(json.path("causes"), StoredJson::run),
        occurrences,
        set(
            json.path("told"),
            one ->
                new Incident.KnownFinding(
                    run(one),
                    Finding.Kind.valueOf(one.path("kind").asText()),
                    one.path("attempt").asInt(),
                    one.path("called").asBoolean())),
        json.path("failed").asLong(),
        json.path("called").asLong(),
        json.path("slip_called").asBoolean(),
        json.path("source").asText(),
        new Incident.RouteCall(
            json.path("route").asInt(),
            json.path("recipients").asText(),
            json.path("hold").asText(),
            json.path("trouble").asLong()),
        json.path("call_open").asBoolean(json.path("called").asLong() != NONE),
        json.path("last_misses")
            .propertyStream()
            .collect(Collectors.toMap(Map.Entry::getKey, miss -> miss.getValue().asLong())),
        set(json.path("teams"), JsonNode::asText));
  }

  static String of(StoredEvent posted) {
    Event event = posted.event();
    ObjectNode json =
        MAPPER
            .createObjectNode()
            .put("owner", event.owner())
            .put("url", event.url())
            .put("hold", event.hold())
            .put("calls", posted.calls())
            .put("route", event.callScope().route())
            .put("trouble", event.callScope().trouble())
            .put("ends", event.callScope().ends());
    json.set("words", MAPPER.valueToTree(event.words().translations()));
    if (!event.error().isEmpty()) {
      json.set("error", MAPPER.valueToTree(event.error().translations()));
    }
    event.holdTeams().forEach(json.putArray("hold_teams")::add);
    posted.answers().forEach(json.putArray("answers")::add);
    putCulprit(json, event.culprit());
    return json.set("nights", array(event.occurrences(), StoredJson::of)).toString();
  }

  static Event event(String type, long at, String incident, JsonNode json) {
    return new Event(
        Event.Type.valueOf(type),
        at,
        incident,
        culprit(json),
        json.path("owner").asText(),
        json.path("url").asText(),
        json.path("nights").valueStream().map(StoredJson::occurrence).toList(),
        text(json.path("words")),
        json.path("hold").asText(),
        new Event.CallScope(
            json.path("route").asInt(),
            json.path("trouble").asLong(),
            json.path("ends").asBoolean()),
        text(json.path("error")),
        set(json.path("hold_teams"), JsonNode::asText));
  }

  /** Format 1 has no list of answers. */
  static StoredEvent posted(String id, Event event, JsonNode json) {
    int calls = json.path("calls").asInt();
    return json.has("answers")
        ? new StoredEvent(
            id, event, calls, json.path("answers").valueStream().map(JsonNode::asInt).toList())
        : new StoredEvent(id, event, calls);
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
