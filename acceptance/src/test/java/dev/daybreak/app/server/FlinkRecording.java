package dev.daybreak.app.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpServer;
import dev.daybreak.formats.json.Json;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;

/**
 * Stands between Daybreak and some Flink clusters, and keeps their replies poll by poll. Or it
 * plays such a recording back.
 */
final class FlinkRecording implements AutoCloseable {
  /** The replies that were not 404, by the cluster's name and the path. */
  record RecordedPoll(long second, Map<String, String> replies) {}

  private final List<RecordedPoll> polls = new CopyOnWriteArrayList<>();
  private final HttpServer server =
      HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);

  /** With no clusters, it answers only from the polls that it is given. */
  FlinkRecording(Map<String, String> clusters) throws IOException {
    server.createContext(
        "/",
        exchange -> {
          String[] parts = exchange.getRequestURI().toString().split("/", 3);
          String reply =
              polls
                  .get(polls.size() - 1)
                  .replies()
                  .computeIfAbsent(
                      exchange.getRequestURI().toString(),
                      same ->
                          clusters.isEmpty()
                              ? null
                              : fetch(clusters.get(parts[1]) + "/" + parts[2]));
          exchange.getResponseHeaders().add("Connection", "close");
          exchange.sendResponseHeaders(reply == null ? 404 : 200, 0);
          exchange.getResponseBody().write((reply == null ? "{}" : reply).getBytes(UTF_8));
          exchange.close();
        });
    server.start();
  }

  private static String fetch(String url) {
    try (InputStream reply = URI.create(url).toURL().openStream()) {
      return new String(reply.readAllBytes(), UTF_8);
    } catch (FileNotFoundException e) {
      return null;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  String url(String cluster) {
    return "http://127.0.0.1:" + server.getAddress().getPort() + "/" + cluster;
  }

  void begin(RecordedPoll poll) {
    polls.add(poll);
  }

  void save(Path file) throws IOException {
    Json.MAPPER.writeValue(new GZIPOutputStream(Files.newOutputStream(file)), polls);
  }

  static List<RecordedPoll> load(Path file) throws IOException {
    return List.of(
        Json.MAPPER.readValue(
            new GZIPInputStream(Files.newInputStream(file)), RecordedPoll[].class));
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
