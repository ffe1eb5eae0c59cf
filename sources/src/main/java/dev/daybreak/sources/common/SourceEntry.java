package dev.daybreak.sources.common;

import static dev.daybreak.core.time.Times.DAY;
import static dev.daybreak.core.time.Times.MINUTE;

import dev.daybreak.core.time.TimeOffset;
import dev.daybreak.formats.text.TimeParser;
import dev.daybreak.formats.yaml.Secrets;
import dev.daybreak.formats.yaml.YamlValue;
import dev.daybreak.http.ConnectionOptions;
import dev.daybreak.watch.port.source.ConfiguredSource;
import dev.daybreak.watch.port.source.Source;
import dev.daybreak.watch.port.source.Steering;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * One entry under {@code sources} in the configuration. The {@code zone} is the configuration's
 * own.
 */
public record SourceEntry(YamlValue keys, Secrets secrets, ZoneId zone) {

  /**
   * Reads the keys that all schedulers have.
   *
   * @param accountKeys the keys of an account, which appear in the entry and again under {@code
   *     steer}
   * @param usualInterval the seconds between two polls, unless {@code every} says otherwise
   */
  public ConfiguredSource read(
      String accountKeys,
      Function<YamlValue, Credentials> account,
      long usualInterval,
      Function<SchedulerAccess, Source> source,
      Function<SchedulerAccess, Steering> steering) {
    keys.only(
        "name type url "
            + accountKeys
            + " steer timezone prefix offsets every stale_after requests_per_minute history "
            + ConnectionOptions.KEYS);
    YamlValue steer = keys.get("steer").only(accountKeys);
    long every = keys.get("every").lengthAtLeast(1, usualInterval);
    SchedulerAccess reading = access(account.apply(keys));
    return new ConfiguredSource(
        () -> source.apply(reading),
        steer.present() ? steering.apply(access(account.apply(steer))) : null,
        every,
        keys.get("stale_after").lengthAtLeast(2 * every, Math.max(2 * MINUTE, 4 * every)));
  }

  private SchedulerAccess access(Credentials credentials) {
    Map<String, TimeOffset> offsets = new HashMap<>();
    keys.get("offsets")
        .entries()
        .forEach((sensor, offset) -> offsets.put(sensor, offset.parse(TimeOffset::parse)));
    return new SchedulerAccess(
        secrets.url(keys.required("url", "http://127.0.0.1:8080")),
        ConnectionOptions.read(keys, secrets),
        credentials,
        keys.get("requests_per_minute").integer(10, 60_000, SchedulerAccess.REQUESTS_PER_MINUTE),
        keys.get("prefix").orElse(Function.identity(), ""),
        List.of(keys.get("timezone").orElse(TimeParser::zoneNamed, zone), zone, ZoneId.of("UTC")),
        offsets,
        (int) (keys.get("history").lengthAtLeast(DAY, SchedulerAccess.HISTORY_DAYS * DAY) / DAY));
  }
}
