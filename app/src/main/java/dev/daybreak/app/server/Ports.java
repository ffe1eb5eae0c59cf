package dev.daybreak.app.server;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.daybreak.app.config.ServerFile;
import dev.daybreak.watch.notify.SignedLinks;
import dev.daybreak.watch.port.channel.CallbackReceiver;
import dev.daybreak.web.MainPort;
import dev.daybreak.web.PublicPort;
import dev.daybreak.web.SinkPort;
import dev.daybreak.web.backend.Backend;
import dev.daybreak.web.page.ChatPane;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The main port, and those for callbacks and for Ambari's sinks where they are configured. */
final class Ports implements AutoCloseable {
  final MainPort api;
  private final Deque<Runnable> open = new ArrayDeque<>();
  private final Function<ServerFile, PublicPort> publicPorts;
  volatile int publicPort;
  int sinkPort;

  Ports(
      Backend backend,
      Supplier<ServerFile> file,
      @Nullable Integer port,
      SignedLinks links,
      @Nullable ChatPane demo) {
    ServerFile first = file.get();
    publicPorts =
        next ->
            new PublicPort(
                backend,
                links,
                name ->
                    file.get().channels().get(name) instanceof CallbackReceiver conversation
                        ? conversation
                        : null,
                () -> file.get().publicUrl,
                requireNonNull(next.exposed).host(),
                next.exposed.port());
    api =
        new MainPort(backend, demo, first.main.host(), requireNonNullElse(port, first.main.port()));
    open.push(api::close);
    try {
      if (first.metrics.sinks != null) {
        SinkPort sinks =
            new SinkPort(api.samples(), first.metrics.sinks.host(), first.metrics.sinks.port());
        open.push(sinks::close);
        sinkPort = sinks.port();
      }
      openPublic(first);
    } catch (RuntimeException e) {
      close();
      throw e;
    }
  }

  /**
   * Opens the public port if a configuration is the first to have one, since its links must lead
   * somewhere.
   */
  synchronized void openPublic(ServerFile file) {
    if (file.exposed != null && publicPort == 0) {
      PublicPort exposed = publicPorts.apply(file);
      open.push(exposed::close);
      publicPort = exposed.port();
    }
  }

  @Override
  public synchronized void close() {
    open.forEach(Runnable::run);
  }
}
