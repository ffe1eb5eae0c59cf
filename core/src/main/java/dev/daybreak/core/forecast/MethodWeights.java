package dev.daybreak.core.forecast;

import static dev.daybreak.core.time.Times.DAY;

import dev.daybreak.core.model.Model;
import dev.daybreak.core.settings.LearningSettings;
import dev.daybreak.core.settings.Mechanism;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Finds the blend of the methods that would have forecast a deadline's recent landings best, by the
 * continuous ranked probability score.
 */
final class MethodWeights {
  private static final int METHODS = MethodForecasts.METHODS;
  private static final int STEPS = 60;
  private static final double HALF_LIFE = 30 * DAY;

  /**
   * With no record and this many past landings, the simple methods get half of the weight. With
   * fewer, they get more.
   */
  private static final double FEW_LANDINGS = 20;

  /** The weights that are used without a record count as this many forecasts. */
  private static final double PRIOR_FORECASTS = 4;

  private MethodWeights() {}

  /**
   * The weights add up to 1. The {@code landings} are how many the simple methods have to go on.
   */
  static double[] of(List<ForecastRecord.Scored> scored, int landings, Model model) {
    LearningSettings learning = model.settings().learning();
    double simple = FEW_LANDINGS / (FEW_LANDINGS + landings) / (METHODS - 1);
    double[] prior = {
      0,
      learning.uses(Mechanism.RECENT_LANDINGS) ? simple : 0,
      learning.uses(Mechanism.LANDINGS_AFTER_A_SIMILAR_DAY) ? simple : 0
    };
    prior[0] = 1 - Arrays.stream(prior).sum();
    double[] errors = new double[METHODS];
    double[][] distances = new double[METHODS][METHODS];
    double count = 0;
    for (ForecastRecord.Scored one : scored) {
      double weight = Math.pow(0.5, (model.fittedAt() - one.forecast().at) / HALF_LIFE);
      count += weight;
      for (int i = 0; i < METHODS; i++) {
        errors[i] += weight * one.forecast().distance(i, one.late());
        for (int j = 0; j < METHODS; j++) {
          distances[i][j] += weight * one.forecast().distances[i][j];
        }
      }
    }
    double score =
        IntStream.range(0, METHODS)
            .mapToDouble(i -> errors[i] - distances[i][i] / 2)
            .average()
            .orElse(0);
    if (score <= 0 || !learning.uses(Mechanism.LEARNED_WEIGHTS)) {
      return prior;
    }
    // A blend's score is w·errors - w·distances·w / 2. It is lowered by small steps that keep the
    // weights positive, with a pull toward the prior.
    double pull = PRIOR_FORECASTS * score / count;
    double[] weights = prior.clone();
    for (int step = 0; step < STEPS; step++) {
      double[] next = new double[METHODS];
      for (int i = 0; i < METHODS; i++) {
        double slope = errors[i] + pull * (weights[i] - prior[i]);
        for (int j = 0; j < METHODS; j++) {
          slope -= distances[i][j] * weights[j];
        }
        next[i] = weights[i] * Math.exp(Math.max(-2, Math.min(2, -2 * slope / (score + pull))));
      }
      double sum = Arrays.stream(next).sum();
      Arrays.setAll(weights, i -> next[i] / sum);
    }
    return weights;
  }
}
