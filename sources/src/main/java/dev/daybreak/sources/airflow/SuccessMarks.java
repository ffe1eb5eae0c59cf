package dev.daybreak.sources.airflow;

import static dev.daybreak.core.time.Times.NONE;

import com.fasterxml.jackson.databind.JsonNode;
import dev.daybreak.formats.json.Json;
import dev.daybreak.http.HttpTransport;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Finds when a person marked a task a success. Airflow keeps the end time of the failed try, so
 * only its audit log knows, and a viewer may not be allowed to read that.
 */
final class SuccessMarks {
  private final AirflowApi api;
  private final long since;
  private @Nullable Map<String, Long> marks;

  SuccessMarks(AirflowApi api, long since) {
    this.api = api;
    this.since = since;
  }

  /** The time of the latest mark, or {@link Times#NONE}. The log is read at most once. */
  long of(TaskInstance instance) {
    if (marks == null) {
      marks = read();
    }
    return marks.getOrDefault(instance.path(), NONE);
  }

  private Map<String, Long> read() {
    Map<String, Long> found = new HashMap<>();
    // Before 2.9 an entry does not say which run it is about.
    List<String> events =
        api.isBefore(2, 9)
            ? List.of()
            : api.second()
                ? List.of("success", "api.patch_task_instance")
                : List.of("patch_task_instance");
    for (String event : events) {
      for (JsonNode entry :
          api.find(
                  "/eventLogs?event="
                      + event
                      + "&after="
                      + InstanceLister.time(since)
                      + "&order_by=-when&limit=100")
              .path("event_logs")) {
        // Airflow also logs "success" when a task ends by itself, and then names no request in the
        // entry.
        boolean byPerson =
            event.equals("success")
                ? Json.first(entry, "extra").contains("confirmed")
                : Json.first(entry, "extra").matches("(?s).*new_state\\W+success.*");
        if (byPerson) {
          found.merge(
              AirflowApi.path(Json.first(entry, "dag_id"), Json.first(entry, "run_id"))
                  + "/taskInstances/"
                  + HttpTransport.encode(Json.first(entry, "task_id")),
              Json.instant(entry, "when"),
              Math::max);
        }
      }
    }
    return found;
  }
}
