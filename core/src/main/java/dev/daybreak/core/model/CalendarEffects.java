package dev.daybreak.core.model;

import dev.daybreak.core.statistics.Quantiles;
import dev.daybreak.core.time.Times;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.function.IntPredicate;

/** How much a log duration differs at weekends, on single weekdays, and when a month starts. */
final class CalendarEffects {
  static final CalendarEffects NONE_FOUND = new CalendarEffects();

  // An effect is reduced by this multiple of (its variance by chance / its square), so that weak
  // evidence gives no effect.
  private static final double WEEKEND_DOUBT = 2;
  private static final double WEEKDAY_DOUBT = 25;
  private static final double MONTH_DOUBT = 4;

  /** The share that is kept of an effect seen only once. */
  private static final double SINGLE_CASE = 0.7;

  private static final int NEIGHBOURS = 4;

  private final double[] byWeekday = new double[7];
  private double monthStart;
  private int lag;

  private CalendarEffects() {}

  /**
   * Compares each value with its neighbours, so that a lasting change is not taken for an effect.
   *
   * @param days the epoch day of each value's cycle
   * @param lag how many days after its cycle's date the task runs
   */
  static CalendarEffects learn(double[] values, long[] days, int lag, double noise) {
    if (values.length < 12) {
      return NONE_FOUND;
    }
    CalendarEffects effects = new CalendarEffects();
    effects.lag = lag;
    int[] weekdays = new int[days.length];
    Arrays.setAll(weekdays, i -> Times.weekday(days[i]));
    double[] rest = values.clone();
    effects.learnWeekend(rest, weekdays, noise);
    double[] local = againstNeighbours(rest);
    for (int weekday = 0; weekday < 7; weekday++) {
      int wanted = weekday;
      double effect = shrunk(select(local, i -> weekdays[i] == wanted), noise, WEEKDAY_DOUBT, 2);
      effects.byWeekday[weekday] += effect;
      for (int i = 0; effect != 0 && i < local.length; i++) {
        local[i] -= weekdays[i] == weekday ? effect : 0;
      }
    }
    effects.monthStart =
        shrunk(select(local, i -> startsMonth(days[i] + lag)), noise, MONTH_DOUBT, 1);
    // Tasks without effects share one object, which a large forecast then finds in the CPU cache.
    boolean found =
        effects.monthStart != 0 || Arrays.stream(effects.byWeekday).anyMatch(effect -> effect != 0);
    return found ? effects : NONE_FOUND;
  }

  /**
   * Learns the weekend effect. It falls on Saturday's and Sunday's cycles or, for a task that runs
   * after its cycle's date, possibly on Friday's and Saturday's.
   */
  private void learnWeekend(double[] values, int[] weekdays, double noise) {
    int bestFirst = 5;
    double best = 0;
    for (int first = 5 - Math.min(1, Math.max(0, lag)); first <= 5; first++) {
      double[] steps = new double[values.length];
      int count = 0;
      for (int i = 2; i + 3 < values.length; i++) {
        if (weekdays[i] == first && weekdays[i + 1] == first + 1) {
          double around = values[i - 2] + values[i - 1] + values[i + 2] + values[i + 3];
          steps[count++] = (values[i] + values[i + 1]) / 2 - around / 4;
        }
      }
      double effect =
          shrunk(Arrays.copyOf(steps, count), noise * Math.sqrt(0.75), WEEKEND_DOUBT, 2);
      if (Math.abs(effect) > Math.abs(best)) {
        best = effect;
        bestFirst = first;
      }
    }
    byWeekday[bestFirst] = best;
    byWeekday[bestFirst + 1] = best;
    for (int i = 0; i < values.length; i++) {
      values[i] -= byWeekday[weekdays[i]];
    }
  }

  /** Each value minus the median of the two before it and the two after it. */
  private static double[] againstNeighbours(double[] values) {
    double[] local = new double[values.length];
    for (int i = 0; i < values.length; i++) {
      int from = Math.max(0, Math.min(i - NEIGHBOURS / 2, values.length - NEIGHBOURS - 1));
      double sum = 0;
      double low = Double.MAX_VALUE;
      double high = -Double.MAX_VALUE;
      for (int j = from; j <= from + NEIGHBOURS; j++) {
        if (j != i) {
          sum += values[j];
          low = values[j] < low ? values[j] : low;
          high = values[j] > high ? values[j] : high;
        }
      }
      local[i] = values[i] - (sum - low - high) / (NEIGHBOURS - 2);
    }
    return local;
  }

  private static double[] select(double[] values, IntPredicate wanted) {
    double[] chosen = new double[values.length];
    int count = 0;
    for (int i = 0; i < values.length; i++) {
      if (wanted.test(i)) {
        chosen[count++] = values[i];
      }
    }
    return Arrays.copyOf(chosen, count);
  }

  private static double shrunk(double[] cases, double noise, double doubt, int fewest) {
    if (cases.length < fewest) {
      return 0;
    }
    // Of two values the smaller is taken, since the median of two is no guard against an outlier.
    double effect =
        cases.length != 2
            ? Quantiles.median(cases)
            : cases[0] * cases[1] <= 0
                ? 0
                : Math.abs(cases[0]) < Math.abs(cases[1]) ? cases[0] : cases[1];
    double chance = 1.5 * noise * noise / cases.length;
    double kept = effect == 0 ? 0 : Math.max(0, 1 - doubt * chance / (effect * effect));
    return effect * kept * (cases.length == 1 ? SINGLE_CASE : 1);
  }

  private static boolean startsMonth(long epochDay) {
    return LocalDate.ofEpochDay(epochDay).getDayOfMonth() == 1;
  }

  double on(long cycleDay) {
    double weekday = byWeekday[Times.weekday(cycleDay)];
    return monthStart != 0 && startsMonth(cycleDay + lag) ? weekday + monthStart : weekday;
  }
}
