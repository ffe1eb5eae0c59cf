package dev.daybreak.probe;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.net.HttpURLConnection;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Sends figures as samples in Ambari's shape: the job is the app, the executor or stage the
 * instance, and the process the host.
 */
final class Push {
  private static final int PATIENCE_MILLIS = 5000;
  private static final int MOST_THREADS_A_STAGE = 256;

  private final String job;
  private final URI server;
  private final String token;
  private @Nullable String process;

  Push(String job, URI server, String token) {
    this.job = job;
    this.server = server;
    this.token = token;
  }

  /**
   * The process id and host name, since a host may run several processes. The lookup can take
   * seconds, so it is done on the push thread.
   */
  private String process() {
    if (process == null) {
      process = ManagementFactory.getRuntimeMXBean().getName();
    }
    return process;
  }

  void send(List<Metered> all) {
    StringJoiner entries = new StringJoiner(",", "{\"metrics\":[", "]}");
    long now = System.currentTimeMillis();
    for (Metered one : all) {
      BiConsumer<String, Map<String, Long>> add =
          (host, figures) ->
              figures.forEach(
                  (figure, value) ->
                      entries.add(
                          "{\"metricname\":"
                              + quoted("probe." + one.kind + "." + figure)
                              + ",\"appid\":"
                              + quoted(job)
                              + ",\"instanceid\":"
                              + quoted(one.name)
                              + ",\"hostname\":"
                              + quoted(host)
                              + ",\"metrics\":{\""
                              + now
                              + "\":"
                              + value
                              + "}}"));
      if (one instanceof Stage) {
        Stage stage = (Stage) one;
        stage.ledgers().stream()
            .limit(MOST_THREADS_A_STAGE)
            .forEach(ledger -> add.accept(process() + "#" + ledger.index, ledger.figures()));
        stage.inputs.forEach(input -> add.accept("", Map.of("input." + input, 1L)));
      } else {
        add.accept(process(), one.figures());
      }
    }
    post(entries.toString().getBytes(UTF_8));
  }

  private void post(byte[] body) {
    try {
      HttpURLConnection connection =
          (HttpURLConnection)
              URI.create(server.toString().replaceFirst("/+$", "") + "/ws/v1/timeline/metrics")
                  .toURL()
                  .openConnection();
      try {
        connection.setConnectTimeout(PATIENCE_MILLIS);
        connection.setReadTimeout(PATIENCE_MILLIS);
        connection.setInstanceFollowRedirects(false);
        connection.setRequestProperty("Authorization", "Bearer " + token.strip());
        connection.setRequestProperty("Content-Type", "application/json");
        connection.setDoOutput(true);
        try (OutputStream out = connection.getOutputStream()) {
          out.write(body);
        }
        if (connection.getResponseCode() != 200) {
          throw new IOException("Daybreak answered HTTP " + connection.getResponseCode());
        }
      } finally {
        connection.disconnect();
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static String quoted(String text) {
    return "\""
        + text.replace("\\", "\\\\").replace("\"", "\\\"").replaceAll("\\p{Cntrl}", " ")
        + "\"";
  }
}
