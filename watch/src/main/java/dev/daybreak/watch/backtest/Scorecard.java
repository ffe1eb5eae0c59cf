package dev.daybreak.watch.backtest;

import static dev.daybreak.core.time.Times.NONE;

import dev.daybreak.core.paging.Event;
import dev.daybreak.core.text.Text;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;

/**
 * One policy's record over a backtest. A mean over no cases is NaN.
 *
 * @param warnedInTime late nights that paged at least their warning before due
 * @param leadMinutes mean minutes from the first page to due over late nights, no page counting 0
 * @param needless nights that paged, yet were on time with nobody repairing anything upstream
 * @param errorMinutes mean absolute error of the expected landing, 4, 3, 2 and 1 hours before due
 * @param covered the share of those landings that were inside the band
 * @param brier mean squared error of the miss chance
 * @param unwarned the late nights that were not warned in time
 */
public record Scorecard(
    int nights,
    int late,
    int warnedInTime,
    double leadMinutes,
    int needless,
    double errorMinutes,
    double covered,
    double brier,
    List<Call> calls,
    List<Unwarned> unwarned) {

  /** A page, with how every night that it covered or that joined it went. */
  public record Call(Event page, List<Outcome> outcomes, boolean needless) {
    public Text outcome() {
      return outcomes.stream()
          .filter(Outcome::late)
          .max(
              Comparator.comparingLong(
                  one ->
                      one.landed() == NONE
                          ? Long.MAX_VALUE
                          : one.landed() - one.occurrence().due()))
          .map(Outcome::lateness)
          .orElse(
              needless
                  ? Text.of("needless", "多余")
                  : outcomes.isEmpty() || outcomes.stream().anyMatch(Outcome::undecided)
                      ? Text.of("still open", "尚未结束")
                      : Text.of("repaired in time", "已及时修复"));
    }
  }

  /** One line of a scorecard. */
  public record Figure(Text name, Function<Scorecard, String> value) {}

  public static final List<Figure> FIGURES =
      List.of(
          new Figure(Text.of("Deadline nights", "报表夜次"), card -> "" + card.nights),
          new Figure(Text.of("Late nights", "延迟夜次"), card -> "" + card.late),
          new Figure(
              Text.of("Warned in time", "及时预警"),
              card ->
                  card.late == 0
                      ? "-"
                      : card.warnedInTime
                          + " ("
                          + Math.round(100.0 * card.warnedInTime / card.late)
                          + "%)"),
          new Figure(Text.of("Mean notice", "平均提前"), card -> decimal(card.leadMinutes, 0, " min")),
          new Figure(Text.of("Calls", "呼叫次数"), card -> "" + card.calls.size()),
          new Figure(
              Text.of("Needless calls", "多余呼叫"),
              card -> "" + card.calls.stream().filter(Call::needless).count()),
          new Figure(Text.of("Nights paged needlessly", "多余呼叫的夜次"), card -> "" + card.needless),
          new Figure(
              Text.of("Forecast error", "预测误差"), card -> decimal(card.errorMinutes, 1, " min")),
          new Figure(
              Text.of("Band coverage (80% ideal)", "区间覆盖率（理想 80%）"),
              card -> decimal(100 * card.covered, 0, "%")),
          new Figure(
              Text.of("Brier score (0 ideal)", "Brier 分数（理想 0）"),
              card -> decimal(card.brier, 3, "")));

  private static String decimal(double value, int places, String unit) {
    return Double.isNaN(value)
        ? "-"
        : String.format(Locale.ROOT, "%." + places + "f", value) + unit;
  }

  /** The {@code reason} is the one that was given at the warning time. */
  public record Unwarned(Outcome outcome, long pagedAt, String reason) {}
}
