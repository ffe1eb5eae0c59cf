package dev.daybreak.app.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.daybreak.formats.json.Json;
import dev.daybreak.http.HttpTransport;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.List;

/** Calls a server's API. */
record Client(String url, String token) {
  private static final HttpClient HTTP =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  HttpResponse<String> send(String method, String path, byte[] body, String... headers)
      throws IOException, InterruptedException {
    HttpRequest.Builder request =
        HttpRequest.newBuilder(URI.create(url + path))
            .method(method, HttpRequest.BodyPublishers.ofByteArray(body))
            .header("Authorization", "Bearer " + token);
    return HTTP.send(
        (headers.length == 0 ? request : request.headers(headers)).build(),
        HttpResponse.BodyHandlers.ofString());
  }

  HttpResponse<String> post(String path, Object body) throws IOException, InterruptedException {
    return send(
        "POST",
        "/api/v1/" + path,
        (body instanceof String text ? text : Json.text(body)).getBytes(UTF_8));
  }

  void commit(String path, Object body) throws IOException, InterruptedException {
    HttpResponse<String> reply = post(path, body);
    assertThat(reply.statusCode()).as(reply.body()).isEqualTo(200);
  }

  JsonNode get(String path) throws IOException, InterruptedException {
    HttpResponse<String> reply = send("GET", "/api/v1/" + path, new byte[0]);
    assertThat(reply.statusCode()).as(reply.body()).isEqualTo(200);
    return Json.MAPPER.readTree(reply.body());
  }

  List<String> edges() throws IOException, InterruptedException {
    return Json.items(get("edges"))
        .map(
            edge ->
                (edge.path("upstream").asText()
                        + " > "
                        + edge.path("downstream").asText()
                        + " "
                        + edge.path("offset").asText())
                    .strip())
        .toList();
  }

  List<String> states(String task) throws IOException, InterruptedException {
    return Json.items(get("runs?task=" + HttpTransport.encode(task)))
        .map(row -> row.path("state").asText())
        .toList();
  }
}
