package dev.daybreak.web.page;

import dev.daybreak.core.deadline.Occurrence;
import dev.daybreak.core.deadline.OccurrenceFinder;
import dev.daybreak.core.forecast.Forecast;
import dev.daybreak.core.forecast.Situation;
import dev.daybreak.core.forecast.Status;
import dev.daybreak.core.settings.Timing;
import dev.daybreak.messages.PagePhrase;
import dev.daybreak.messages.Text;
import dev.daybreak.watch.port.channel.Call;
import dev.daybreak.watch.port.store.Stores;
import dev.daybreak.watch.query.LiveView;
import dev.daybreak.web.chart.ForecastCharts;
import dev.daybreak.web.chart.Scale;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * Whether the reports will be on time and, if not, who must do what by when.
 *
 * @param unanswered the pages that nobody has acknowledged and that no card shows
 * @param later the occurrences that are on track and not due soon
 */
public record TonightPage(
    List<DeadlineRow> troubled,
    List<UnansweredPage> unanswered,
    List<DeadlineRow> calm,
    List<Occurrence> later,
    int tasks) {

  public record DeadlineRow(ForecastCard card, List<OccurrenceMark> recent) {}

  public record UnansweredPage(Text words, AnswerPanel answers) {}

  static TonightPage of(PageRequest request) {
    LiveView view = request.backend().views().current();
    Situation situation = view.situation();
    long now = situation.now();
    List<Forecast> all =
        situation.settings().deadlines().stream()
            .map(deadline -> situation.forecast(situation.representativeOccurrence(deadline)))
            .sorted(
                Comparator.<Forecast>comparingInt(one -> Status.WORST_FIRST.indexOf(one.status()))
                    .thenComparing(one -> one.landed() <= one.occurrence().due())
                    .thenComparing(
                        one -> one.occurrence().due() < now - OccurrenceFinder.CURRENT_SPAN)
                    .thenComparing(
                        one -> one.estimate() == null ? 0 : -Math.rint(one.estimate().miss() * 5)))
            .toList();
    Predicate<Forecast> isLater =
        one ->
            one.status() == Status.ON_TRACK
                && one.occurrence().due() > now + OccurrenceFinder.CURRENT_SPAN
                && !(one.occurrence().deadline().timing() instanceof Timing.Fresh);
    List<Forecast> troubled = all.stream().filter(one -> one.status().needsAttention()).toList();
    List<Forecast> calm =
        all.stream()
            .filter(one -> !one.status().needsAttention())
            .filter(isLater.negate())
            .toList();
    Scale shared = ForecastCharts.scale(calm);
    return new TonightPage(
        troubled.stream().map(one -> row(view, ForecastCard.of(request, view, one))).toList(),
        unanswered(request, view, troubled),
        calm.stream().map(one -> row(view, ForecastCard.of(request, view, one, shared))).toList(),
        all.stream().filter(isLater).map(Forecast::occurrence).toList(),
        view.graph().size());
  }

  private static DeadlineRow row(LiveView view, ForecastCard card) {
    return new DeadlineRow(card, OccurrenceMark.recent(view, card.occurrence().deadline()));
  }

  private static List<UnansweredPage> unanswered(
      PageRequest request, LiveView view, List<Forecast> shown) {
    Set<Occurrence.Key> keys =
        shown.stream()
            .filter(one -> one.status() != Status.HELD)
            .map(one -> one.occurrence().key())
            .collect(Collectors.toSet());
    Stores stores = request.backend().stores();
    return stores.calls().open().stream()
        .filter(call -> !call.test() && call.stage() != Call.CallState.ACKNOWLEDGED)
        .filter(
            call ->
                view.pagingState().incidents().stream()
                    .noneMatch(
                        part ->
                            part.id().equals(call.incident())
                                && part.part().route() == call.route()
                                && part.pagedOccurrences().stream().anyMatch(keys::contains)))
        .map(
            call ->
                new UnansweredPage(
                    stores
                        .events()
                        .find(call.page())
                        .map(page -> page.event().words())
                        .orElse(Text.EMPTY),
                    AnswerPanel.of(request, call, List.of(), call.incident())))
        .toList();
  }

  public int deadlines() {
    return troubled.size() + calm.size() + later.size();
  }

  public Text title() {
    long landedLate =
        calm.stream()
            .filter(row -> row.card().forecast().landed() > row.card().occurrence().due())
            .count();
    if (deadlines() == 0) {
      return PagePhrase.FIRST_START.text();
    }
    if (!troubled.isEmpty()) {
      return PagePhrase.TITLE_NEED_ATTENTION.text(troubled.size(), deadlines());
    }
    if (!unanswered.isEmpty()) {
      return PagePhrase.TITLE_UNACKNOWLEDGED.text();
    }
    if (calm.isEmpty()) {
      return PagePhrase.TITLE_NONE_DUE.text();
    }
    return landedLate > 0
        ? PagePhrase.TITLE_LANDED_LATE.text(landedLate, deadlines())
        : PagePhrase.TITLE_ALL_WELL.text();
  }
}
