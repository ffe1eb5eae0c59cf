package dev.daybreak.sources.common;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.HttpServer;
import dev.daybreak.core.time.TimeOffset;
import dev.daybreak.formats.json.Json;
import dev.daybreak.http.ConnectionOptions;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.time.ZoneId;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;

/** A scheduler on loopback that answers from a table of paths. */
public final class StandIn implements AutoCloseable {
  /** The path has no query, and is decoded. */
  public record Request(
      String path, String query, com.sun.net.httpserver.Headers headers, String body) {}

  public final List<Request> requests = new CopyOnWriteArrayList<>();
  private final Map<String, Function<Request, Object>> routes =
      Collections.synchronizedMap(new LinkedHashMap<>());
  private final HttpServer server;
  private volatile Function<Request, Integer> guard = request -> 200;

  public StandIn() {
    try {
      server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    server.createContext(
        "/",
        exchange -> {
          Request request =
              new Request(
                  exchange.getRequestURI().getPath(),
                  requireNonNullElse(exchange.getRequestURI().getQuery(), ""),
                  exchange.getRequestHeaders(),
                  new String(exchange.getRequestBody().readAllBytes(), UTF_8));
          requests.add(request);
          Object reply =
              routes.entrySet().stream()
                  .filter(route -> request.path().matches(route.getKey()))
                  .reduce((first, later) -> later)
                  .map(route -> route.getValue().apply(request))
                  .orElse(null);
          byte[] body = String.valueOf(reply).getBytes(UTF_8);
          exchange.getResponseHeaders().add("Connection", "close");
          exchange.sendResponseHeaders(
              reply == null ? 404 : reply instanceof Integer status ? status : guard.apply(request),
              body.length);
          exchange.getResponseBody().write(body);
          exchange.close();
        });
    server.start();
  }

  /** A later route for a path wins. A null reply is a 404, and a number is a status. */
  public StandIn on(String pathPattern, Function<Request, Object> reply) {
    routes.remove(pathPattern);
    routes.put(pathPattern, reply);
    return this;
  }

  /** Gives each reply's status. */
  public void guard(Function<Request, Integer> status) {
    guard = status;
  }

  public SchedulerAccess access(String username, Map<String, TimeOffset> offsets) {
    return new SchedulerAccess(
        URI.create("http://127.0.0.1:" + server.getAddress().getPort()),
        ConnectionOptions.NONE,
        Credentials.of(username, "secret"),
        60_000,
        "",
        List.of(ZoneId.of("Asia/Shanghai"), ZoneId.of("Europe/Berlin")),
        offsets,
        30);
  }

  public static ObjectNode recording(String name) {
    try (InputStream in = StandIn.class.getResourceAsStream("/recordings/" + name + ".json")) {
      return (ObjectNode) Json.MAPPER.readTree(in);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
