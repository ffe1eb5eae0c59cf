package dev.daybreak.watch.check;

import dev.daybreak.core.forecast.FittedModel;
import dev.daybreak.core.history.History;
import dev.daybreak.watch.replay.Replay;
import java.util.List;

/** A history's deadlines and blind spots, as of its last time. */
public record HistoryCheck(
    FittedModel fit, List<DeadlineRecord> deadlines, List<BlindSpot> blindSpots) {
  public static HistoryCheck of(History history) {
    FittedModel fit = Replay.fitAll(history);
    List<DeadlineRecord> deadlines =
        history.settings().deadlines().stream()
            .map(deadline -> DeadlineRecord.of(deadline, fit.model()))
            .toList();
    return new HistoryCheck(fit, deadlines, new BlindSpots(fit, deadlines).find());
  }
}
