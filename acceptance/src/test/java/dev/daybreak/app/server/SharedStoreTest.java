package dev.daybreak.app.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.daybreak.testing.Postgres;
import dev.daybreak.watch.port.store.StoreException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.BiFunction;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Two servers on one PostgreSQL, under a moved clock. */
@Timeout(180)
class SharedStoreTest extends OnCall {
  private Server follower;
  private Client other;

  private void startBoth() throws Exception {
    String url = Postgres.get().database();
    start(text -> text + "database: " + url + "\n");
    follower = new Server(bench.config, folder.resolve("second"), 0, bench, bench.environment);
    other = new Client(follower.url(), Bench.TOKEN);
  }

  @AfterEach
  void stopFollower() {
    Optional.ofNullable(follower).ifPresent(Server::close);
  }

  @Test
  void aFollowerShowsWhatTheLeaderDoesTakesCommandsAndGoesOnFromIt() throws Exception {
    startBoth();
    vendors.set("load", 1, "failed", "01:00", "01:01");
    bench.now = Bench.at("02:41");
    bench.server.step();
    other.commit("edges", List.of(Map.of("upstream", "outside", "downstream", "etl.publish")));
    assertThat(other.get("deadlines")).isEqualTo(bench.api.get("deadlines"));
    assertThat(bench.api.edges()).contains("outside > etl.publish");
    assertThat(other.post("commands", Map.of("text", "ack")).body()).contains("has acknowledged");
    bench.runTo("02:50");
    assertThat(rung()).hasSize(1);

    bench.now = Bench.at("02:55");
    assertThat(other.get("deadlines").toString()).contains("no server is reading the source prod");
    bench.stop();
    follower.step();
    follower.step();
    assertThat(other.get("health").path("leader").asBoolean()).isTrue();
    assertThat(other.get("incidents").findValuesAsText("acknowledged_by")).contains("token admin");
    assertThat(hook.events("page")).hasSize(1);
  }

  @Test
  void lineageThatIsSpreadOverTheServersMakesOneGraph() throws Exception {
    startBoth();
    BiFunction<String, String, String> event =
        (job, rest) ->
            "{\"eventTime\":\"2026-02-18T00:10:00Z\",\"job\":{\"namespace\":\"n\",\"name\":\"%s\"},\"run\":{\"runId\":\"%s\"},%s}"
                .formatted(job, UUID.nameUUIDFromBytes(job.getBytes(UTF_8)), rest);
    other.commit(
        "lineage",
        event.apply(
            "read", "\"eventType\":\"START\",\"inputs\":[{\"namespace\":\"n\",\"name\":\"t\"}]"));
    bench.api.commit(
        "lineage",
        event.apply(
            "write", "\"eventType\":\"START\",\"outputs\":[{\"namespace\":\"n\",\"name\":\"t\"}]"));
    other.commit("lineage", event.apply("write", "\"eventType\":\"COMPLETE\""));
    assertThat(bench.api.states("write")).containsExactly("success");
    assertThat(other.edges()).contains("write > read").isEqualTo(bench.api.edges());
  }

  @Test
  void aLeaderThatLosesTheDatabaseStepsDownTellsPeopleOnceAndThenFollows() throws Exception {
    startBoth();
    hook.posts.clear();
    Postgres.get().stop();
    try {
      // The lease runs out by a clock that cannot be moved.
      while (bench.server.watch().loop.isLeading()) {
        assertThatThrownBy(bench.server::step).isInstanceOf(StoreException.class);
      }
      for (int seconds : new int[] {59, 1, 120}) {
        assertThat(rung()).hasSize(seconds == 120 ? 1 : 0);
        bench.pass(seconds);
        assertThatThrownBy(bench.server::step).isInstanceOf(StoreException.class);
      }
      assertThat(bench.api.send("GET", "/", new byte[0], "Accept", "text/html").body())
          .contains("That did not work", "the database cannot be reached");
    } finally {
      Postgres.get().start();
    }
    assertThat(hook.events("page"))
        .singleElement()
        .asString()
        .contains("the database cannot be reached");
    assertThat(rung()).containsExactly(PRIMARY_PHONE);
    for (Client server : List.of(other, bench.api)) {
      while (server.send("GET", "/api/v1/events", new byte[0]).statusCode() != 200) {
        Thread.onSpinWait();
      }
    }
    while (!follower.watch().loop.isLeading()) {
      follower.step();
    }
    bench.server.step();
    assertThat(hook.events("resolved").toString()).contains("deciding again");
    assertThat(bench.api.get("health").path("leader").asBoolean()).isFalse();
    assertThat(bench.api.send("GET", "/healthz", new byte[0]).statusCode()).isEqualTo(200);
  }
}
