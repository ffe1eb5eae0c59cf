package dev.daybreak.web.page;

import static dev.daybreak.core.time.Times.HOUR;
import static dev.daybreak.core.time.Times.MINUTE;
import static dev.daybreak.core.time.Times.NONE;
import static dev.daybreak.web.page.Tag.tag;

import dev.daybreak.core.shape.Shapes;
import dev.daybreak.core.store.NightStore;
import dev.daybreak.core.text.Text;
import dev.daybreak.core.time.WallClock;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** How a night's kept forecasts moved, and why the pager called or did not. */
record ForecastLog(WallClock clock, List<NightStore.Kept> kept) {
  private static final int MOST_REASONS = 12;

  @Nullable Tag view() {
    return kept.isEmpty()
        ? null
        : tag(
            "div.columns",
            Parts.card(Text.of("How the forecast moved", "预测的变化"), chart()),
            Parts.card(Text.of("Why it paged, or did not", "为何呼叫或未呼叫"), reasons()));
  }

  private Tag chart() {
    List<NightStore.Kept> known = kept.stream().filter(one -> one.time("p50") != NONE).toList();
    if (known.size() < 2) {
      return Parts.note(
          Text.of(
              "A forecast is kept every five minutes. There are not two yet.",
              "每五分钟保存一次预测，目前还不足两次。"));
    }
    long due = kept.get(0).occurrence().due();
    Function<String, ToDoubleFunction<NightStore.Kept>> value =
        field -> one -> (double) (one.time(field) == NONE ? one.time("p50") : one.time(field));
    Scale y =
        Scale.ofTimes(
            LongStream.concat(
                LongStream.of(due + 10 * MINUTE),
                known.stream()
                    .flatMapToLong(
                        one ->
                            LongStream.of(
                                one.time("p10"),
                                one.time("p50"),
                                Math.min(one.time("p90"), one.time("p50") + 2 * HOUR)))));
    ToDoubleFunction<NightStore.Kept> given = one -> (double) one.at();
    return tag(
        "div",
        new Plot(Scale.ofTimes(known.stream().mapToLong(NightStore.Kept::at)), y, clock)
            .grid(y.times(clock).asDoubleStream(), time -> clock.clock((long) time))
            .band(known, given, value.apply("p10"), value.apply("p90"))
            .line("", known, given, value.apply("p50"))
            .limit((double) due, Text.of("due {0}", "{0} 截止", clock.clock(due)))
            .draw(Text.of("The expected landing through the night", "整晚的预计产出时间")),
        Scale.legend(
            "line", Text.of("expected landing", "预计产出时间"), "band", Text.of("80% range", "80% 区间")));
  }

  /** A reason whose figures alone have changed is no new one. */
  private Tag reasons() {
    List<NightStore.Kept> changes =
        IntStream.range(0, kept.size())
            .filter(i -> i == 0 || !gist(kept.get(i)).equals(gist(kept.get(i - 1))))
            .mapToObj(kept::get)
            .toList();
    return Parts.list(
        changes.stream()
            .skip(Math.max(0, changes.size() - MOST_REASONS))
            .map(
                one ->
                    List.of(
                        tag("b", Parts.time(clock, one.at(), one.occurrence().due())),
                        " ",
                        Parts.badge(
                            one.time("landed") > one.occurrence().due()
                                ? "late"
                                : Shapes.lower(one.status()),
                            Parts.words(one.status())),
                        " ",
                        Parts.sentence(one.paging()))));
  }

  private static String gist(NightStore.Kept one) {
    return one.status() + one.paging().en().replaceAll("\\d+", "");
  }
}
