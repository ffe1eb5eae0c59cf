package dev.daybreak.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import dev.daybreak.formats.yaml.Secrets;
import dev.daybreak.formats.yaml.YamlValue;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpRequest;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HttpTransportTest {
  private static final InetSocketAddress LOOPBACK =
      new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
  @TempDir static Path folder;
  private static SSLContext identity;

  private final List<HttpServer> servers = new ArrayList<>();
  private final List<String> seen = new CopyOnWriteArrayList<>();

  @BeforeAll
  static void makeCertificate() throws Exception {
    Path store = folder.resolve("identity.p12");
    assertThat(
            new ProcessBuilder(
                    Path.of(System.getProperty("java.home"), "bin", "keytool").toString(),
                    "-genkeypair",
                    "-keyalg",
                    "EC",
                    "-alias",
                    "own",
                    "-dname",
                    "CN=test",
                    "-ext",
                    "san=ip:127.0.0.1",
                    "-storepass",
                    "secret",
                    "-keystore",
                    store.toString())
                .start()
                .waitFor())
        .isZero();
    KeyStore keys = KeyStore.getInstance(store.toFile(), "secret".toCharArray());
    Files.writeString(
        folder.resolve("ca.pem"),
        "-----BEGIN CERTIFICATE-----\n"
            + Base64.getMimeEncoder().encodeToString(keys.getCertificate("own").getEncoded())
            + "\n-----END CERTIFICATE-----\n");
    KeyManagerFactory managers = KeyManagerFactory.getInstance("PKIX");
    managers.init(keys, "secret".toCharArray());
    identity = SSLContext.getInstance("TLS");
    identity.init(managers.getKeyManagers(), null, null);
  }

  @AfterEach
  void stop() {
    servers.forEach(server -> server.stop(0));
  }

  /** A path such as /307?URL redirects there. */
  private void answer(HttpExchange exchange) throws IOException {
    String path = exchange.getRequestURI().getPath();
    if (path.matches("/3..")) {
      exchange.getResponseHeaders().add("Location", exchange.getRequestURI().getQuery());
    } else {
      seen.add(
          exchange.getRequestMethod()
              + " "
              + Stream.of("Authorization", "X-Key", "Proxy-Authorization")
                  .filter(exchange.getRequestHeaders()::containsKey)
                  .toList()
              + new String(exchange.getRequestBody().readAllBytes(), UTF_8));
    }
    exchange.sendResponseHeaders(
        path.matches("/3..") ? Integer.parseInt(path.substring(1)) : 200, -1);
    exchange.close();
  }

  private String serve(boolean secure) throws IOException {
    HttpServer server = secure ? HttpsServer.create(LOOPBACK, 0) : HttpServer.create(LOOPBACK, 0);
    if (server instanceof HttpsServer tls) {
      tls.setHttpsConfigurator(new HttpsConfigurator(identity));
    }
    server.createContext("/", this::answer);
    server.start();
    servers.add(server);
    return (secure ? "https" : "http") + "://127.0.0.1:" + server.getAddress().getPort();
  }

  private static int send(String keys, String method, String url) throws Exception {
    ConnectionOptions options =
        ConnectionOptions.read(
            YamlValue.read(
                Files.writeString(
                    folder.resolve("entry.yaml"), "{headers: {X-Key: k}, " + keys + "}")),
            new Secrets(Map.of()));
    return HttpTransport.of(options)
        .send(
            HttpRequest.newBuilder(URI.create(url))
                .header("Authorization", "Bearer t")
                .method(
                    method, HttpRequest.BodyPublishers.ofString(method.equals("GET") ? "" : "body"))
                .build(),
            Duration.ofSeconds(20),
            100)
        .status();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "GET | 302 | true | GET [Authorization, X-Key]",
        "GET | 302 | false | GET []",
        "POST | 307 | true | POST [Authorization, X-Key]body",
        "POST | 307 | false | ''",
        "POST | 302 | true | ''"
      })
  void aRedirectTakesNoSecretToAnotherServerAndLosesNoMessage(
      String method, int status, boolean sameServer, String arrives) throws Exception {
    String url = serve(false) + "/" + status + "?" + (sameServer ? "" : serve(false)) + "/there";
    assertThat(send("", method, url)).isEqualTo(arrives.isEmpty() ? status : 200);
    assertThat(String.join("", seen)).isEqualTo(arrives);
  }

  @Test
  void anUnknownAuthorityIsExplainedAndACaFileTrustsIt() throws Exception {
    String url = serve(true);
    assertThatThrownBy(() -> send("", "GET", url)).hasMessageContaining("name the file as ca_file");
    assertThat(send("ca_file: ca.pem", "GET", url)).isEqualTo(200);
    assertThatThrownBy(() -> send("ca_file: ca.pem", "GET", url.replace("127.0.0.1", "localhost")))
        .hasMessageContaining("for another host name");
    assertThat(send("ca_file: ca.pem", "GET", url + "/302?" + serve(false)))
        .as("never from https to http")
        .isEqualTo(302);
    assertThatThrownBy(() -> send("ca_file: entry.yaml", "GET", url))
        .hasMessageContaining("holds no certificate");
  }

  @Test
  void aProxyGetsItsPasswordAndTheServerDoesNot() throws Exception {
    String url = serve(true);
    try (ServerSocket proxy = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      CompletableFuture<String> asked = new CompletableFuture<>();
      new Thread(() -> tunnel(proxy, URI.create(url).getPort(), asked)).start();
      assertThat(
              send(
                  "ca_file: ca.pem, proxy: \"http://user:p@ss@127.0.0.1:"
                      + proxy.getLocalPort()
                      + "\"",
                  "GET",
                  url))
          .isEqualTo(200);
      assertThat(asked.get())
          .startsWith("CONNECT 127.0.0.1:")
          .contains("Basic dXNlcjpwQHNz")
          .doesNotContain("Bearer");
      assertThat(seen).containsExactly("GET [Authorization, X-Key]");
    }
  }

  private static void tunnel(ServerSocket proxy, int port, CompletableFuture<String> asked) {
    try (Socket client = proxy.accept();
        Socket server = new Socket(InetAddress.getLoopbackAddress(), port)) {
      StringBuilder head = new StringBuilder();
      while (head.indexOf("\r\n\r\n") < 0) {
        head.append((char) client.getInputStream().read());
      }
      asked.complete(head.toString());
      client.getOutputStream().write("HTTP/1.1 200 OK\r\n\r\n".getBytes(UTF_8));
      Thread up = new Thread(() -> copy(client, server));
      up.setDaemon(true);
      up.start();
      copy(server, client);
    } catch (IOException e) {
      asked.completeExceptionally(e);
    }
  }

  private static void copy(Socket from, Socket to) {
    try {
      from.getInputStream().transferTo(to.getOutputStream());
    } catch (IOException e) {
      // The other direction has closed the sockets.
    }
  }
}
