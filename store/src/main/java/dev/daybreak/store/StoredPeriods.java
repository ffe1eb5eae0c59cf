package dev.daybreak.store;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.daybreak.core.graph.Schedule;
import dev.daybreak.core.schedule.AssumedSchedule;
import dev.daybreak.core.schedule.CycleNaming;
import dev.daybreak.core.schedule.DayPattern;
import dev.daybreak.core.schedule.SchedulePeriod;
import java.time.ZoneId;
import java.util.List;
import java.util.function.Function;

/**
 * The JSON in which a pipeline's periods are stored. Field names are written out, so that renaming
 * a Java field cannot change the format.
 */
final class StoredPeriods {
  private StoredPeriods() {}

  static String text(List<SchedulePeriod> periods) {
    ArrayNode all = StoredJson.MAPPER.createArrayNode();
    for (SchedulePeriod period : periods) {
      ObjectNode json =
          all.addObject()
              .put("since", period.since())
              .put("stated", period.stated() == null ? "" : period.stated().text())
              .put("zone", period.zone().getId())
              .put("dated", period.naming().dated())
              .put("previous", period.naming().previous())
              .put("lag", period.naming().lag())
              .put("first_cycle", period.firstCycle());
      AssumedSchedule assumed = period.assumed();
      if (assumed != null) {
        json.putObject("assumed")
            .put("weekdays", assumed.days().weekdays())
            .putPOJO("places", assumed.days().places())
            .put("every", assumed.days().every())
            .put("anchor", assumed.days().anchor())
            .putPOJO("clocks", assumed.clocks())
            .put("interval", assumed.interval())
            .put("shift", assumed.shift())
            .put("zone", assumed.zone().getId())
            .put("punctual", assumed.punctual());
      }
    }
    return all.toString();
  }

  static List<SchedulePeriod> read(String text, Function<String, Schedule> parser) {
    return StoredJson.parse(text)
        .valueStream()
        .map(
            json ->
                new SchedulePeriod(
                    json.path("since").asLong(),
                    json.path("stated").asText().isEmpty()
                        ? null
                        : parser.apply(json.path("stated").asText()),
                    ZoneId.of(json.path("zone").asText()),
                    new CycleNaming(
                        json.path("dated").asBoolean(),
                        json.path("previous").asBoolean(),
                        json.path("lag").asLong()),
                    json.has("assumed") ? assumed(json.path("assumed")) : null,
                    json.path("first_cycle").asLong()))
        .toList();
  }

  private static AssumedSchedule assumed(JsonNode json) {
    return new AssumedSchedule(
        new DayPattern(
            json.path("weekdays").asInt(),
            numbers(json.path("places")),
            json.path("every").asInt(),
            json.path("anchor").asLong()),
        numbers(json.path("clocks")),
        json.path("interval").asLong(),
        json.path("shift").asLong(),
        ZoneId.of(json.path("zone").asText()),
        json.path("punctual").asBoolean());
  }

  private static List<Integer> numbers(JsonNode array) {
    return array.valueStream().map(JsonNode::asInt).toList();
  }
}
