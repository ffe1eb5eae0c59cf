package dev.daybreak.web.api;

import static java.util.Objects.requireNonNullElse;

import dev.daybreak.core.input.BadInputException;
import dev.daybreak.core.metric.Samples;
import dev.daybreak.formats.ambari.AmbariSamples;
import dev.daybreak.formats.prometheus.RemoteWrite;
import dev.daybreak.messages.ApiPhrase;
import dev.daybreak.messages.CommonPhrase;
import dev.daybreak.messages.Text;
import dev.daybreak.metrics.Metrics;
import dev.daybreak.web.auth.Tokens;
import dev.daybreak.web.http.RefusedRequest;
import dev.daybreak.web.http.RequestBodies;
import dev.daybreak.web.routing.Routes;
import io.javalin.http.Context;
import io.javalin.http.Handler;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Semaphore;

/**
 * Receives samples. A 2xx reply means that they are committed. When too many arrive at once, the
 * reply is 503.
 */
public final class SampleRoutes {
  public static final String AMBARI = "/ws/v1/timeline/metrics";

  /**
   * Far fewer than the port's threads, so that a flood of samples cannot block the report of a
   * failed run.
   */
  private static final int MOST_AT_ONCE = 48;

  private static final int BYTES_A_PLACE = 1 << 20;

  record SinkErrorJson(int errorcode, String message) {}

  record SinkReplyJson(List<SinkErrorJson> errors) {}

  private final Metrics metrics;
  private final RequestBodies bodies = new RequestBodies();
  private final Semaphore places = new Semaphore(MOST_AT_ONCE);
  private final Counter turnedAway;

  public SampleRoutes(Metrics metrics, MeterRegistry meters) {
    this.metrics = metrics;
    turnedAway =
        Counter.builder("daybreak.sample.overloads")
            .description("Requests that were told to send their samples again.")
            .register(meters);
  }

  public void addTo(Routes routes) {
    forSinks().forEach((path, handler) -> routes.add("POST", path, Tokens.Right.WRITE, handler));
    routes.add(
        "POST",
        "/api/v1/write",
        Tokens.Right.WRITE,
        request -> holding(1, () -> remoteWrite(request)));
  }

  public Map<String, Handler> forSinks() {
    return Map.of(
        AMBARI,
        request ->
            holding(
                1,
                () -> bodies.read(request, body -> answerSink(request, AmbariSamples.raw(body)))),
        AMBARI + "/aggregated",
        request ->
            holding(
                1,
                () ->
                    bodies.read(
                        request, body -> answerSink(request, AmbariSamples.aggregated(body)))));
  }

  /**
   * Runs the work if enough permits are free, and otherwise refuses with 503. Prometheus retries a
   * 503, but by default drops the samples after a 429.
   */
  private void holding(int some, Runnable work) {
    if (!places.tryAcquire(some)) {
      turnedAway.increment();
      throw new RefusedRequest(503, ApiPhrase.TOO_MANY_SAMPLES_WAITING.text());
    }
    try {
      work.run();
    } finally {
      places.release(some);
    }
  }

  /**
   * Replies 200 even if samples were refused. A sink resends after any other status, and the same
   * samples would be refused again.
   */
  private void answerSink(Context request, Samples samples) {
    Routes.reply(
        request,
        new SinkReplyJson(
            metrics.write(samples).problems().stream()
                .map(problem -> new SinkErrorJson(1, problem.english()))
                .toList()));
  }

  private void remoteWrite(Context request) {
    if (requireNonNullElse(request.contentType(), "").contains("io.prometheus.write.v2")) {
      throw new RefusedRequest(415, ApiPhrase.UNKNOWN_REMOTE_WRITE_VERSION.text());
    }
    bodies.read(
        request,
        "snappy",
        body -> {
          byte[] bytes = body.readAllBytes();
          long size = RemoteWrite.size(bytes);
          RequestBodies.checkSize(size);
          holding(
              (int) (size / BYTES_A_PLACE),
              () -> {
                List<Text> problems = metrics.write(RemoteWrite.read(bytes)).problems();
                if (!problems.isEmpty()) {
                  throw new BadInputException(
                      ApiPhrase.OTHERS_STORED.text(
                          Text.join(CommonPhrase.BETWEEN_STATEMENTS.text(), problems)));
                }
                request.status(204);
              });
        });
  }
}
