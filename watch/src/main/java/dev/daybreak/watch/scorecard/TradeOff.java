package dev.daybreak.watch.scorecard;

import static dev.daybreak.core.time.Times.NONE;

import dev.daybreak.core.deadline.OccurrenceFinder;
import dev.daybreak.core.deadline.Outcome;
import dev.daybreak.core.settings.Deadline;
import dev.daybreak.core.settings.Settings;
import dev.daybreak.core.time.TimeOffset;
import dev.daybreak.messages.ScorecardPhrase;
import dev.daybreak.messages.Text;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/**
 * Late occurrences warned in time against needless pages, for several settings. The recommendation
 * is chosen on the earlier half of the occurrences, so that the later half is a fair test of it.
 *
 * @param laterFrom the due time from which the later half begins
 */
public record TradeOff(
    List<Choice> choices, Choice current, Choice recommended, long laterFrom, Settings settings) {
  /** A late occurrence without a warning counts as much as this many needless pages. */
  private static final int COST_OF_UNWARNED = 3;

  /**
   * Another setting must cost at least this much less than the current one, or chance could explain
   * it.
   */
  private static final int LEAST_GAIN = 4;

  /**
   * How a setting did on some occurrences. "In time" is always judged by the warning that is
   * configured now.
   */
  public record Result(int late, int warned, int needless) {
    int cost() {
      return COST_OF_UNWARNED * (late - warned) + needless;
    }

    public double warnedShare() {
      return late == 0 ? 1 : warned / (double) late;
    }

    public String warnedText() {
      return late == 0 ? "-" : warned + "/" + late + " (" + Math.round(100 * warnedShare()) + "%)";
    }
  }

  /** A setting of {@code likely}, and a factor on every deadline's warning. */
  public record Choice(double likely, double warningFactor, Result earlier, Result later) {}

  static TradeOff of(
      WarningLog log, List<Outcome> outcomes, Predicate<Outcome> repaired, Settings settings) {
    List<Outcome> decided =
        outcomes.stream()
            .filter(Outcome::counts)
            .sorted(Comparator.comparingLong(one -> one.occurrence().due()))
            .toList();
    int half = decided.size() / 2;
    double own = settings.paging().likely();
    List<Choice> choices = new ArrayList<>();
    for (double factor : WarningLog.FACTORS) {
      DoubleStream.of(0.2, 0.3, 0.4, 0.6, 0.8, own)
          .distinct()
          .sorted()
          .forEach(
              likely -> {
                ToLongFunction<Outcome> paged =
                    one -> log.firstPage(one.occurrence().key(), likely, factor);
                choices.add(
                    new Choice(
                        likely,
                        factor,
                        result(decided.subList(0, half), paged, repaired),
                        result(decided.subList(half, decided.size()), paged, repaired)));
              });
    }
    Choice current =
        choices.stream()
            .filter(one -> one.likely() == own && one.warningFactor() == 1)
            .findFirst()
            .orElseThrow();
    Choice best =
        choices.stream()
            .filter(
                one ->
                    settings.deadlines().stream()
                        .allMatch(
                            deadline ->
                                deadline.warning() * one.warningFactor()
                                    <= OccurrenceFinder.CURRENT_SPAN))
            .min(
                Comparator.<Choice>comparingInt(one -> one.earlier().cost())
                    .thenComparing(one -> one.warningFactor() != 1)
                    .thenComparingDouble(one -> Math.abs(one.likely() - own)))
            .orElse(current);
    return new TradeOff(
        choices,
        current,
        best.earlier().cost() + LEAST_GAIN <= current.earlier().cost() ? best : current,
        decided.isEmpty() ? NONE : decided.get(half).occurrence().due(),
        settings);
  }

  private static Result result(
      List<Outcome> outcomes, ToLongFunction<Outcome> paged, Predicate<Outcome> repaired) {
    List<Outcome> called = outcomes.stream().filter(one -> paged.applyAsLong(one) != NONE).toList();
    return new Result(
        (int) outcomes.stream().filter(Outcome::late).count(),
        (int)
            called.stream()
                .filter(
                    one ->
                        one.late()
                            && one.occurrence().due() - paged.applyAsLong(one)
                                >= one.occurrence().deadline().warning())
                .count(),
        (int) called.stream().filter(one -> !one.late() && !repaired.test(one)).count());
  }

  /** Whether the settings made no difference at all, as when nothing was late or paged. */
  public boolean isEmpty() {
    return choices.stream()
        .allMatch(
            one -> one.earlier().equals(current.earlier()) && one.later().equals(current.later()));
  }

  public Text title() {
    return ScorecardPhrase.TRADE_TITLE.text(LocalDate.ofEpochDay(settings.clock().day(laterFrom)));
  }

  /** The cells of a choice's line, under {@link ScorecardPhrase#TRADE_COLUMNS}. */
  public List<Text> cells(Choice choice) {
    Text mark =
        choice.equals(recommended)
            ? (choice.equals(current)
                    ? ScorecardPhrase.CURRENT_AND_RECOMMENDED
                    : ScorecardPhrase.RECOMMENDED)
                .text()
            : choice.equals(current) ? ScorecardPhrase.CURRENT.text() : Text.EMPTY;
    return Stream.of(
            choice.likely(),
            warningText(choice),
            choice.earlier().warnedText(),
            choice.earlier().needless(),
            choice.later().warnedText(),
            choice.later().needless(),
            mark)
        .map(Text::ofValue)
        .toList();
  }

  /** The length, if all deadlines have the same; else the factor. */
  public String warningText(Choice choice) {
    List<String> lengths =
        settings.deadlines().stream()
            .map(deadline -> warning(deadline, choice))
            .distinct()
            .toList();
    return lengths.size() == 1 ? lengths.get(0) : "x" + Text.number(choice.warningFactor());
  }

  private static String warning(Deadline deadline, Choice choice) {
    return new TimeOffset(0, Math.round(deadline.warning() * choice.warningFactor())).text();
  }

  public Text recommendation() {
    if (recommended.equals(current)) {
      return ScorecardPhrase.KEEP_SETTINGS.text();
    }
    boolean held = recommended.later().cost() < current.later().cost();
    return (held ? ScorecardPhrase.CHANGE_SETTINGS : ScorecardPhrase.CHANGE_DID_NOT_HOLD).text();
  }

  /** The lines to paste; none if nothing should change. */
  public List<Text> lines() {
    List<Text> lines = new ArrayList<>();
    if (recommended.likely() != current.likely()) {
      lines.addAll(List.of(Text.plain("paging:"), Text.plain("  likely: " + recommended.likely())));
    }
    if (recommended.warningFactor() != 1) {
      settings.deadlines().stream()
          .collect(
              Collectors.groupingBy(
                  deadline -> warning(deadline, recommended),
                  LinkedHashMap::new,
                  Collectors.mapping(Deadline::name, Collectors.joining(", "))))
          .forEach(
              (length, names) ->
                  lines.addAll(
                      List.of(
                          ScorecardPhrase.UNDER_DEADLINES.text(names),
                          Text.plain("    warning: " + length))));
    }
    return lines;
  }
}
