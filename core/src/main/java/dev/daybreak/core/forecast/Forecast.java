package dev.daybreak.core.forecast;

import static dev.daybreak.core.time.Times.NONE;

import dev.daybreak.core.deadline.Occurrence;
import dev.daybreak.core.run.RunKey;
import dev.daybreak.core.time.Times;
import dev.daybreak.messages.Text;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What is known of one occurrence at one instant. Times that do not apply are {@link Times#NONE}.
 *
 * @param estimate null when there is no history
 * @param path the critical path, upstream first
 * @param why the status explained, or empty
 */
public record Forecast(
    long at,
    Occurrence occurrence,
    Status status,
    long landed,
    @Nullable Estimate estimate,
    @Nullable RunKey culprit,
    long actBy,
    List<String> path,
    Text why) {
  public static Forecast withoutEstimate(long at, Occurrence occurrence, Status status, Text why) {
    return new Forecast(at, occurrence, status, NONE, null, null, NONE, List.of(), why);
  }

  /** The explanation of the status, in English. */
  public String reason() {
    return why.english();
  }
}
