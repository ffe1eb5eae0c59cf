package dev.daybreak.web;

import dev.daybreak.messages.ApiPhrase;
import dev.daybreak.web.api.MetricRoutes;
import dev.daybreak.web.api.SampleRoutes;
import dev.daybreak.web.http.RefusedRequest;
import dev.daybreak.web.http.RequestBodies;
import dev.daybreak.web.routing.Routes;
import io.javalin.Javalin;

/**
 * A port for Ambari's sinks, which send no token. It accepts their samples, and the only thing it
 * reveals is its own host name.
 */
public final class SinkPort implements AutoCloseable {
  private final Javalin javalin;

  public SinkPort(SampleRoutes samples, String host, int port) {
    javalin =
        MainPort.listen(
            host,
            port,
            RequestBodies.AWAITED,
            routes -> {
              Routes.explainRefusals(routes, Routes.JSON_REFUSAL);
              // Only browsers send Origin. Refuse them, so that another website cannot write
              // samples through a user's browser.
              routes.before(
                  request -> {
                    if (request.header("Origin") != null) {
                      throw new RefusedRequest(403, ApiPhrase.PORT_IS_FOR_SINKS.text());
                    }
                  });
              samples.forSinks().forEach(routes::post);
              routes.get(
                  SampleRoutes.AMBARI + "/livenodes",
                  request -> Routes.reply(request, MetricRoutes.liveNodes(request)));
            });
  }

  public int port() {
    return javalin.port();
  }

  @Override
  public void close() {
    javalin.stop();
  }
}
