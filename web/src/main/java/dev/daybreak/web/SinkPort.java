package dev.daybreak.web;

import io.javalin.Javalin;
import io.javalin.http.HttpResponseException;

/**
 * A port for Ambari's sinks, which send no token. It takes their writes, and tells them nothing but
 * that it is there.
 */
public final class SinkPort implements AutoCloseable {
  private final Javalin javalin;

  public SinkPort(SampleRoutes samples, String host, int port) {
    javalin =
        Api.listen(
            host,
            port,
            Bodies.AWAITED,
            routes -> {
              Routes.explainRefusals(routes);
              // A browser sends Origin, and a page elsewhere must not write through it.
              routes.before(
                  request -> {
                    if (request.header("Origin") != null) {
                      throw new HttpResponseException(403, "this port is for Ambari's sinks");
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
