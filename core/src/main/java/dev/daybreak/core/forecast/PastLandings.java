package dev.daybreak.core.forecast;

import static dev.daybreak.core.time.Times.DAY;
import static dev.daybreak.core.time.Times.NONE;

import dev.daybreak.core.deadline.Occurrence;
import dev.daybreak.core.model.Model;
import dev.daybreak.core.run.Attempt;
import dev.daybreak.core.run.Run;
import dev.daybreak.core.settings.Deadline;
import dev.daybreak.core.settings.Timing;
import dev.daybreak.core.statistics.WeightedValues;
import dev.daybreak.core.time.Times;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * When a deadline's recent occurrences landed, and the two simple methods that forecast from that
 * alone. Times are seconds after the due time.
 */
final class PastLandings {
  static final PastLandings EMPTY = new PastLandings(new double[0]);

  /** The methods are "recent landings" and "landings that followed one like the last". */
  static final int METHODS = 2;

  private static final int MOST = 64;

  // A landing this many occurrences old counts half as much as the newest.
  private static final double RECENT_HALF_LIFE = 8;
  private static final double SIMILAR_HALF_LIFE = 20;

  /** Two landings are similar if their ranks, from 0 to 1, differ by about this or less. */
  private static final double SIMILAR_RANK = 0.12;

  private final double[] newestFirst;
  private final double[] ascending;
  private final double[][] weights;

  private PastLandings(double[] newestFirst) {
    this.newestFirst = newestFirst;
    int count = newestFirst.length;
    int[] ages =
        IntStream.range(0, count)
            .boxed()
            .sorted(Comparator.comparingDouble(age -> newestFirst[age]))
            .mapToInt(age -> age)
            .toArray();
    ascending = Arrays.stream(ages).mapToDouble(age -> newestFirst[age]).toArray();
    double[] ranks = new double[count];
    Arrays.setAll(
        ranks,
        age ->
            Arrays.stream(ascending).filter(other -> other < newestFirst[age]).count()
                / (double) count);
    weights = new double[METHODS][count];
    for (int i = 0; i < count; i++) {
      int age = ages[i];
      weights[0][i] = Math.pow(0.5, age / RECENT_HALF_LIFE);
      weights[1][i] =
          age + 1 == count
              ? 0
              : Math.pow(0.5, age / SIMILAR_HALF_LIFE)
                  * Math.exp(-Math.abs(ranks[age + 1] - ranks[0]) / SIMILAR_RANK);
    }
  }

  /** A deadline with a few due times a day has separate landings for each, by this key. */
  static long keyOf(Occurrence occurrence) {
    Deadline deadline = occurrence.deadline();
    return hasFewClocks(deadline) ? Math.floorMod(deadline.clock().wall(occurrence.due()), DAY) : 0;
  }

  private static boolean hasFewClocks(Deadline deadline) {
    return deadline.timing() instanceof Timing.Due due
        && due.clocks().size() > 1
        && due.clocks().size() <= 4;
  }

  /**
   * The landings before the model was fitted. A {@code fresh} deadline has none, since its due
   * times follow from its landings.
   */
  static Map<Long, PastLandings> of(Model model, Deadline deadline) {
    Map<Long, List<Double>> found = new HashMap<>();
    int wanted =
        deadline.timing() instanceof Timing.Fresh
            ? 0
            : hasFewClocks(deadline)
                ? MOST * ((Timing.Due) deadline.timing()).clocks().size()
                : MOST;
    List<Occurrence> older =
        model
            .occurrences()
            .byTodaysTerms(
                deadline,
                model.fittedAt()
                    - Math.min(
                        model.settings().learning().replayDays() * DAY,
                        8L * wanted * model.occurrences().span(deadline)),
                model.fittedAt() - 1);
    for (int read = 1; read <= Math.min(wanted, older.size()); read++) {
      Occurrence one = older.get(older.size() - read);
      long landed = landing(model, one);
      if (landed != NONE) {
        found
            .computeIfAbsent(keyOf(one), key -> new ArrayList<>())
            .add((double) (landed - one.due()));
      }
    }
    return found.entrySet().stream()
        .collect(
            Collectors.toMap(
                Map.Entry::getKey,
                one ->
                    new PastLandings(one.getValue().stream().mapToDouble(late -> late).toArray())));
  }

  /**
   * When the promised runs first succeeded; NONE if they did not, or if the date is excluded from
   * learning. Upstream runs are not checked, which would take as long as fitting the model.
   */
  static long landing(Model model, Occurrence occurrence) {
    Set<LocalDate> excluded = model.settings().learning().excluded();
    long landed = NONE;
    for (Occurrence.Target target : occurrence.targets()) {
      long first = NONE;
      for (Occurrence.Candidate candidate : target.candidates()) {
        Run run = model.occurrences().evidence().run(target.task(), candidate);
        Attempt success = run == null ? null : run.success();
        first = Times.earlier(first, success == null ? NONE : success.ended());
      }
      if (first == NONE
          || excluded.contains(
              LocalDate.ofEpochDay(model.schedules().of(target.task()).namedDay(target.cycle())))) {
        return NONE;
      }
      landed = Math.max(landed, first);
    }
    return excluded.contains(LocalDate.ofEpochDay(occurrence.day())) ? NONE : landed;
  }

  /** Whether a deadline's landings are so frequent that many come between two fits. */
  static boolean comeOften(Deadline deadline) {
    return !deadline.onceADay()
        && !hasFewClocks(deadline)
        && !(deadline.timing() instanceof Timing.Fresh);
  }

  /**
   * The landings of the occurrences that have fallen due since the model was fitted, newest first.
   */
  static List<Double> sinceFit(Model model, Deadline deadline, long now) {
    List<Double> late = new ArrayList<>();
    for (Occurrence one :
        model
            .occurrences()
            .byTodaysTerms(
                deadline,
                Math.max(model.fittedAt(), now - MOST * model.occurrences().span(deadline)),
                now)) {
      long landed = landing(model, one);
      if (landed != NONE) {
        late.add((double) (landed - one.due()));
      }
    }
    Collections.reverse(late);
    return late;
  }

  /** These landings, after some newer ones that are newest first too. */
  PastLandings with(List<Double> newer) {
    return new PastLandings(
        DoubleStream.concat(newer.stream().mapToDouble(late -> late), Arrays.stream(newestFirst))
            .limit(MOST)
            .toArray());
  }

  int count() {
    return ascending.length;
  }

  /**
   * One method's landings that are later than one time and no later than another, with their
   * weights.
   */
  WeightedValues between(int method, double after, double upTo) {
    WeightedValues later = new WeightedValues();
    for (int i = 0; i < ascending.length; i++) {
      later.add(
          ascending[i], ascending[i] > after && ascending[i] <= upTo ? weights[method][i] : 0);
    }
    return later;
  }
}
