package dev.daybreak.app.server;

import static java.util.Objects.requireNonNull;

import dev.daybreak.app.config.Fixtures;
import dev.daybreak.app.config.ServerFile;
import dev.daybreak.core.shape.Shapes;
import dev.daybreak.core.store.StoreException;
import dev.daybreak.watch.outbox.Lifeline;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Starts a server. While its database cannot be reached it listens on no port, and raises its own
 * alarm.
 */
public final class Startup {
  private static final System.Logger LOG = System.getLogger("daybreak");

  private final Supplier<Server> server;
  private final Supplier<ServerFile> file;
  private final InstantSource clock;
  private final Lifeline lifeline = new Lifeline();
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
                () -> new Shapes(requireNonNull(known).folderKeys.settings()),
                Fixtures.NONE);
  }

  /** Tries once. The server that it returns has not been started. */
  public Optional<Server> attempt() {
    Optional<Server> built = Optional.empty();
    try {
      built = Optional.of(server.get());
      lifeline.worked();
    } catch (StoreException e) {
      if (known == null) {
        LOG.log(
            System.Logger.Level.ERROR,
            "The server cannot start yet, and keeps trying: " + e.getMessage());
      }
      known = file.get();
      lifeline.failed(clock.instant().getEpochSecond(), e);
    }
    if (known != null) {
      lifeline.tend(clock.instant().getEpochSecond(), known.audience, known.channels());
    }
    return built;
  }
}
