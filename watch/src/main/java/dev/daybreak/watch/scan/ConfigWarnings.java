package dev.daybreak.watch.scan;

import static java.util.Objects.requireNonNull;

import dev.daybreak.core.deadline.Agenda;
import dev.daybreak.core.graph.Graph;
import dev.daybreak.core.run.Attempt;
import dev.daybreak.core.schedule.TaskSchedules;
import dev.daybreak.core.settings.Deadline;
import dev.daybreak.core.text.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the configuration or a sender has probably got wrong. */
final class ConfigWarnings {
  private ConfigWarnings() {}

  /** Schedules that never fire, and those that the newest runs did not keep. */
  static List<Text> ofSchedules(Agenda agenda) {
    List<Text> warnings = new ArrayList<>();
    for (Deadline deadline : agenda.model().settings().deadlines()) {
      Text why = agenda.neverFires(deadline);
      if (!why.isEmpty()) {
        warnings.add(
            Text.of(
                "{0} is not being watched, because {1}. Correct the schedule, or remove the deadline.",
                "{0} 没有被监控，因为{1}。请修正调度或删除该报表。", deadline.name(), why));
      }
    }
    TaskSchedules schedules = agenda.model().schedules();
    Graph graph = schedules.graph();
    for (int task :
        schedules.contradicted(graph.ancestry(agenda.model().settings().promisedTasks()))) {
      warnings.add(
          Text.of(
              "The schedule of {0} is {1}, but its last runs did not start then. Daybreak goes by the schedule; correct it if it is wrong.",
              "{0} 的调度是 {1}，但最近几次运行并非在该时间启动。Daybreak 以调度为准；如有误请修正。",
              graph.name(task),
              requireNonNull(schedules.of(task).stated()).text()));
    }
    return warnings;
  }

  /** The {@code ahead} is a row dated in the future, if there is one. */
  static Stream<Text> of(Orders orders, Graph graph, @Nullable Attempt ahead) {
    Stream<Text> unknown =
        orders.settings().deadlines().stream()
            .flatMap(
                deadline ->
                    deadline.tasks().stream()
                        .filter(task -> graph.id(task) < 0)
                        .map(
                            task -> {
                              String namesakes =
                                  graph.names().stream()
                                      .filter(name -> name.endsWith(":" + task))
                                      .collect(Collectors.joining(", "));
                              return Text.of(
                                      "{0} names {1}, which no source has shown.",
                                      "{0} 指定的任务 {1} 没有任何数据源报告过。", deadline.name(), task)
                                  .plus(
                                      namesakes.isEmpty()
                                          ? Text.EMPTY
                                          : Text.of(
                                              " Jobs of that name are now {0}.",
                                              "同名作业现在叫 {0}。", namesakes));
                            }));
    Stream<Text> steps =
        orders.routine().steps().values().stream()
            .flatMap(List::stream)
            .filter(
                step ->
                    graph.id(step.task()) < 0
                        && !orders.settings().promisedTasks().contains(step.task()))
            .map(
                step ->
                    Text.of(
                        "The step {0} names {1}, which no source has shown.",
                        "步骤 {0} 指定的任务 {1} 没有任何数据源报告过。", step.name(), step.task()));
    Stream<Text> owners =
        orders.audience().roster().routes().stream()
            .flatMap(route -> route.owners().stream())
            .distinct()
            .sorted()
            .filter(
                owner ->
                    IntStream.range(0, graph.size())
                        .noneMatch(task -> graph.task(task).owner().contains(owner)))
            .map(
                owner ->
                    Text.of(
                        "A route names the owner {0}, which no task has.",
                        "路由指定的负责人 {0} 不属于任何任务。", owner));
    Stream<Text> future =
        Stream.ofNullable(ahead)
            .map(
                row ->
                    Text.of(
                        "{0} was reported with a time in the future, and such rows count only when it comes. Check the sender's time zone.",
                        "{0} 上报的时间在未来，这类记录到时才会生效。请检查发送方的时区。", row.task()));
    return Stream.of(unknown, steps, owners, future).flatMap(Function.identity());
  }
}
