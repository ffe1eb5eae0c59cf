package dev.daybreak.watch.scan;

import static java.util.Objects.requireNonNull;

import dev.daybreak.core.deadline.OccurrenceFinder;
import dev.daybreak.core.graph.Graph;
import dev.daybreak.core.graph.TaskGroups;
import dev.daybreak.core.model.Model;
import dev.daybreak.core.run.Attempt;
import dev.daybreak.core.settings.Deadline;
import dev.daybreak.messages.CommonPhrase;
import dev.daybreak.messages.Text;
import dev.daybreak.messages.WarningPhrase;
import dev.daybreak.watch.check.ContradictedSchedules;
import dev.daybreak.watch.check.PromiseNotes;
import dev.daybreak.watch.config.RuntimeConfig;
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

  /**
   * Warns about schedules that never fire, and about promises and schedules that the runs keep
   * missing.
   */
  static List<Text> ofSchedules(OccurrenceFinder finder, long now) {
    List<Text> warnings = new ArrayList<>();
    for (Deadline deadline : finder.settings().deadlines()) {
      Text why = finder.neverFires(deadline);
      if (!why.isEmpty()) {
        warnings.add(WarningPhrase.NOT_WATCHED.text(deadline.name(), why));
      }
      new PromiseNotes(finder, deadline, now)
          .linesToWrite()
          .forEach(line -> warnings.add(CommonPhrase.LABEL_AND_VALUE.text(deadline.name(), line)));
    }
    Graph graph = finder.schedules().graph();
    for (int task : ContradictedSchedules.in(finder)) {
      warnings.add(
          WarningPhrase.SCHEDULE_CONTRADICTED.text(
              graph.name(task), requireNonNull(finder.schedules().of(task).stated()).text()));
    }
    return warnings;
  }

  /** The {@code ahead} is a row dated in the future, if there is one. */
  static Stream<Text> of(RuntimeConfig config, Model model, @Nullable Attempt ahead) {
    Graph graph = model.graph();
    Stream<Text> unknown =
        model.settings().deadlines().stream()
            .flatMap(
                deadline ->
                    deadline.tasks().stream()
                        .filter(task -> graph.id(task) < 0)
                        .map(
                            task -> {
                              List<String> groups = new TaskGroups(graph).matching(task);
                              if (groups.size() > 1) {
                                return CommonPhrase.LABEL_AND_SENTENCE.text(
                                    deadline.name(),
                                    WarningPhrase.AMBIGUOUS_GROUP.text(
                                        task, String.join(", ", groups)));
                              }
                              String namesakes =
                                  graph.names().stream()
                                      .filter(name -> name.endsWith(":" + task))
                                      .collect(Collectors.joining(", "));
                              return WarningPhrase.UNKNOWN_TASK
                                  .text(deadline.name(), task)
                                  .plus(
                                      namesakes.isEmpty()
                                          ? Text.EMPTY
                                          : WarningPhrase.JOBS_RENAMED.text(namesakes));
                            }));
    Stream<Text> steps =
        config.routine().steps().values().stream()
            .flatMap(List::stream)
            .filter(
                step ->
                    graph.id(step.task()) < 0
                        && !config.settings().promisedTasks().contains(step.task()))
            .map(step -> WarningPhrase.STEP_HAS_UNKNOWN_TASK.text(step.name(), step.task()));
    Stream<Text> owners =
        config.recipients().roster().routes().stream()
            .flatMap(route -> route.owners().stream())
            .distinct()
            .sorted()
            .filter(
                owner ->
                    IntStream.range(0, graph.size())
                        .noneMatch(task -> graph.task(task).owner().contains(owner)))
            .map(owner -> WarningPhrase.ROUTE_HAS_UNKNOWN_OWNER.text(owner));
    Stream<Text> future =
        Stream.ofNullable(ahead).map(row -> WarningPhrase.FUTURE_ROW.text(row.task()));
    return Stream.of(
            unknown,
            steps,
            owners,
            future,
            config.recipients().unreachableOnRotas(model.fittedAt()).stream())
        .flatMap(Function.identity());
  }
}
