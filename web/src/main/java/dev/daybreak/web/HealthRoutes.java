package dev.daybreak.web;

import static dev.daybreak.core.time.Times.MINUTE;
import static dev.daybreak.core.time.Times.NONE;
import static java.util.Objects.requireNonNullElse;

import dev.daybreak.core.outbox.Delivery;
import dev.daybreak.core.shape.Shapes;
import dev.daybreak.core.source.Layout;
import dev.daybreak.core.text.Text;
import dev.daybreak.metrics.Receipt;
import dev.daybreak.watch.intake.Poller;
import dev.daybreak.watch.outbox.DeliveryCounts;
import dev.daybreak.watch.scan.Scanner;
import java.lang.management.ManagementFactory;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Daybreak's own health, for people, probes and Prometheus. None of it waits for the scan. */
record HealthRoutes(Backend backend) {
  /** Scans are seconds apart, but the first of a day at the largest size takes a while. */
  private static final long OLDEST_SCAN = 2 * MINUTE;

  void addTo(Routes routes) {
    routes.open(
        "/healthz",
        request ->
            request
                .status(scanning() ? 200 : 503)
                .result(scanning() ? "ok\n" : "the scan is not running\n"));
    routes.read("/api/v1/health", request -> health());
    routes.add(
        "GET",
        "/metrics",
        Tokens.Right.READ,
        request ->
            request.contentType("text/plain; version=0.0.4; charset=utf-8").result(metrics()));
  }

  private boolean scanning() {
    return backend.scanner().health().at() >= backend.now() - OLDEST_SCAN;
  }

  private Optional<Poller> poller(String source) {
    return backend.scanner().orders().pollers().stream()
        .filter(poller -> poller.name().equals(source))
        .findFirst();
  }

  /** A server that follows has no pollers, and goes by its last scan. */
  private boolean fresh(String source) {
    return poller(source)
        .map(poller -> poller.outage(backend.now(), backend.settings().clock()) == null)
        .orElseGet(
            () ->
                backend.scanner().health().outages().stream()
                    .noneMatch(outage -> outage.source().equals(source)));
  }

  private Object health() {
    Shapes shapes = backend.shapes();
    Map<String, @Nullable Object> json = new LinkedHashMap<>();
    json.put("scanned", shapes.time(backend.scanner().health().at()));
    json.put("leader", backend.scanner().leading());
    json.put("configuration_error", backend.configurationError().get());
    json.put("warnings", backend.scanner().health().warnings().stream().map(Text::en).toList());
    json.put(
        "sources",
        backend.scanner().orders().sources().stream()
            .map(
                source -> {
                  Layout layout = backend.intake().layout(source);
                  Poller.Health health =
                      poller(source).map(Poller::health).orElse(new Poller.Health(NONE, ""));
                  return new TreeMap<>(
                      Map.of(
                          "name",
                          source,
                          "fresh",
                          fresh(source),
                          "read",
                          requireNonNullElse(shapes.time(health.lastGood()), ""),
                          "error",
                          health.error(),
                          "tasks",
                          layout.tasks().size(),
                          "notes",
                          layout.notes()));
                })
            .toList());
    Map<String, String> errors = backend.nights().calls().channelErrors();
    json.put(
        "channels",
        backend.pendingByChannel().entrySet().stream()
            .map(
                channel ->
                    new TreeMap<>(
                        Map.of(
                            "name",
                            channel.getKey(),
                            "pending",
                            channel.getValue().size(),
                            "error",
                            errors.getOrDefault(channel.getKey(), ""))))
            .toList());
    return json;
  }

  private void addDeliveries(Exposition out, Set<String> channels) {
    Map<String, String> errors = backend.nights().calls().channelErrors();
    Map<String, DeliveryCounts.Counts> counts = new TreeMap<>();
    channels.forEach(channel -> counts.put(channel, backend.deliveryCounts().of(channel)));
    out.family("daybreak_channel_ok", "0 from a failed send until one succeeds.");
    channels.forEach(channel -> out.value("channel", channel, errors.containsKey(channel) ? 0 : 1));
    out.family("daybreak_messages_sent_total", "Messages that a channel's service has taken.");
    counts.forEach((channel, one) -> out.value("channel", channel, (double) one.sent()));
    out.family(
        "daybreak_messages_failed_total", "Tries that failed, and calls that did not get through.");
    counts.forEach((channel, one) -> out.value("channel", channel, (double) one.failed()));
    out.family(
        "daybreak_messages_dropped_total",
        "Messages that were no longer wanted, or could never arrive.");
    counts.forEach((channel, one) -> out.value("channel", channel, (double) one.dropped()));
    out.histogram("daybreak_delivery_seconds", "From a decision to the delivery of its message.");
    counts.forEach(
        (channel, one) ->
            out.buckets(
                "channel",
                channel,
                DeliveryCounts.BOUNDS,
                one.within(),
                one.sent(),
                one.seconds()));
  }

  private String metrics() {
    Scanner.Health scan = backend.scanner().health();
    Exposition out = new Exposition();
    out.family("daybreak_last_scan_timestamp_seconds", "When the last good scan began.")
        .value((double) Math.max(0, scan.at()));
    out.family("daybreak_scan_duration_seconds", "How long it took.").value(scan.millis() / 1000.0);
    out.family("daybreak_tasks", "Tasks in the graph.").value(scan.tasks());
    out.family("daybreak_open_incidents", "Incidents that are open.").value(scan.incidents());
    out.family("daybreak_run_events_total", "Run events committed since the start.")
        .value((double) backend.intake().rowsTaken());
    out.family("daybreak_configuration_ok", "0 while the configuration file is refused.")
        .value(backend.configurationError().get().isEmpty() ? 1 : 0);
    out.family("daybreak_source_fresh", "1 while a source's news is fresh.");
    backend
        .scanner()
        .orders()
        .sources()
        .forEach(source -> out.value("source", source, fresh(source) ? 1 : 0));
    out.family("daybreak_leader", "1 on the server that decides and sends.")
        .value(backend.scanner().leading() ? 1 : 0);
    Map<String, List<Delivery>> pending = backend.pendingByChannel();
    out.family("daybreak_outbox_pending", "Messages that have not arrived yet.");
    pending.forEach((channel, all) -> out.value("channel", channel, all.size()));
    out.family("daybreak_outbox_oldest_page_seconds", "How long the oldest page has waited.");
    pending.forEach(
        (channel, all) ->
            out.value(
                "channel",
                channel,
                (double)
                    all.stream()
                        .filter(Delivery::page)
                        .mapToLong(one -> backend.now() - one.posted().event().at())
                        .max()
                        .orElse(0)));
    addDeliveries(out, pending.keySet());
    out.family(
        "daybreak_deadline_ok",
        "1 if all of a deadline's current nights have landed or are on track.");
    scan.deadlinesWell().forEach((deadline, well) -> out.value("deadline", deadline, well ? 1 : 0));
    out.family("daybreak_samples_total", "Samples that senders have sent, by what became of them.");
    Arrays.stream(Receipt.Fate.values())
        .forEach(
            fate -> out.value("fate", Shapes.lower(fate), (double) backend.metrics().total(fate)));
    out.family(
            "daybreak_sample_overloads_total",
            "Requests that were told to send their samples again.")
        .value((double) backend.samples().turnedAway());
    out.family("daybreak_live_series", "Series with a sample in the last day.")
        .value(backend.metrics().liveSeries());
    out.family(
        "daybreak_rollup_lag_seconds",
        "How long ago the oldest window that is not rolled up closed.");
    backend
        .metrics()
        .progress()
        .forEach(
            level -> out.value("level", Shapes.lower(level.precision()), level.lag() / 1000.0));
    out.family(
        "daybreak_stage_busy_seconds_total",
        "The time that each of Daybreak's own stages has worked.");
    backend
        .probe()
        .figures()
        .forEach(
            (name, figures) ->
                Optional.ofNullable(figures.get("busyTime"))
                    .ifPresent(
                        millis ->
                            out.value("stage", name.replaceFirst("stage ", ""), millis / 1000.0)));
    out.family("daybreak_heap_used_bytes", "Heap in use.")
        .value((double) ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed());
    return out.toString();
  }
}
