package dev.daybreak.web.backend;

import static dev.daybreak.core.time.Times.HOUR;

import dev.daybreak.core.input.BadInputException;
import dev.daybreak.core.metric.Curve;
import dev.daybreak.core.metric.Precision;
import dev.daybreak.core.metric.Selector;
import dev.daybreak.core.time.TimeOffset;
import dev.daybreak.formats.text.TimeParser;
import dev.daybreak.formats.text.Vocabulary;
import dev.daybreak.messages.ApiPhrase;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * A query as a person types it: the parameters metric, app, instance, host, from, to and precision.
 */
public final class MetricQuery {
  private static final long MOST_POINTS_A_CURVE = 1500;

  public final Precision precision;
  private final Backend backend;
  private final Selector selector;

  // In epoch milliseconds.
  public final long from;
  public final long until;

  public MetricQuery(Backend backend, UnaryOperator<String> parameters) {
    this.backend = backend;
    if (parameters.apply("metric").isEmpty()) {
      throw new BadInputException(ApiPhrase.METRIC_MISSING.text());
    }
    selector =
        new Selector(
            parameters.apply("metric"),
            parameters.apply("app"),
            parameters.apply("instance"),
            Selector.split(parameters.apply("host")));
    until =
        parameters.apply("to").isEmpty()
            ? backend.context().clock().millis() + 1
            : instant(backend, parameters.apply("to"));
    from =
        parameters.apply("from").isEmpty()
            ? until - HOUR * 1000
            : instant(backend, parameters.apply("from"));
    if (from >= until) {
      throw new BadInputException(ApiPhrase.FROM_AFTER_TO.text());
    }
    long length = until - from;
    precision =
        parameters.apply("precision").isEmpty()
            ? backend
                .metrics()
                .finest(
                    from,
                    one ->
                        length / one.millis()
                            <= (one == Precision.SECONDS ? 120 : MOST_POINTS_A_CURVE))
            : Vocabulary.of("precision", Precision.class).parse(parameters.apply("precision"));
  }

  /** Parses a time, or a duration ago such as 2h, into epoch milliseconds. */
  private static long instant(Backend backend, String text) {
    return 1000
        * (text.matches("-?(\\d+[dhms])+")
            ? backend.now() - TimeOffset.parseLength(text.replace("-", ""))
            : new TimeParser(backend.settings().zone(), () -> null)
                .parse(text)
                .instant(backend.settings().clock()));
  }

  public List<Curve> curves() {
    return backend.metrics().read(selector, precision, from, until);
  }
}
