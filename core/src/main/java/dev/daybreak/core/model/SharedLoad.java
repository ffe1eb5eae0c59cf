package dev.daybreak.core.model;

import dev.daybreak.core.settings.LearningSettings;
import dev.daybreak.core.settings.Mechanism;
import dev.daybreak.core.statistics.Quantiles;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/**
 * How much slower or faster all tasks together ran on each past day, as a log factor on durations,
 * and the load that this predicts for the coming day. It replaces a holiday calendar.
 */
public final class SharedLoad {
  /** With fewer tasks than this, their median is too noisy to measure a day's load. */
  private static final int FEWEST_TASKS = 8;

  private static final double SHORTEST_LOG = Math.log(30);
  private static final double LEAST_DOUBT = 0.05;
  private static final double FOLLOWS_DOUBT = 0.3;

  private final double[] byNight;
  private final double[] surprises;
  private final long newestDay;
  private CalendarEffects calendar = CalendarEffects.NONE_FOUND;
  private double usual;

  private double holds = 1;
  private double doubt = LEAST_DOUBT;

  /** Also sets {@code follows} on each series: how strongly its duration depends on load. */
  SharedLoad(List<TaskSeries> all, int historyDays, long newestDay, LearningSettings learning) {
    this.newestDay = newestDay;
    byNight = new double[historyDays];
    surprises = new double[historyDays];
    List<TaskSeries> telling = all.stream().filter(SharedLoad::indicatesLoad).toList();
    if (telling.size() >= FEWEST_TASKS && historyDays > 2 && learning.uses(Mechanism.SHARED_LOAD)) {
      measure(telling, byNight);
      holds = holds(telling);
      all.forEach(
          series ->
              series.follows = learning.uses(Mechanism.LOAD_SENSITIVITY) ? follows(series) : 1);
      predict(learning.uses(Mechanism.CALENDAR));
    }
  }

  static boolean indicatesLoad(TaskSeries series) {
    return series.logs.length >= 3 && series.logs[series.logs.length / 2] >= SHORTEST_LOG;
  }

  /**
   * How much of a day's early load lasts: a regression of the late half of the tasks on the early
   * half, using day-to-day changes.
   */
  private double holds(List<TaskSeries> telling) {
    List<TaskSeries> byStart =
        telling.stream().sorted(Comparator.comparingLong(series -> series.clock)).toList();
    double[] early = new double[byNight.length];
    double[] late = new double[byNight.length];
    measure(byStart.subList(0, byStart.size() / 2), early);
    measure(byStart.subList(byStart.size() / 2, byStart.size()), late);
    double product = LEAST_DOUBT * LEAST_DOUBT;
    double square = product;
    for (int night = 1; night < early.length; night++) {
      product += (early[night] - early[night - 1]) * (late[night] - late[night - 1]);
      square += Math.pow(early[night] - early[night - 1], 2);
    }
    return Math.max(0, Math.min(1, product / square));
  }

  private static void measure(List<TaskSeries> telling, double[] byNight) {
    double[][] deviations = new double[byNight.length][telling.size()];
    int[] counts = new int[byNight.length];
    for (TaskSeries series : telling) {
      double middle = Quantiles.median(series.logs);
      for (int i = 0; i < series.logs.length; i++) {
        int night = series.nights[i];
        if (night < byNight.length && (i == 0 || night != series.nights[i - 1])) {
          deviations[night][counts[night]++] = series.logs[i] - middle;
        }
      }
    }
    for (int night = 0; night < byNight.length; night++) {
      byNight[night] =
          counts[night] < FEWEST_TASKS ? 0 : Quantiles.median(deviations[night], 0, counts[night]);
    }
  }

  /**
   * How strongly a task's duration depends on load. The regression uses day-to-day changes, so a
   * lasting change disturbs it only once.
   */
  private double follows(TaskSeries series) {
    if (series.logs.length < 3) {
      return 1;
    }
    double noise = TaskSeries.noiseOf(series.logs);
    double prior = 2 * noise * noise / FOLLOWS_DOUBT;
    double slope = 1;
    for (int round = 0; round < 3; round++) {
      double product = prior;
      double square = prior;
      for (int i = 1; i < series.logs.length; i++) {
        double loadStep = on(series.nights[i]) - on(series.nights[i - 1]);
        double step = series.logs[i] - series.logs[i - 1];
        double miss = (step - slope * loadStep) / (3 * noise);
        double weight = 1 / (1 + miss * miss);
        product += weight * loadStep * step;
        square += weight * loadStep * loadStep;
      }
      slope = product / square;
    }
    return Math.max(0, Math.min(3, slope));
  }

  /** Tomorrow's load is the usual one for its date. */
  private void predict(boolean withCalendar) {
    int count = byNight.length;
    double[] oldestFirst = new double[count];
    long[] days = new long[count];
    Arrays.setAll(oldestFirst, i -> byNight[count - 1 - i]);
    Arrays.setAll(days, i -> newestDay - (count - 1 - i));
    calendar =
        withCalendar
            ? CalendarEffects.learn(oldestFirst, days, 0, TaskSeries.noiseOf(oldestFirst))
            : CalendarEffects.NONE_FOUND;
    double[] excess = new double[count];
    Arrays.setAll(excess, night -> byNight[night] - calendar.on(newestDay - night));
    usual = Quantiles.median(excess);
    double square = 0;
    for (int night = 0; night < count; night++) {
      surprises[night] = excess[night] - usual;
      square += surprises[night] * surprises[night];
    }
    doubt = Math.max(LEAST_DOUBT, Math.sqrt(square / count));
  }

  double on(int night) {
    return night < byNight.length ? byNight[night] : 0;
  }

  /** The load of an ordinary day on the coming date. */
  public double ordinary() {
    return usual + calendar.on(newestDay + 1);
  }

  /** The error of the load prediction on a past day. */
  public double surprise(int night) {
    return surprises[night];
  }

  /** The share of the load seen in a day's early runs that usually lasts into its late runs. */
  public double holds() {
    return holds;
  }

  /** The typical error of {@link #ordinary}, as a log factor. */
  public double doubt() {
    return doubt;
  }
}
