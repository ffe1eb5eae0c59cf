package dev.daybreak.app.server;

import static java.util.Objects.requireNonNull;

import dev.daybreak.app.config.DemoParts;
import dev.daybreak.app.config.ServerFile;
import dev.daybreak.formats.json.JsonTimes;
import dev.daybreak.watch.notify.SelfAlarm;
import dev.daybreak.watch.port.store.StoreException;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Starts a server. While its database cannot be reached it listens on no port, and raises its own
 * alarm.
 */
public final class Startup {
  private static final Logger LOG = LoggerFactory.getLogger("daybreak");

  private final Supplier<Server> server;
  private final Supplier<ServerFile> file;
  private final InstantSource clock;
  private final SelfAlarm selfAlarm = new SelfAlarm();
  private @Nullable ServerFile known;

  public Startup(
      Path config,
      Path data,
      @Nullable Integer port,
      InstantSource clock,
      Map<String, String> environment) {
    this.clock = clock;
    server = () -> new Server(config, data, port, clock, environment);
    file =
        () ->
            new ServerFile(
                config,
                environment,
                clock,
                () -> new JsonTimes(requireNonNull(known).folderKeys.settings()),
                DemoParts.NONE);
  }

  /** Tries once. The server that it returns has not been started. */
  public Optional<Server> attempt() {
    Optional<Server> built = Optional.empty();
    try {
      built = Optional.of(server.get());
      selfAlarm.worked();
    } catch (StoreException e) {
      if (known == null) {
        LOG.error("The server cannot start yet, and keeps trying: " + e.getMessage());
      }
      known = file.get();
      selfAlarm.failed(clock.instant().getEpochSecond(), e);
    }
    if (known != null) {
      selfAlarm.check(clock.instant().getEpochSecond(), known.recipients, known.channels());
    }
    return built;
  }
}
