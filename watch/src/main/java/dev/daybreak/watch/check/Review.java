package dev.daybreak.watch.check;

import dev.daybreak.core.History;
import dev.daybreak.core.forecast.FittedModel;
import dev.daybreak.watch.Replay;
import java.util.List;

/** A history's deadlines and blind spots, as of its last time. */
public record Review(FittedModel fit, List<DeadlineRecord> deadlines, List<BlindSpot> blindSpots) {
  public static Review of(History history) {
    FittedModel fit = Replay.fitAll(history);
    List<DeadlineRecord> deadlines =
        history.settings().deadlines().stream()
            .map(deadline -> DeadlineRecord.of(deadline, fit.agenda()))
            .toList();
    return new Review(fit, deadlines, new BlindSpots(fit, deadlines).find());
  }
}
