package dev.daybreak.core.graph;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class TaskGroupsTest {
  private final Graph.Builder graph = new Graph.Builder();

  private void task(String name, TriggerRule rule, String groups, String... upstream) {
    graph.add(
        new Task(name, "", null, null, null, "", false, rule)
            .withGroups(groups.isEmpty() ? List.of() : List.of(groups.split(" ", -1))));
    Stream.of(upstream).forEach(other -> graph.add(Edge.of(other, name)));
  }

  @Test
  void aDagPromisesItsLastTasksButNotThoseThatHandleAFailureOrWereRemoved() {
    task("etl.load", TriggerRule.ALL_SUCCESS, "dag:etl asset:orders");
    task("etl.publish", TriggerRule.ALL_SUCCESS, "dag:etl", "etl.load");
    task("etl.archive", TriggerRule.ALL_SUCCESS, "dag:etl", "etl.load");
    task("etl.alert", TriggerRule.ONE_FAILED, "dag:etl", "etl.publish");
    task("etl.ticket", TriggerRule.ALL_SUCCESS, "dag:etl", "etl.alert");
    task("etl.removed", TriggerRule.ALL_SUCCESS, "");
    TaskGroups groups = new TaskGroups(graph.build());
    assertThat(groups.promisedBy("etl"))
        .isEqualTo(groups.promisedBy("dag:etl"))
        .containsExactly("etl.archive", "etl.publish");
    assertThat(groups.promisedBy("orders")).containsExactly("etl.load");
  }

  @Test
  void aNameThatCouldMeanTwoGroupsMeansNeither() {
    task("orders.load", TriggerRule.ALL_SUCCESS, "dag:orders asset:orders");
    assertThat(new TaskGroups(graph.build()).promisedBy("orders")).containsExactly("orders");
  }

  @Test
  void withNoGroupsStatedADagIsTheTasksThatAreNamedForIt() {
    graph.add(Edge.of("etl.load", "etl.publish"));
    graph.add(Edge.of("etl.publish", "etl2.mail"));
    assertThat(new TaskGroups(graph.build()).promisedBy("etl")).containsExactly("etl.publish");
  }
}
