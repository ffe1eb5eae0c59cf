package dev.daybreak.web;

import static java.util.Objects.requireNonNull;

import dev.daybreak.core.input.BadInputException;
import dev.daybreak.messages.ApiPhrase;
import dev.daybreak.web.api.CommandRoutes;
import dev.daybreak.web.api.HealthRoutes;
import dev.daybreak.web.api.HoldRoutes;
import dev.daybreak.web.api.MetricRoutes;
import dev.daybreak.web.api.ReadRoutes;
import dev.daybreak.web.api.SampleRoutes;
import dev.daybreak.web.api.WriteRoutes;
import dev.daybreak.web.auth.Tokens;
import dev.daybreak.web.backend.Backend;
import dev.daybreak.web.http.RequestBodies;
import dev.daybreak.web.page.ChatPane;
import dev.daybreak.web.page.PageRoutes;
import dev.daybreak.web.page.StatusPages;
import dev.daybreak.web.routing.Routes;
import io.javalin.Javalin;
import io.javalin.config.RoutesConfig;
import io.javalin.util.JavalinException;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import org.eclipse.jetty.server.handler.EagerContentHandler;
import org.jspecify.annotations.Nullable;

/** The main port, which serves the API and the web pages. */
public final class MainPort implements AutoCloseable {
  private final Javalin javalin;
  private final SampleRoutes samples;
  private final Set<String> routes = new TreeSet<>();

  /** Starts listening. Port 0 takes any free one. The {@code demo} is null on a real server. */
  public MainPort(Backend backend, @Nullable ChatPane demo, String host, int port) {
    samples = new SampleRoutes(backend.metrics(), backend.meters());
    javalin =
        listen(
            host,
            port,
            RequestBodies.AWAITED,
            config -> {
              Routes all =
                  new Routes(
                      config,
                      backend.tokens(),
                      backend.probe().stage("ingest"),
                      PageRoutes::refuse);
              RequestBodies bodies = new RequestBodies();
              new WriteRoutes(backend, bodies).addTo(all);
              new ReadRoutes(backend).addTo(all);
              new CommandRoutes(backend, bodies).addTo(all);
              new HoldRoutes(backend, bodies).addTo(all);
              new HealthRoutes(backend).addTo(all);
              new PageRoutes(backend, demo).addTo(all);
              new MetricRoutes(backend).addTo(all);
              StatusPages statusPages = new StatusPages(backend);
              all.page("GET", StatusPages.PAGE, statusPages::page);
              all.page("GET", StatusPages.BADGE, statusPages::badge);
              samples.addTo(all);
              all.add(
                  "GET",
                  "/api/v1/openapi.yaml",
                  Tokens.Right.READ,
                  request ->
                      request
                          .contentType("application/yaml")
                          .result(
                              requireNonNull(MainPort.class.getResourceAsStream("openapi.yaml"))));
              routes.addAll(all.added);
            });
  }

  /**
   * No thread takes a request until its body has come, or the first {@code awaited} bytes of it.
   */
  static Javalin listen(String host, int port, int awaited, Consumer<RoutesConfig> routes) {
    Javalin javalin =
        Javalin.create(
            config -> {
              config.startup.showJavalinBanner = false;
              config.startup.showOldJavalinVersionWarning = false;
              config.startup.startupWatcherEnabled = false;
              config.http.prefer405over404 = true;
              config.jetty.modifyHttpConfiguration(http -> http.setRequestHeaderSize(32 << 10));
              config.http.maxRequestSize = RequestBodies.AWAITED / 2;
              config.jetty.modifyServer(
                  server ->
                      server.setHandler(
                          new EagerContentHandler(
                              new EagerContentHandler.RetainedContentLoaderFactory(
                                  awaited, 0, false))));
              routes.accept(config.routes);
            });
    try {
      return javalin.start(host, port);
    } catch (JavalinException e) {
      throw new BadInputException(ApiPhrase.CANNOT_LISTEN.text(host, port));
    }
  }

  /**
   * The sample routes. The port for Ambari's sinks shares them, so that both ports share one limit
   * on concurrent requests.
   */
  public SampleRoutes samples() {
    return samples;
  }

  public int port() {
    return javalin.port();
  }

  /** The registered routes, each as its method and path. */
  public Set<String> routes() {
    return Set.copyOf(routes);
  }

  @Override
  public void close() {
    javalin.stop();
  }
}
