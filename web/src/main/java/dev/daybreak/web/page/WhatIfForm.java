package dev.daybreak.web.page;

import static dev.daybreak.core.time.Times.DAY;

import dev.daybreak.core.deadline.Occurrence;
import dev.daybreak.core.forecast.Estimate;
import dev.daybreak.core.forecast.Forecaster;
import dev.daybreak.core.forecast.PathStep;
import dev.daybreak.core.forecast.Situation;
import dev.daybreak.core.forecast.WhatIf;
import dev.daybreak.core.input.BadInputException;
import dev.daybreak.core.plan.Plan;
import dev.daybreak.core.plan.PlannedOccurrence;
import dev.daybreak.core.plan.RunPhase;
import dev.daybreak.core.run.RunKey;
import dev.daybreak.core.settings.Deadline;
import dev.daybreak.core.settings.Policy;
import dev.daybreak.messages.CliPhrase;
import dev.daybreak.messages.Text;
import dev.daybreak.watch.query.LiveView;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The what-if form, which assumes a duration for one task and shows how each deadline's forecast
 * would change.
 *
 * @param tasks the unfinished tasks of the critical path
 * @param moves null if nothing was asked, or if there is a {@code problem} with what was
 */
public record WhatIfForm(List<String> tasks, @Nullable List<Move> moves, Text problem) {
  private static final int MOST_TASKS = 200;

  public record Move(Occurrence occurrence, Estimate before, Estimate after) {}

  static WhatIfForm of(PageRequest request, LiveView view, Occurrence shown, List<PathStep> path) {
    String task = request.get("task");
    Situation situation = view.situation();
    Plan plan = situation.forecasterOf(shown, Policy.FORECAST, List.of()).plan();
    Set<RunKey> runs = unfinished(plan, task);
    // The chosen task stays in the list when the critical path moves away from it.
    List<String> tasks =
        Stream.concat(
                path.stream()
                    .filter(step -> step.phase() != RunPhase.FINISHED)
                    .map(step -> step.run().task())
                    .limit(MOST_TASKS),
                runs.stream().map(RunKey::task))
            .distinct()
            .toList();
    if (tasks.isEmpty() || request.get("takes").isEmpty()) {
      return new WhatIfForm(tasks, null, Text.EMPTY);
    }
    if (runs.isEmpty()) {
      return new WhatIfForm(tasks, null, CliPhrase.WHAT_IF_CHANGES_NOTHING.text(task));
    }
    try {
      return new WhatIfForm(
          tasks, moves(view, shown, runs, WhatIf.parse(task, request.get("takes"))), Text.EMPTY);
    } catch (BadInputException e) {
      return new WhatIfForm(tasks, null, e.text());
    }
  }

  private static Set<RunKey> unfinished(Plan plan, String task) {
    return plan.nodes().stream()
        .filter(node -> !node.finished() && plan.name(node).equals(task))
        .map(plan::key)
        .collect(Collectors.toSet());
  }

  /** The shown occurrence, and for each other deadline the nearest that waits for the same run. */
  private static List<Move> moves(
      LiveView view, Occurrence shown, Set<RunKey> runs, WhatIf whatIf) {
    Situation situation = view.situation();
    List<Move> moves = new ArrayList<>();
    for (Deadline deadline : situation.settings().deadlines()) {
      if (view.graph().ancestry(deadline.tasks()).get(view.graph().id(whatIf.task()))) {
        Stream<Occurrence> near =
            deadline.name().equals(shown.deadline().name())
                ? Stream.of(shown)
                : situation
                    .fit()
                    .occurrenceFinder()
                    .between(deadline, shown.due() - DAY, shown.due() + DAY)
                    .stream()
                    .sorted(Comparator.comparingLong(one -> Math.abs(one.due() - shown.due())))
                    .limit(3);
        near.flatMap(one -> move(situation, one, runs, whatIf).stream())
            .findFirst()
            .ifPresent(moves::add);
      }
    }
    return moves;
  }

  private static Optional<Move> move(
      Situation situation, Occurrence occurrence, Set<RunKey> runs, WhatIf whatIf) {
    Forecaster supposing = situation.forecasterOf(occurrence, Policy.FORECAST, List.of(whatIf));
    PlannedOccurrence planned = supposing.plan().occurrences().get(0);
    if (!planned.open()
        || Collections.disjoint(runs, unfinished(supposing.plan(), whatIf.task()))) {
      return Optional.empty();
    }
    Forecaster plain = situation.forecasterOf(occurrence, Policy.FORECAST, List.of());
    Estimate before = plain.estimate(plain.plan().occurrences().get(0));
    Estimate after = supposing.estimate(planned);
    return before == null || after == null
        ? Optional.empty()
        : Optional.of(new Move(occurrence, before, after));
  }
}
