package dev.daybreak.web.page;

import static dev.daybreak.core.time.Times.HOUR;
import static dev.daybreak.core.time.Times.MINUTE;
import static dev.daybreak.core.time.Times.NONE;
import static dev.daybreak.web.page.Tag.tag;

import dev.daybreak.core.forecast.Estimate;
import dev.daybreak.core.forecast.Forecast;
import dev.daybreak.core.forecast.Status;
import dev.daybreak.core.graph.Graph;
import dev.daybreak.core.plan.RunKey;
import dev.daybreak.core.text.Text;
import dev.daybreak.core.time.WallClock;
import java.util.List;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** One night's forecast, as a band against due and in figures. */
record ForecastCard(Visit visit, Forecast forecast) {
  private WallClock clock() {
    return forecast.occurrence().deadline().clock();
  }

  Tag time(long instant) {
    return Parts.time(clock(), instant, forecast.occurrence().due());
  }

  /** A forecast from stale data, or of a night that waits for a decision, is not one to show. */
  @Nullable Estimate estimate() {
    return forecast.status() == Status.UNKNOWN || forecast.status() == Status.HELD
        ? null
        : forecast.estimate();
  }

  /** A far tail would squeeze all else, so it ends soon after due. */
  static Scale scale(List<Forecast> forecasts) {
    return Scale.ofTimes(
        forecasts.stream()
            .flatMapToLong(
                one -> {
                  long due = one.occurrence().due();
                  Estimate estimate = one.estimate();
                  return LongStream.of(
                      due + 15 * MINUTE,
                      Math.max(due - 6 * HOUR, Math.min(one.at(), due - 30 * MINUTE)),
                      estimate == null ? NONE : estimate.p50(),
                      estimate == null
                          ? NONE
                          : Math.min(estimate.p90(), Math.max(due, estimate.p50()) + HOUR));
                }));
  }

  @Nullable Tag band(Scale scale) {
    if (!forecast.occurrence().unwatchable().isEmpty()) {
      return null;
    }
    Estimate estimate = estimate();
    double due = (double) forecast.occurrence().due();
    Tag chart =
        Scale.chart(
            36,
            Text.of("The forecast against due", "预测与截止时间"),
            scale.bar("track", scale.from(), scale.to(), 18, 12));
    if (estimate != null) {
      chart.add(
          estimate.p10() == NONE || forecast.status() == Status.LANDED
              ? null
              : scale.bar("band", (double) estimate.p10(), (double) estimate.p90(), 18, 12),
          tag("circle.mark").with("cx", scale.at((double) estimate.p50()), "cy", 24, "r", 5));
    }
    return tag(
        "div." + Parts.tone(forecast),
        chart.add(
            forecast.at() > scale.from() && forecast.at() < scale.to()
                ? scale.rule("now", (double) forecast.at(), 14, 36)
                : null,
            scale.rule("due", due, 14, 34),
            scale.label(
                "text.strong",
                due,
                10,
                Text.of(
                        "due {0}",
                        "{0} 截止", Text.time(clock(), forecast.occurrence().due(), forecast.at()))
                    .plus(zone()))));
  }

  private Text zone() {
    return Text.same(clock().zone().equals(visit.clock().zone()) ? "" : " " + clock().zone());
  }

  static Tag legend() {
    return Scale.legend(
        "band",
        Text.of("80% range, with the expected landing as a dot", "80% 区间，圆点为预计产出时间"),
        "now",
        Text.of("now", "现在"));
  }

  Tag facts(Graph graph) {
    Estimate estimate = estimate();
    RunKey culprit = forecast.culprit();
    Tag facts = tag("dl");
    if (culprit != null) {
      String owner = graph.task(graph.id(culprit.task())).owner();
      facts.add(
          Parts.fact(Parts.CULPRIT, Parts.task(culprit.task())),
          owner.isEmpty() ? null : Parts.fact(Parts.OWNER, owner),
          forecast.actBy() == NONE
              ? null
              : Parts.fact(
                  Parts.ACT_BY,
                  forecast.actBy() <= forecast.at()
                      ? Text.of("now", "立即")
                      : time(forecast.actBy())));
    }
    if (forecast.status() == Status.LANDED) {
      return facts.add(
          Parts.fact(Text.of("Landed", "产出于"), time(forecast.landed())),
          Parts.fact(
              Text.of("Against due", "相对截止"),
              Parts.signed(forecast.landed() - forecast.occurrence().due())));
    }
    return estimate == null
        ? facts
        : facts.add(
            Parts.fact(Text.of("Expected", "预计"), time(estimate.p50())),
            estimate.p10() == NONE
                ? null
                : Parts.fact(
                    Text.of("Range", "区间"), time(estimate.p10()), " – ", time(estimate.p90())),
            Parts.fact(Text.of("Miss chance", "延误概率"), Parts.percent(estimate.miss())));
  }

  Tag reason() {
    return tag(
        "p",
        Parts.sentence(forecast.why()),
        visit
            .backend()
            .diagnoses()
            .of(forecast.culprit())
            .map(diagnosis -> List.of(" ", diagnosis.words())));
  }
}
