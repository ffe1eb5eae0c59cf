package dev.daybreak.web;

import static java.util.Objects.requireNonNull;

import dev.daybreak.core.BadInputException;
import dev.daybreak.web.page.ChatPane;
import io.javalin.Javalin;
import io.javalin.config.RoutesConfig;
import io.javalin.util.JavalinException;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import org.eclipse.jetty.server.handler.EagerContentHandler;
import org.jspecify.annotations.Nullable;

/** The main port. */
public final class Api implements AutoCloseable {
  private final Javalin javalin;
  private final Set<String> routes = new TreeSet<>();

  /** Starts listening. Port 0 takes any free one. The {@code demo} is null on a real server. */
  public Api(Backend backend, @Nullable ChatPane demo, String host, int port) {
    javalin =
        listen(
            host,
            port,
            Bodies.AWAITED,
            config -> {
              Routes all = new Routes(config, backend.tokens(), backend.probe().stage("ingest"));
              Bodies bodies = new Bodies();
              new WriteRoutes(backend, bodies).addTo(all);
              new ReadRoutes(backend).addTo(all);
              new PeopleRoutes(backend, bodies).addTo(all);
              new HealthRoutes(backend).addTo(all);
              new PageRoutes(backend, demo).addTo(all);
              new MetricRoutes(backend).addTo(all);
              backend.samples().addTo(all);
              all.add(
                  "GET",
                  "/api/v1/openapi.yaml",
                  Tokens.Right.READ,
                  request ->
                      request
                          .contentType("application/yaml")
                          .result(requireNonNull(Api.class.getResourceAsStream("openapi.yaml"))));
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
              config.http.maxRequestSize = Bodies.AWAITED / 2;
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
      throw new BadInputException(
          "cannot listen on " + host + ":" + port + "; stop what is there, or choose another port");
    }
  }

  public int port() {
    return javalin.port();
  }

  /** Each as its method and path. */
  public Set<String> routes() {
    return Set.copyOf(routes);
  }

  @Override
  public void close() {
    javalin.stop();
  }
}
