package dev.daybreak.sources.common;

import dev.daybreak.core.time.TimeOffset;
import dev.daybreak.http.ConnectionOptions;
import java.net.URI;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;

/**
 * How to reach a scheduler, and the settings that its API cannot supply.
 *
 * @param prefix put before every task's name
 * @param zones the zones that schedules are likely to be in, the likeliest first
 * @param offsets for sensors by name
 */
public record SchedulerAccess(
    URI url,
    ConnectionOptions connection,
    Credentials credentials,
    int requestsPerMinute,
    String prefix,
    List<ZoneId> zones,
    Map<String, TimeOffset> offsets,
    int historyDays) {
  public static final int REQUESTS_PER_MINUTE = 600;
  public static final int HISTORY_DAYS = 30;

  @Override
  public String toString() {
    return "Access to " + url.getHost();
  }
}
