package dev.daybreak.core.forecast;

import static dev.daybreak.core.time.Times.NONE;

import dev.daybreak.core.plan.Plan;
import dev.daybreak.core.plan.PlanNode;
import java.util.NavigableSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Gives runs that failed together, or that could have started together and have not, the same luck
 * in each sample. They have one cause and so one repair; drawn separately, the slowest of hundreds
 * of repairs would decide every sample.
 */
final class SharedFractions {
  private final Plan plan;

  /** When each group's first trouble began. */
  private @Nullable NavigableSet<Long> groups;

  SharedFractions(Plan plan) {
    this.plan = plan;
  }

  /** The {@code use} is that of {@link SampleFractions#of}. */
  SampleFractions of(PlanNode node, int use) {
    long since = troubledSince(node);
    Long group = since == NONE ? null : groups().floor(since);
    return SampleFractions.of(group == null ? plan.name(node) : group.toString(), use);
  }

  private long troubledSince(PlanNode node) {
    return switch (node.phase()) {
      case RETRYING, STOPPED -> node.end();
      case RUNNING -> node.failures() > 0 ? node.start() : NONE;
      case WAITING -> node.ready(plan.now()) ? node.free() : NONE;
      case FINISHED -> NONE;
    };
  }

  private NavigableSet<Long> groups() {
    if (groups == null) {
      groups = new TreeSet<>();
      long together = plan.model().settings().paging().together();
      long previous = NONE;
      for (long since :
          plan.nodes().stream()
              .mapToLong(this::troubledSince)
              .filter(time -> time != NONE)
              .sorted()
              .toArray()) {
        if (previous == NONE || since - previous > together) {
          groups.add(since);
        }
        previous = since;
      }
    }
    return groups;
  }
}
