package dev.daybreak.formats.json;

import dev.daybreak.core.run.Attempt;
import dev.daybreak.messages.Names;
import org.jspecify.annotations.Nullable;

/** One try at a run, with the columns of runs.csv. */
public record AttemptJson(
    String task,
    String cycle,
    int attempt,
    String state,
    @Nullable String start,
    @Nullable String end,
    String trigger,
    @OmitIfEmpty @Nullable String queued,
    @OmitIfEmpty String part,
    @OmitIfEmpty @Nullable String observed,
    @OmitIfEmpty @Nullable String fired) {
  public static AttemptJson of(Attempt row, JsonTimes times) {
    return new AttemptJson(
        row.task(),
        row.cycle().text(times.clock()),
        row.number(),
        Names.lower(row.state()),
        times.orNull(row.start()),
        times.orNull(row.end()),
        Names.lower(row.trigger()),
        times.orNull(row.queued()),
        row.part(),
        times.orNull(row.observed()),
        times.orNull(row.fired()));
  }
}
