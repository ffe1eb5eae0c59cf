package dev.daybreak.app.server;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpServer;
import dev.daybreak.formats.json.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/** A webhook's receiver on loopback. */
final class Hook implements AutoCloseable {
  final List<JsonNode> posts = new CopyOnWriteArrayList<>();
  final AtomicInteger pings = new AtomicInteger();
  volatile int status = 200;
  private final HttpServer server;
  // A server that is frozen half way through a request must not keep another's from being read.
  private final ExecutorService readers = Executors.newCachedThreadPool();

  Hook() {
    try {
      server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    server.createContext(
        "/",
        exchange -> {
          if (exchange.getRequestMethod().equals("GET")) {
            pings.incrementAndGet();
          } else if (status == 200) {
            posts.add(Json.MAPPER.readTree(exchange.getRequestBody()));
          }
          exchange.sendResponseHeaders(status, -1);
          exchange.close();
          synchronized (this) {
            notifyAll();
          }
        });
    server.setExecutor(readers);
    server.start();
  }

  String url() {
    return "http://127.0.0.1:" + server.getAddress().getPort() + "/hook";
  }

  String yaml() {
    return "channels: [{name: ops, type: webhook, url: \"" + url() + "\"}]\n";
  }

  /** The events of a type, whether they came singly or in a digest, each once. */
  List<JsonNode> events(String type) {
    return posts.stream()
        .flatMap(post -> post.has("events") ? Json.items(post.path("events")) : Stream.of(post))
        .filter(event -> event.path("type").asText().equals(type))
        .distinct()
        .toList();
  }

  synchronized void await(Duration patience, BooleanSupplier done) throws InterruptedException {
    for (long end = System.nanoTime() + patience.toNanos();
        !done.getAsBoolean();
        TimeUnit.NANOSECONDS.timedWait(this, end - System.nanoTime())) {
      assertThat(System.nanoTime())
          .as("the time by which the webhook should have had it; it has " + posts.size())
          .isLessThan(end);
    }
  }

  @Override
  public void close() {
    server.stop(0);
    readers.shutdownNow();
  }
}
