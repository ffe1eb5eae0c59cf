package dev.daybreak.web.page;

import static dev.daybreak.core.time.Times.DAY;
import static dev.daybreak.core.time.Times.NONE;

import dev.daybreak.core.deadline.Occurrence;
import dev.daybreak.core.deadline.OccurrenceFinder;
import dev.daybreak.core.deadline.Outcome;
import dev.daybreak.core.forecast.Forecast;
import dev.daybreak.core.forecast.PathStep;
import dev.daybreak.core.forecast.Situation;
import dev.daybreak.core.forecast.Status;
import dev.daybreak.core.input.BadInputException;
import dev.daybreak.core.settings.Deadline;
import dev.daybreak.core.time.WallClock;
import dev.daybreak.messages.PagePhrase;
import dev.daybreak.messages.Text;
import dev.daybreak.watch.check.PromiseNotes;
import dev.daybreak.watch.port.store.RecordedForecast;
import dev.daybreak.watch.query.LiveView;
import dev.daybreak.watch.report.RecentLandings;
import dev.daybreak.web.chart.PathChart;
import java.time.LocalDate;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One occurrence of one deadline, and the deadline's record.
 *
 * @param sameDay the date's occurrences, if it has several
 * @param shown null if nothing is due on the date, or the date is too long ago
 * @param notes what it rests on that nobody has stated, and what to write about that
 * @param newerLate a later occurrence than the one shown, if it is late now
 * @param live whether the page is fetched again every few seconds
 */
public record DeadlinePage(
    Deadline deadline,
    LocalDate date,
    List<OccurrenceMark> sameDay,
    @Nullable ShownOccurrence shown,
    List<RecordedForecast> forecasts,
    RecentLandings landings,
    List<Text> notes,
    @Nullable Occurrence newerLate,
    boolean live) {
  private static final int MOST_LANDINGS = 400;
  private static final int MOST_REASONS = 12;
  private static final int MOST_LATE_ONES = 12;

  /** The {@code paging} says why Daybreak calls for it, or does not. */
  public record ShownOccurrence(
      ForecastCard card, Text paging, @Nullable PathChart path, WhatIfForm whatIf) {}

  static DeadlinePage of(PageRequest request) {
    LiveView view = request.backend().views().current();
    Situation situation = view.situation();
    Deadline deadline =
        situation.settings().deadlines().stream()
            .filter(one -> one.name().equals(request.get("name")))
            .findFirst()
            .orElseThrow(
                () ->
                    new BadInputException(
                        PagePhrase.NO_SUCH_DEADLINE.text(Text.quote(request.get("name")))));
    WallClock clock = deadline.clock();
    Occurrence representativeOccurrence = situation.representativeOccurrence(deadline);
    long asked =
        request.get("due").matches("\\d{1,10}") ? Long.parseLong(request.get("due")) : NONE;
    LocalDate date =
        asked != NONE
            ? LocalDate.ofEpochDay(clock.day(asked))
            : request.get("date").isEmpty()
                ? LocalDate.ofEpochDay(representativeOccurrence.day())
                : request.backend().date(request.get("date"), clock, 0);
    List<Outcome> ofDate =
        date.toEpochDay() > clock.day(situation.now()) + 400
            ? List.of()
            : request
                .backend()
                .context()
                .outcomes()
                .between(
                    situation,
                    deadline,
                    clock.instant(date.toEpochDay() * DAY),
                    clock.instant((date.toEpochDay() + 1) * DAY) - 1);
    PromiseNotes notes =
        new PromiseNotes(situation.fit().occurrenceFinder(), deadline, situation.now());
    Occurrence chosen =
        (asked != NONE
                ? asked == representativeOccurrence.due()
                : date.toEpochDay() == representativeOccurrence.day())
            ? representativeOccurrence
            : withRuns(view, choose(asked, ofDate));
    long due = chosen != null ? chosen.due() : asked;
    List<RecordedForecast> forecasts =
        request
            .backend()
            .stores()
            .forecasts()
            .of(
                deadline.name(),
                due != NONE ? due : clock.instant(date.toEpochDay() * DAY),
                due != NONE ? due : clock.instant((date.toEpochDay() + 1) * DAY) - 1);
    return new DeadlinePage(
        deadline,
        date,
        ofDate.size() < 2 ? List.of() : OccurrenceMark.of(ofDate),
        chosen == null ? null : show(request, view, chosen),
        forecasts,
        RecentLandings.of(request.backend().context(), situation, deadline, MOST_LANDINGS),
        situation.guarded(
            deadline,
            () ->
                Stream.concat(notes.linesToWrite().stream(), notes.assumptions().stream()).toList(),
            List::of),
        representativeOccurrence.due()
                    > (due != NONE ? due : clock.instant(date.toEpochDay() * DAY))
                && situation.status(representativeOccurrence) == Status.LATE
            ? representativeOccurrence
            : null,
        asked != NONE
            || representativeOccurrence.equals(chosen)
            || date.toEpochDay() >= clock.day(situation.now()) - 1
            || (chosen != null && situation.status(chosen).needsAttention()));
  }

  /** An occurrence with its runs; null if those are no longer in memory. */
  private static @Nullable Occurrence withRuns(LiveView view, @Nullable Occurrence one) {
    if (one == null || one.recorded() == null) {
      return one;
    }
    return one.due()
            < Math.min(
                view.situation().now() - OccurrenceFinder.CURRENT_SPAN, view.heldSince() + 2 * DAY)
        ? null
        : view.situation().fit().occurrenceFinder().of(one.deadline(), one.recorded());
  }

  /**
   * The one with the due that was asked for. If none was, the date's last late one, or else its
   * last one.
   */
  private static @Nullable Occurrence choose(long due, List<Outcome> ofDate) {
    List<Outcome> wanted =
        ofDate.stream()
            .filter(one -> due != NONE ? one.occurrence().due() == due : one.late())
            .toList();
    List<Outcome> among = wanted.isEmpty() && due == NONE ? ofDate : wanted;
    return among.isEmpty() ? null : among.get(among.size() - 1).occurrence();
  }

  private static ShownOccurrence show(PageRequest request, LiveView view, Occurrence occurrence) {
    Forecast forecast = view.situation().forecast(occurrence);
    List<PathStep> steps = view.situation().steps(occurrence, List.of());
    return new ShownOccurrence(
        ForecastCard.of(request, view, forecast),
        forecast.status() == Status.LANDED ? Text.EMPTY : view.explain().reason(occurrence),
        steps.isEmpty() ? null : PathChart.of(steps, occurrence, view.situation().now()),
        WhatIfForm.of(request, view, occurrence, steps));
  }

  public String urlOf(int daysLater) {
    return Urls.of("/deadline", "name", deadline.name(), "date", date.plusDays(daysLater));
  }

  /**
   * The last few forecasts whose status or reason was new. A change in numbers alone does not
   * count.
   */
  public List<RecordedForecast> changes() {
    List<String> gists =
        forecasts.stream()
            .map(one -> one.status() + one.paging().english().replaceAll("\\d+", ""))
            .toList();
    return last(
        MOST_REASONS,
        IntStream.range(0, gists.size())
            .filter(i -> i == 0 || !gists.get(i).equals(gists.get(i - 1)))
            .mapToObj(forecasts::get)
            .toList());
  }

  public long onTime() {
    return landings.occurrences().stream().filter(one -> one.counts() && !one.late()).count();
  }

  public long counted() {
    return landings.occurrences().stream().filter(Outcome::counts).count();
  }

  public List<Occurrence> lastLateOnes() {
    return last(
        MOST_LATE_ONES,
        landings.occurrences().stream().filter(Outcome::late).map(Outcome::occurrence).toList());
  }

  public String label(Occurrence occurrence) {
    return deadline.onceADay()
        ? LocalDate.ofEpochDay(occurrence.day()).toString()
        : deadline.clock().dated(occurrence.due()).substring(9);
  }

  private static <T> List<T> last(int most, List<T> all) {
    return all.subList(Math.max(0, all.size() - most), all.size());
  }
}
