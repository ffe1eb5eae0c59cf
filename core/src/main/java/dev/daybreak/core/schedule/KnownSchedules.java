package dev.daybreak.core.schedule;

import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What was worked out about pipelines before.
 *
 * @param periods by the name of a task in the pipeline
 * @param following the promised tasks that fire with an upstream task
 * @param reported when the schedules that are stated now were read: now, or the end of a folder's
 *     history
 */
public record KnownSchedules(
    Map<String, List<SchedulePeriod>> periods, Set<String> following, long reported) {
  public static KnownSchedules none(long reported) {
    return new KnownSchedules(Map.of(), Set.of(), reported);
  }
}
