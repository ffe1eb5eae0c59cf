package dev.daybreak.watch.port.store;

import dev.daybreak.core.deadline.Occurrence;
import dev.daybreak.core.forecast.Estimate;
import dev.daybreak.core.forecast.Forecast;
import dev.daybreak.core.forecast.Status;
import dev.daybreak.messages.Text;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A forecast as it was given. Times that do not apply are {@link Times#NONE}.
 *
 * @param culprit the task to blame, or null
 * @param reason its status explained in English, or empty
 * @param paging why Daybreak called for it, or did not; empty once it has landed
 */
public record RecordedForecast(
    Occurrence.Key occurrence,
    long at,
    Status status,
    long landed,
    @Nullable Estimate estimate,
    @Nullable String culprit,
    long actBy,
    List<String> path,
    String reason,
    Text paging) {
  public static RecordedForecast of(Forecast forecast, Text paging) {
    return new RecordedForecast(
        forecast.occurrence().key(),
        forecast.at(),
        forecast.status(),
        forecast.landed(),
        forecast.estimate(),
        forecast.culprit() == null ? null : forecast.culprit().task(),
        forecast.actBy(),
        forecast.path(),
        forecast.reason(),
        paging);
  }
}
