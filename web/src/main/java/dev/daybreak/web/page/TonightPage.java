package dev.daybreak.web.page;

import dev.daybreak.core.deadline.Occurrence;
import dev.daybreak.core.deadline.OccurrenceFinder;
import dev.daybreak.core.forecast.Forecast;
import dev.daybreak.core.forecast.Situation;
import dev.daybreak.core.forecast.Status;
import dev.daybreak.core.settings.Timing;
import dev.daybreak.messages.PagePhrase;
import dev.daybreak.messages.Text;
import dev.daybreak.watch.notify.EventRouter;
import dev.daybreak.watch.people.Roster;
import dev.daybreak.watch.people.TeamFilter;
import dev.daybreak.watch.port.channel.Call;
import dev.daybreak.watch.port.store.Stores;
import dev.daybreak.watch.query.LiveView;
import dev.daybreak.web.chart.ForecastCharts;
import dev.daybreak.web.chart.Scale;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * Whether the reports will be on time and, if not, who must do what by when.
 *
 * @param unanswered the pages that nobody has acknowledged and that no card shows
 * @param moreTroubled those in trouble for which there is no room to show a card
 * @param folded the calm ones by team, when there are too many to show each with its range
 * @param later the occurrences that are on track and not due soon
 * @param elsewhere how many reports of the teams that are left out need attention
 */
public record TonightPage(
    Text title,
    List<DeadlineRow> troubled,
    List<Forecast> moreTroubled,
    List<UnansweredPage> unanswered,
    List<DeadlineRow> calm,
    Map<String, List<Forecast>> folded,
    List<Occurrence> later,
    long elsewhere,
    int tasks) {
  private static final int MOST_CARDS = 8;
  private static final int MOST_ROWS = 25;

  public record DeadlineRow(ForecastCard card, List<OccurrenceMark> recent) {}

  public record UnansweredPage(Text words, AnswerPanel answers) {}

  static TonightPage of(PageRequest request) {
    LiveView view = request.backend().views().current();
    Situation situation = view.situation();
    long now = situation.now();
    TeamFilter filter = request.teams();
    List<Forecast> everyTeam =
        situation.settings().deadlines().stream()
            .map(deadline -> situation.outlook(situation.representativeOccurrence(deadline)))
            .sorted(
                Comparator.<Forecast>comparingInt(one -> Status.WORST_FIRST.indexOf(one.status()))
                    .thenComparing(one -> !landedLate(one))
                    .thenComparing(
                        one -> one.occurrence().due() < now - OccurrenceFinder.CURRENT_SPAN)
                    .thenComparing(
                        one -> one.estimate() == null ? 0 : -Math.rint(one.estimate().miss() * 5)))
            .toList();
    List<Forecast> all =
        everyTeam.stream().filter(one -> filter.test(one.occurrence().deadline())).toList();
    Predicate<Forecast> isLater =
        one ->
            one.status() == Status.ON_TRACK
                && one.occurrence().due() > now + OccurrenceFinder.CURRENT_SPAN
                && !(one.occurrence().deadline().timing() instanceof Timing.Fresh);
    List<Forecast> troubled = all.stream().filter(one -> one.status().needsAttention()).toList();
    List<Forecast> carded =
        troubled.stream()
            .limit(MOST_CARDS)
            .map(one -> situation.forecast(one.occurrence()))
            .toList();
    List<Forecast> calm =
        all.stream()
            .filter(one -> !one.status().needsAttention())
            .filter(isLater.negate())
            .toList();
    boolean folds = calm.size() > MOST_ROWS;
    List<UnansweredPage> unanswered = unanswered(request, view, carded, filter);
    Scale shared = ForecastCharts.scale(calm);
    return new TonightPage(
        (filter.teams().isEmpty() ? Text.EMPTY : Text.plain(filter.names() + " · "))
            .plus(title(all.size(), troubled.size(), unanswered.size(), calm)),
        carded.stream()
            .map(one -> row(request, view, ForecastCard.of(request, view, one)))
            .toList(),
        troubled.subList(carded.size(), troubled.size()),
        unanswered,
        folds
            ? List.of()
            : calm.stream()
                .map(one -> row(request, view, ForecastCard.of(request, view, one, shared)))
                .toList(),
        folds
            ? calm.stream()
                .collect(
                    Collectors.groupingBy(
                        one -> one.occurrence().deadline().team(),
                        TreeMap::new,
                        Collectors.toList()))
            : Map.of(),
        all.stream().filter(isLater).map(Forecast::occurrence).toList(),
        everyTeam.stream().filter(one -> one.status().needsAttention()).count() - troubled.size(),
        view.graph().size());
  }

  private static boolean landedLate(Forecast forecast) {
    return forecast.landed() > forecast.occurrence().due();
  }

  private static DeadlineRow row(PageRequest request, LiveView view, ForecastCard card) {
    return new DeadlineRow(
        card,
        OccurrenceMark.recent(request.backend().context(), view, card.occurrence().deadline()));
  }

  private static List<UnansweredPage> unanswered(
      PageRequest request, LiveView view, List<Forecast> shown, TeamFilter filter) {
    Set<Occurrence.Key> keys =
        shown.stream()
            .filter(one -> one.status() != Status.HELD)
            .map(one -> one.occurrence().key())
            .collect(Collectors.toSet());
    Stores stores = request.backend().stores();
    EventRouter calls = request.backend().context().notifier().reader();
    Roster roster = request.backend().config().recipients().roster();
    return stores.calls().open().stream()
        .filter(call -> !call.test() && call.stage() != Call.CallState.ACKNOWLEDGED)
        .filter(
            call ->
                filter.teams().isEmpty()
                    || calls.hasReached(call, request.requester().person().name())
                    || calls.deadlines(call).stream()
                        .anyMatch(name -> filter.teams().contains(roster.info(name).team())))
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

  private static Text title(int deadlines, int troubled, int unanswered, List<Forecast> calm) {
    long landedLate = calm.stream().filter(TonightPage::landedLate).count();
    if (deadlines == 0) {
      return PagePhrase.FIRST_START.text();
    }
    if (troubled > 0) {
      return PagePhrase.TITLE_NEED_ATTENTION.text(troubled, deadlines);
    }
    if (unanswered > 0) {
      return PagePhrase.TITLE_UNACKNOWLEDGED.text();
    }
    if (calm.isEmpty()) {
      return PagePhrase.TITLE_NONE_DUE.text();
    }
    return landedLate > 0
        ? PagePhrase.TITLE_LANDED_LATE.text(landedLate, deadlines)
        : PagePhrase.TITLE_ALL_WELL.text();
  }

  /** How many of a team's calm reports have each badge. */
  public static Map<Badge, Long> counts(List<Forecast> some) {
    return some.stream()
        .collect(Collectors.groupingBy(Badge::of, LinkedHashMap::new, Collectors.counting()));
  }
}
