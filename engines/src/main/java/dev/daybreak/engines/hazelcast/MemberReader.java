package dev.daybreak.engines.hazelcast;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.daybreak.core.diagnosis.ExecutorTotals;
import dev.daybreak.messages.DiagnosisPhrase;
import dev.daybreak.watch.port.source.SourceException;
import java.io.IOException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import javax.management.JMException;
import javax.management.MBeanServerConnection;
import javax.management.ObjectName;
import javax.management.remote.JMXConnector;
import javax.management.remote.JMXConnectorFactory;
import javax.management.remote.JMXServiceURL;
import org.jspecify.annotations.Nullable;

/**
 * Reads one member's metrics over JMX. A call that hangs is abandoned, so that the other members
 * are still read.
 */
final class MemberReader implements AutoCloseable {
  private static final long PATIENCE_SECONDS = 10;
  private static final Map<String, String> KINDS =
      Map.of(
          "executor",
          "executor",
          "scheduledExecutor",
          "scheduledExecutor",
          "durableExecutor",
          "durableExecutor",
          "executor.internal",
          "executor",
          "executor.scheduled.internal",
          "scheduledExecutor",
          "executor.durable.internal",
          "durableExecutor");
  private static final String[] FIGURES = {
    "pending",
    "started",
    "completed",
    "cancelled",
    "totalStartLatency",
    "totalExecutionTime",
    "creationTime",
    "queueSize",
    "remainingQueueCapacity",
    "maximumPoolSize"
  };

  final String address;
  private final Map<String, Object> login;
  private volatile @Nullable JMXConnector connector;
  private CompletableFuture<List<ExecutorTotals>> reading =
      CompletableFuture.completedFuture(List.of());

  MemberReader(String address, String username, String password) {
    this.address = address;
    login =
        username.isEmpty()
            ? Map.of()
            : Map.of(JMXConnector.CREDENTIALS, new String[] {username, password});
  }

  private static void inBackground(Runnable work) {
    Thread thread = new Thread(work, "jmx");
    thread.setDaemon(true);
    thread.start();
  }

  CompletableFuture<List<ExecutorTotals>> read(long now) {
    if (reading.isDone()) {
      reading = CompletableFuture.supplyAsync(() -> fetch(now), MemberReader::inBackground);
    }
    return reading.copy().orTimeout(PATIENCE_SECONDS, TimeUnit.SECONDS);
  }

  @SuppressWarnings(
      "BanJNDI") // JMX is reached no other way, and only a configured host and port go into the
  // URL.
  private List<ExecutorTotals> fetch(long now) {
    try {
      JMXConnector open =
          connector != null
              ? connector
              : JMXConnectorFactory.connect(
                  new JMXServiceURL("service:jmx:rmi:///jndi/rmi://" + address + "/jmxrmi"), login);
      connector = open;
      return executors(open.getMBeanServerConnection(), now);
    } catch (SecurityException e) {
      throw new SourceException(DiagnosisPhrase.CREDENTIALS_REFUSED.text());
    } catch (IOException | JMException e) {
      close();
      throw new SourceException(DiagnosisPhrase.JMX_UNREACHABLE.text());
    }
  }

  private List<ExecutorTotals> executors(MBeanServerConnection beans, long now)
      throws IOException, JMException {
    Set<ObjectName> all = beans.queryNames(new ObjectName("com.hazelcast:type=Metrics,*"), null);
    if (all.isEmpty()) {
      throw new SourceException(DiagnosisPhrase.NO_HAZELCAST_METRICS.text());
    }
    Map<List<String>, Map<String, Long>> found = new HashMap<>();
    for (ObjectName bean : all) {
      String kind = KINDS.get(String.valueOf(bean.getKeyProperty("prefix")));
      String tag = requireNonNullElse(bean.getKeyProperty("tag0"), "");
      String name = unquoted(tag).replaceFirst("^name=", "");
      if (kind != null
          && !name.isEmpty()
          && !name.startsWith("hz:")
          && !name.equals("MetricsPublisher")) {
        Map<String, Long> figures =
            found.computeIfAbsent(
                List.of(kind, name, unquoted(String.valueOf(bean.getKeyProperty("instance")))),
                same -> new LinkedHashMap<>());
        beans.getAttributes(bean, FIGURES).asList().stream()
            .filter(one -> one.getValue() instanceof Number)
            .forEach(one -> figures.put(one.getName(), ((Number) one.getValue()).longValue()));
        // A durable task cannot be cancelled, whatever its future says.
        figures
            .keySet()
            .removeIf(figure -> figure.equals("cancelled") && kind.equals("durableExecutor"));
      }
    }
    found.forEach(
        (key, figures) -> {
          // A durable executor takes each task that it refuses off the pending count, although it
          // never added it.
          if (key.get(0).equals("durableExecutor") && figures.containsKey("pending")) {
            long queued = figures.getOrDefault("queueSize", 0L);
            figures.put(
                "refused", Math.max(0, queued - requireNonNull(figures.put("pending", queued))));
          }
        });
    boolean several =
        all.stream().map(bean -> bean.getKeyProperty("instance")).distinct().count() > 1;
    return found.entrySet().stream()
        .map(
            one ->
                new ExecutorTotals(
                    one.getKey().get(0),
                    one.getKey().get(1),
                    several ? address + "/" + one.getKey().get(2) : address,
                    now,
                    one.getValue()))
        .toList();
  }

  private static String unquoted(String value) {
    return value.startsWith("\"") ? ObjectName.unquote(value) : value;
  }

  @Override
  public void close() {
    JMXConnector open = connector;
    connector = null;
    if (open != null) {
      inBackground(
          () -> {
            try {
              open.close();
            } catch (IOException e) {
              // The connection was already closed or broken.
            }
          });
    }
  }
}
