package dev.daybreak.core.model;

import static dev.daybreak.core.time.Times.DAY;
import static dev.daybreak.core.time.Times.HOUR;
import static dev.daybreak.core.time.Times.MINUTE;
import static dev.daybreak.core.time.Times.NONE;

import dev.daybreak.core.schedule.TaskSchedule;
import dev.daybreak.core.statistics.Quantiles;
import dev.daybreak.core.statistics.StartTimes;
import dev.daybreak.core.time.Times;
import java.util.Arrays;
import java.util.List;

/** Learns the clock time before which a task never starts, where no schedule states it. */
final class EarliestStart {

  private EarliestStart() {}

  /**
   * The earliest start, and the index of the first run that it applies to.
   *
   * @param offset wall-clock seconds after the firing, or {@link Times#NONE} if there is none
   */
  record Learned(long offset, int since) {}

  static Learned learn(
      List<Observation> started, TaskSchedule taskSchedule, boolean followsChanges) {
    if (started.isEmpty()) {
      return new Learned(NONE, 0);
    }
    double[] starts = new double[started.size()];
    double[] waits = new double[started.size()];
    int withInputs = 0;
    for (int i = 0; i < starts.length; i++) {
      Observation one = started.get(i);
      starts[i] = (double) taskSchedule.offset(one.cycle(), one.start());
      waits[i] = one.ready() == NONE ? DAY : (double) (one.start() - one.ready());
      withInputs += one.ready() == NONE ? 0 : 1;
    }
    if (2 * withInputs <= starts.length || Quantiles.median(waits) > HOUR * 6) {
      int since = followsChanges && StartTimes.hasSettled(starts) ? StartTimes.lastMove(starts) : 0;
      double[] recent = Arrays.copyOfRange(starts, since, starts.length);
      return new Learned((long) Quantiles.of(recent, 0.05), since);
    }
    return new Learned(behindUpstream(starts, waits), 0);
  }

  /**
   * A task with upstream runs has an earliest start if "the later of a fixed time and its upstream
   * runs" explains its starts better than "a fixed wait after its upstream runs".
   */
  private static long behindUpstream(double[] starts, double[] waits) {
    if (Quantiles.of(waits, 0.9) < 2 * MINUTE) {
      return NONE;
    }
    double notBefore = Quantiles.of(starts, 0.05);
    double[] gatedWaits = new double[starts.length];
    Arrays.setAll(gatedWaits, i -> Math.min(waits[i], starts[i] - notBefore));
    double plain = scatter(waits);
    double gated = scatter(gatedWaits);
    boolean longIdle = Quantiles.median(waits) > 5 * MINUTE && gated <= plain + 1;
    return gated < 0.7 * plain || longIdle ? (long) notBefore : NONE;
  }

  private static double scatter(double[] values) {
    double middle = Quantiles.median(values);
    return Arrays.stream(values)
        .map(value -> Math.min(20 * MINUTE, Math.abs(value - middle)))
        .average()
        .orElse(0);
  }
}
