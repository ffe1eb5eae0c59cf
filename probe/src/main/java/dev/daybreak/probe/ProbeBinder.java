package dev.daybreak.probe;

import static java.util.Objects.requireNonNullElse;

import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.binder.MeterBinder;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;

/**
 * Shows a probe's figures in Micrometer, as probe.executor.pending and so on, tagged with their
 * name. Only this class needs Micrometer.
 */
public final class ProbeBinder implements MeterBinder {
  private final Probe probe;

  /** Executors and stages that are added later are shown too. */
  public ProbeBinder(Probe probe) {
    this.probe = probe;
  }

  @Override
  public void bindTo(MeterRegistry registry) {
    Map<Metered, List<Meter>> meters = new HashMap<>();
    probe.export(
        new Probe.Export() {
          @Override
          public void add(Metered metered) {
            meters.put(
                metered,
                metered.figures().keySet().stream()
                    .map(figure -> meter(registry, metered, figure))
                    .collect(Collectors.toList()));
          }

          @Override
          public void remove(Metered metered) {
            requireNonNullElse(meters.remove(metered), List.<Meter>of()).forEach(registry::remove);
          }
        });
  }

  private static Meter meter(MeterRegistry registry, Metered metered, String figure) {
    String name =
        ("probe." + metered.kind + "." + figure)
            .replaceAll("(?=[A-Z])", ".")
            .toLowerCase(Locale.ROOT);
    String unit = Metered.unit(figure).equals("ms") ? "milliseconds" : null;
    ToDoubleFunction<Metered> value = one -> one.figures().getOrDefault(figure, 0L);
    return figure.matches("pending|running|overdue|died|oldest.*|longest.*|creationTime")
        ? Gauge.builder(name, metered, value)
            .tag("name", metered.name)
            .baseUnit(unit)
            .register(registry)
        : FunctionCounter.builder(name, metered, value)
            .tag("name", metered.name)
            .baseUnit(unit)
            .register(registry);
  }
}
