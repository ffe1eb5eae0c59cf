package dev.daybreak.web.api;

import static java.util.Objects.requireNonNull;

import dev.daybreak.messages.Names;
import dev.daybreak.metrics.WriteResult;
import dev.daybreak.watch.port.channel.Delivery;
import dev.daybreak.web.backend.Backend;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MultiGauge;
import io.micrometer.core.instrument.Tags;
import java.lang.management.ManagementFactory;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/**
 * The server's own figures, for /metrics. Those that have a row for each source, channel or
 * deadline are renewed at each scrape.
 */
final class OwnMetrics {
  private final Backend backend;
  private final Map<String, MultiGauge> labelled = new HashMap<>();

  OwnMetrics(Backend backend) {
    this.backend = backend;
    gauge(
        "last.scan.timestamp.seconds",
        "When the last good scan began.",
        () -> Math.max(0, backend.scanStatus().at()));
    gauge(
        "scan.duration.seconds", "How long it took.", () -> backend.scanStatus().millis() / 1000.0);
    gauge("tasks", "Tasks in the graph.", () -> backend.scanStatus().tasks());
    gauge("open.incidents", "Incidents that are open.", () -> backend.scanStatus().incidents());
    gauge(
        "configuration.ok",
        "0 while the configuration file is refused.",
        () -> backend.configurationError().get().isEmpty() ? 1 : 0);
    gauge(
        "leader",
        "1 on the server that decides and sends.",
        () -> backend.watch().loop.isLeading() ? 1 : 0);
    gauge(
        "live.series",
        "Series with a sample in the last day.",
        () -> backend.metrics().liveSeries());
    gauge(
        "heap.used.bytes",
        "Heap in use.",
        () -> ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed());
    counter(
        "run.events",
        "Run events committed since the start.",
        Tags.empty(),
        () -> backend.context().ingest().rowsTaken());
    for (WriteResult.SampleFate fate : WriteResult.SampleFate.values()) {
      counter(
          "samples",
          "Samples that senders have sent, by what became of them.",
          Tags.of("fate", Names.lower(fate)),
          () -> backend.metrics().total(fate));
    }
  }

  synchronized String scrape() {
    Map<String, List<Delivery>> pending = backend.pendingByChannel();
    Set<String> failing = backend.stores().deliveries().channelErrors().keySet();
    Map<String, Boolean> well = backend.scanStatus().deadlinesWell();
    Map<String, Double> lags =
        backend.metrics().progress().stream()
            .collect(
                Collectors.toMap(
                    level -> Names.lower(level.precision()), level -> level.lag() / 1000.0));
    rows(
        "source.fresh",
        "1 while a source's runs are up to date.",
        "source",
        backend.config().sources(),
        source -> backend.isFresh(source) ? 1 : 0);
    rows(
        "outbox.pending",
        "Messages that have not arrived yet.",
        "channel",
        pending.keySet(),
        channel -> requireNonNull(pending.get(channel)).size());
    rows(
        "outbox.oldest.page.seconds",
        "How long the oldest page has waited.",
        "channel",
        pending.keySet(),
        channel ->
            requireNonNull(pending.get(channel)).stream()
                .filter(Delivery::page)
                .mapToLong(one -> backend.now() - one.posted().event().at())
                .max()
                .orElse(0));
    rows(
        "channel.ok",
        "0 from a failed send until one succeeds.",
        "channel",
        pending.keySet(),
        channel -> failing.contains(channel) ? 0 : 1);
    rows(
        "deadline.ok",
        "1 if a deadline has landed or is on track.",
        "deadline",
        well.keySet(),
        deadline -> well.getOrDefault(deadline, false) ? 1 : 0);
    rows(
        "rollup.lag.seconds",
        "How long ago the oldest window that is not rolled up closed.",
        "level",
        lags.keySet(),
        level -> lags.getOrDefault(level, 0.0));
    backend
        .probe()
        .figures()
        .forEach(
            (name, figures) -> {
              if (figures.containsKey("busyTime")) {
                counter(
                    "stage.busy.seconds",
                    "The time that each of Daybreak's own stages has worked.",
                    Tags.of("stage", name.replaceFirst("stage ", "")),
                    () ->
                        backend
                                .probe()
                                .figures()
                                .getOrDefault(name, Map.of())
                                .getOrDefault("busyTime", 0L)
                            / 1000.0);
              }
            });
    return backend.meters().scrape();
  }

  private void gauge(String name, String help, Supplier<Number> value) {
    Gauge.builder("daybreak." + name, value).description(help).register(backend.meters());
  }

  /**
   * Micrometer keeps only a weak reference to the counted object, so pass {@code this}, which the
   * route keeps alive.
   */
  private void counter(String name, String help, Tags tags, Supplier<Number> value) {
    FunctionCounter.builder("daybreak." + name, this, same -> value.get().doubleValue())
        .description(help)
        .tags(tags)
        .register(backend.meters());
  }

  private void rows(
      String name,
      String help,
      String label,
      Collection<String> keys,
      Function<String, Number> value) {
    labelled
        .computeIfAbsent(
            name,
            same ->
                MultiGauge.builder("daybreak." + name).description(help).register(backend.meters()))
        .register(
            keys.stream()
                .<MultiGauge.Row<?>>map(
                    key -> MultiGauge.Row.of(Tags.of(label, key), value.apply(key)))
                .toList(),
            true);
  }
}
