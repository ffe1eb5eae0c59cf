package dev.daybreak.sources.dolphinscheduler;

import static dev.daybreak.core.time.Times.NONE;
import static java.util.Objects.requireNonNull;

import dev.daybreak.core.run.Attempt;
import dev.daybreak.core.run.AttemptState;
import dev.daybreak.core.run.Trigger;
import dev.daybreak.sources.common.RunOrigin;
import dev.daybreak.sources.common.UpdateBuilder;
import java.util.List;

/**
 * Adds rows for skipped tasks. DolphinScheduler stores none for them, so they would look like tasks
 * that never start.
 */
record SkippedTasks(Workflow workflow, RunOrigin origin, UpdateBuilder draft) {
  void add(boolean workflowSucceeded) {
    boolean more = origin.trigger() != Trigger.BACKFILL;
    while (more) {
      List<Long> passed =
          workflow.nodes().keySet().stream()
              .filter(
                  node ->
                      rows(node).isEmpty()
                          && ((workflowSucceeded && origin.trigger() == Trigger.SCHEDULED)
                              || passedOver(node)))
              .toList();
      passed.forEach(
          node ->
              draft.add(
                  new Attempt(
                      origin.prefix() + workflow.nameOf(node),
                      origin.cycle(),
                      1,
                      "",
                      AttemptState.SKIPPED,
                      origin.trigger(),
                      NONE,
                      NONE,
                      NONE,
                      NONE,
                      origin.fired())));
      more = !passed.isEmpty();
    }
  }

  private List<Attempt> rows(long node) {
    return draft.run(origin.prefix() + workflow.nameOf(node), origin.cycle());
  }

  private boolean passedOver(long node) {
    return disabled(node)
        || (!workflow.before(node).isEmpty()
            && workflow.before(node).stream()
                .allMatch(
                    other ->
                        choseAnother(other)
                            || (!disabled(other)
                                && rows(other).stream()
                                    .anyMatch(row -> row.state() == AttemptState.SKIPPED))));
  }

  private boolean disabled(long node) {
    return requireNonNull(workflow.nodes().get(node)).path("flag").asText().equals("NO");
  }

  private boolean choseAnother(long node) {
    return workflow.typeOf(node).matches("SWITCH|CONDITIONS")
        && workflow.nodes().keySet().stream()
            .anyMatch(
                next ->
                    workflow.before(next).contains(node)
                        && rows(next).stream()
                            .anyMatch(row -> row.state() != AttemptState.SKIPPED));
  }
}
