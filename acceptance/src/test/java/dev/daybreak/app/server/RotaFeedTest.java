package dev.daybreak.app.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.daybreak.core.paging.Event;
import dev.daybreak.messages.Text;
import dev.daybreak.watch.people.Person;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import org.junit.jupiter.api.Test;

class RotaFeedTest extends OnBench {
  private volatile String feed = calendar("backup");

  private static String calendar(String name) {
    return "BEGIN:VCALENDAR\nVERSION:2.0\nBEGIN:VEVENT\nUID:1\nDTSTART:20260216T090000Z\nDTEND:20260223T090000Z\nSUMMARY:On call: "
        + name
        + "\nEND:VEVENT\nEND:VCALENDAR\n";
  }

  private List<String> called() {
    return bench
        .server
        .backend()
        .config()
        .recipients()
        .roster()
        .toCall(
            Event.plain(Event.Type.PAGE, bench.now, "", Text.EMPTY),
            bench.now,
            anyone -> true,
            true)
        .stream()
        .map(Person::name)
        .toList();
  }

  @Test
  void aFeedThatCannotBeReadKeepsItsLastRotaAndSaysSo() throws Exception {
    HttpServer server =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext(
        "/",
        exchange -> {
          exchange.sendResponseHeaders(200, 0);
          exchange.getResponseBody().write(feed.getBytes(UTF_8));
          exchange.close();
        });
    server.start();
    try {
      bench
          .start(
              Bench.REPORT
                  + "people: [{name: primary}, {name: backup}]\nrotas: [{name: nights, calendar: \"http://127.0.0.1:"
                  + server.getAddress().getPort()
                  + "/hunter2\"}]\n")
          .withHistory();
      assertThat(called()).containsExactly("backup");
      feed = calendar("primary");
      bench.runTo("00:07");
      assertThat(called()).containsExactly("primary");

      feed = "<html>Sign in</html>";
      bench.runTo("00:40");
      assertThat(hook.events("notice"))
          .singleElement()
          .asString()
          .contains("rota nights cannot be read", "keeps the shifts")
          .doesNotContain("hunter2");
      feed = "BEGIN:VCALENDAR\nVERSION:2.0\nEND:VCALENDAR\n";
      bench.restart();
      assertThat(called()).containsExactly("primary");
      bench.server.step();
      assertThat(called()).containsExactly("primary");
      assertThat(bench.api.send("GET", "/health", new byte[0]).body())
          .contains("no current or future shift");
      assertThat(bench.api.get("health").path("warnings").toString())
          .contains("no current or future shift");

      feed = calendar("newcomer");
      bench.runTo("00:47");
      assertThat(called())
          .as("a stranger's shift calls everyone")
          .containsExactly("primary", "backup");
      assertThat(bench.api.send("GET", "/health", new byte[0]).body()).contains("newcomer");
    } finally {
      server.stop(0);
    }
  }
}
