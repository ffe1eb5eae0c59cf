package dev.daybreak.formats.openlineage;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.daybreak.core.graph.Task;
import dev.daybreak.core.run.Attempt;
import dev.daybreak.formats.json.Json;
import dev.daybreak.testing.Remembered;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

class LineageTest {
  private static final String DAG =
      ",\"facets\":{\"jobType\":{\"integration\":\"AIRFLOW\",\"jobType\":\"DAG\"},\"airflow\":{\"tasks\":{\"a\":{\"downstream_task_ids\":[\"b\"]},\"b\":{}}}}";
  private static final String TASK =
      ",\"facets\":{\"jobType\":{\"integration\":\"AIRFLOW\",\"jobType\":\"TASK\"}}";
  private static final String NOMINAL =
      "\"nominalTime\":{\"nominalStartTime\":\"2026-01-04T02:00:00Z\"}";

  private final List<String> events = new ArrayList<>();

  private void event(
      String type,
      String time,
      String job,
      String jobFacets,
      String run,
      String runFacets,
      String reads,
      String writes) {
    String[] name = job.contains("/") ? job.split("/", -1) : new String[] {"prod", job};
    Function<String, String> datasets =
        one -> one.isEmpty() ? "" : "{\"namespace\":\"hive\",\"name\":\"" + one + "\"}";
    events.add(
        "{\"eventType\":\"%s\",\"eventTime\":\"2026-01-05T%s:00Z\",\"job\":{\"namespace\":\"%s\",\"name\":\"%s\"%s},\"run\":{\"runId\":\"%s\",\"facets\":{%s}},\"inputs\":[%s],\"outputs\":[%s]}"
            .formatted(
                type,
                time,
                name[0],
                name[1],
                jobFacets,
                run,
                runFacets,
                datasets.apply(reads),
                datasets.apply(writes)));
  }

  private static String parent(String run, String job) {
    return "\"parent\":{\"run\":{\"runId\":\""
        + run
        + "\"},\"job\":{\"namespace\":\"prod\",\"name\":\""
        + job
        + "\"}}";
  }

  /** Checks the outcome of many orders, with repeats and a restart in the middle. */
  private void inAnyOrder(Consumer<Remembered> check) {
    for (int seed = 0; seed < 40; seed++) {
      List<String> order = new ArrayList<>(events);
      order.addAll(events.subList(0, seed % events.size()));
      Collections.shuffle(order, new Random(seed));
      Remembered known = new Remembered();
      LineageReceiver lineage = new LineageReceiver(known, known::take);
      for (int i = 0; i < order.size(); i++) {
        lineage = i == seed % order.size() ? new LineageReceiver(known, known::take) : lineage;
        lineage.receive(
            LineageEvents.read(Json.read(order.get(i), JsonNode.class)).stream().toList(),
            ZoneOffset.UTC,
            0);
      }
      check.accept(known);
    }
  }

  @Test
  void aSparkRunFoldsIntoItsTaskWhichGetsItsDatasets() {
    event("START", "02:00", "etl", DAG, "d", NOMINAL, "", "");
    event("START", "02:01", "etl.a", TASK, "a1", parent("d", "etl"), "", "");
    event("START", "02:02", "app", "", "s", parent("a1", "etl.a"), "", "");
    event("COMPLETE", "02:05", "app.insert", "", "s1", parent("s", "app"), "", "orders");
    event("COMPLETE", "02:10", "etl.a", TASK, "a1", parent("d", "etl"), "", "");
    event(
        "COMPLETE",
        "02:11",
        "etl",
        "",
        "d",
        "\"airflowState\":{\"tasksState\":{\"a\":\"success\",\"b\":\"skipped\"}}",
        "",
        "");
    event("COMPLETE", "03:00", "report", "", "r", "", "orders", "");
    inAnyOrder(
        known -> {
          assertThat(known.sourceGraph.tasks())
              .extracting(Task::name)
              .containsExactly("etl.a", "etl.b", "report");
          assertThat(known.edges()).containsExactlyInAnyOrder("etl.a > etl.b", "etl.a > report");
          assertThat(known.runs("etl.a")).containsExactly("2026-01-04T02:00 1 success scheduled");
          assertThat(known.runs("etl.b")).containsExactly("2026-01-04T02:00 1 skipped scheduled");
          assertThat(known.runs("etl")).isEmpty();
          assertThat(known.runs("app")).isEmpty();
        });
  }

  @Test
  void eachRetryIsARunOfItsOwnAndACompleteAfterAFailIsNoSuccess() {
    event("START", "02:00", "load", "", "z", NOMINAL, "", "");
    event("FAIL", "02:05", "load", "", "z", "", "", "");
    event("COMPLETE", "02:06", "load", "", "z", "", "", "");
    event("START", "02:10", "load", "", "y", NOMINAL, "", "");
    inAnyOrder(
        known ->
            assertThat(known.runs("load"))
                .containsExactly(
                    "2026-01-04T02:00 1 failed scheduled", "2026-01-04T02:00 2 running scheduled"));
  }

  @Test
  void theFirstJobToArriveKeepsANameThatCollides() {
    event("COMPLETE", "02:00", "eu/load", "", "1", "", "", "eu_orders");
    event("FAIL", "01:00", "us/load", "", "2", "", "", "");
    event("COMPLETE", "03:00", "eu/report", "", "3", "", "eu_orders", "");
    Remembered known = new Remembered();
    for (String event : events) {
      new LineageReceiver(known, known::take)
          .receive(
              LineageEvents.read(Json.read(event, JsonNode.class)).stream().toList(),
              ZoneOffset.UTC,
              0);
    }

    assertThat(known.edges()).containsExactly("load > report");
    assertThat(known.runs("load")).containsExactly("2026-01-05 1 success scheduled");
    assertThat(known.runs("us:load")).containsExactly("2026-01-05 1 failed scheduled");
  }

  @Test
  void aLoopOfDatasetsLeadsToThePreviousRunAndADroppedInputIsDropped() {
    event("COMPLETE", "01:00", "first", "", "1", "", "state", "delta");
    event("COMPLETE", "02:00", "second", "", "2", "", "delta", "state");
    event("COMPLETE", "03:00", "third", "", "3", "", "delta", "");
    event("COMPLETE", "04:00", "third", "", "4", "", "state", "");
    inAnyOrder(
        known ->
            assertThat(known.edges())
                .containsExactlyInAnyOrder(
                    "first > second", "second > first -1s", "second > third"));
  }

  private static String facet(String integration, String type) {
    return ",\"facets\":{\"jobType\":{\"integration\":\""
        + integration
        + "\",\"jobType\":\""
        + type
        + "\"}}";
  }

  @Test
  void aSparkApplicationWhoseActionFailedHasFailedUnlessTheActionWasRepeated() {
    for (String app : List.of("broken", "repeated")) {
      event("START", "02:00", app, facet("SPARK", "APPLICATION"), app, "", "", "");
      event(
          "FAIL",
          "02:05",
          app + ".insert",
          facet("SPARK", "SQL_JOB"),
          app + "1",
          parent(app, app),
          "",
          "");
      event("COMPLETE", "02:10", app, facet("SPARK", "APPLICATION"), app, "", "", "");
    }
    event(
        "COMPLETE",
        "02:08",
        "repeated.insert",
        facet("SPARK", "SQL_JOB"),
        "again",
        parent("repeated", "repeated"),
        "",
        "orders");
    inAnyOrder(
        known -> {
          assertThat(known.runs("broken")).containsExactly("2026-01-05 1 failed scheduled");
          assertThat(known.runs("repeated")).containsExactly("2026-01-05 1 success scheduled");
          assertThat(known.task("repeated").groups()).containsExactly("dataset:orders");
        });
  }

  @Test
  void aCompleteIsASkipIfTheDagSaysSoAndAMarkIfItFollowsAFailure() {
    event("START", "02:00", "etl", DAG, "d", NOMINAL, "", "");
    event("FAIL", "02:05", "etl.a", TASK, "a1", parent("d", "etl"), "", "");
    event("COMPLETE", "09:30", "etl.a", TASK, "a1", parent("d", "etl"), "", "");
    event("COMPLETE", "09:31", "etl.b", TASK, "b1", parent("d", "etl"), "", "");
    event(
        "COMPLETE",
        "09:32",
        "etl",
        "",
        "d",
        "\"airflowState\":{\"tasksState\":{\"a\":\"success\",\"b\":\"skipped\"}}",
        "",
        "");
    inAnyOrder(
        known -> {
          assertThat(known.runs("etl.a")).containsExactly("2026-01-04T02:00 1 success manual");
          assertThat(known.attempts("etl.a", 0, Long.MAX_VALUE))
              .extracting(Attempt::end)
              .containsExactly(Instant.parse("2026-01-05T09:30:00Z").getEpochSecond());
          assertThat(known.runs("etl.b")).containsExactly("2026-01-04T02:00 1 skipped scheduled");
        });
  }

  @Test
  void dbtsNodesAreTasksInsideTheTaskThatRunsThem() {
    event("START", "02:00", "etl", DAG, "d", NOMINAL, "", "");
    event("FAIL", "02:10", "etl.a", TASK, "a1", parent("d", "etl"), "", "");
    event(
        "START",
        "02:01",
        "dbt-run-shop",
        facet("DBT", "JOB"),
        "dbt",
        parent("a1", "etl.a"),
        "",
        "");
    event(
        "COMPLETE",
        "02:03",
        "db.main.shop.orders.build.run",
        facet("DBT", "MODEL"),
        "m1",
        parent("dbt", "dbt-run-shop"),
        "",
        "orders");
    event(
        "COMPLETE",
        "02:04",
        "db.main.shop.orders.build.test",
        facet("DBT", "TEST"),
        "t1",
        parent("dbt", "dbt-run-shop"),
        "orders",
        "");
    event(
        "FAIL",
        "02:09",
        "model.shop.revenue",
        facet("DBT", "MODEL"),
        "m2",
        parent("dbt", "dbt-run-shop"),
        "orders",
        "");
    inAnyOrder(
        known -> {
          assertThat(known.edges())
              .containsExactlyInAnyOrder(
                  "etl.a > etl.b",
                  "etl.a > model.shop.orders",
                  "model.shop.orders > test.shop.orders",
                  "model.shop.orders > model.shop.revenue");
          assertThat(known.task("model.shop.revenue").inside()).isEqualTo("etl.a");
          assertThat(known.runs("model.shop.revenue"))
              .containsExactly("2026-01-04T02:00 1 failed scheduled");
        });
  }
}
