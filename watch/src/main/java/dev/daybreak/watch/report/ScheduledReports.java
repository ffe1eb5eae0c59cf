package dev.daybreak.watch.report;

import static dev.daybreak.core.time.Times.HOUR;

import dev.daybreak.core.advice.AdviceReport;
import dev.daybreak.core.forecast.Situation;
import dev.daybreak.core.paging.Event;
import dev.daybreak.core.settings.Deadline;
import dev.daybreak.messages.Text;
import dev.daybreak.watch.config.RuntimeConfig;
import dev.daybreak.watch.context.WatchContext;
import dev.daybreak.watch.people.TeamFilter;
import dev.daybreak.watch.port.store.SentReportStore;
import dev.daybreak.watch.scan.ScanStatus;
import dev.daybreak.watch.scan.WatchedDeadlines;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Sends the evening check, the roll-call, the digests and the weekly report at their times, and
 * each new warning once.
 */
public record ScheduledReports(WatchContext watch, WatchedDeadlines watched) {
  /** A report whose time came while the server was down is still sent up to this much later. */
  private static final long LATEST = 5 * HOUR;

  public void sendDue() {
    ScanStatus status = watch.scanStatus().get();
    if (!status.isSettled()) {
      return;
    }
    sendNewWarnings(status.warnings());
    RuntimeConfig config = watch.config();
    LocalDateTime local =
        LocalDateTime.ofInstant(Instant.ofEpochSecond(watch.now()), config.settings().zone());
    LocalDate today = local.toLocalDate();
    sendOnce(
        "evening",
        config.routine().evening(),
        local,
        () ->
            EveningCheck.notice(
                watch.views().current().situation(), status, config.recipients().roster()));
    if (isDue("roll-call-" + today, config.routine().rollCall(), local)) {
      send("roll-call-" + today, rollCalls("roll-call-" + today));
    }
    if (today.getDayOfWeek() == DayOfWeek.MONDAY) {
      sendOnce("week", config.routine().rollCall(), local, () -> week(today));
    }
    String digest = "digest-" + today;
    if (isDue(digest, config.routine().digest(), local)) {
      List<Event> digests = new ArrayList<>();
      OwnerDigest.of(watch.views().model().model(), watch.now())
          .forEach(
              (owner, words) ->
                  digests.add(
                      new Event(
                          Event.Type.NOTICE,
                          watch.now(),
                          digest + "-" + (digests.size() + 1),
                          null,
                          owner,
                          "",
                          List.of(),
                          words,
                          "")));
      send(digest, digests);
    }
  }

  /** One for each team that has channels of its own, and one for all other reports. */
  private List<Event> rollCalls(String id) {
    Situation situation = watch.views().current().situation();
    Predicate<Deadline> routed =
        deadline ->
            situation.settings().routes().stream()
                .anyMatch(
                    route ->
                        route.owners().isEmpty()
                            && route.deadlines().contains(deadline.name())
                            && !route.channels().isEmpty());
    List<Event> events = new ArrayList<>();
    RollCall.reports(situation, watch.config().routine(), TeamFilter.ALL).stream()
        .collect(
            Collectors.groupingBy(
                report ->
                    routed.test(report.occurrence().deadline())
                        ? report.occurrence().deadline().team()
                        : "",
                TreeMap::new,
                Collectors.toList()))
        .forEach(
            (team, reports) ->
                events.add(
                    new Event(
                        Event.Type.NOTICE,
                        watch.now(),
                        team.isEmpty() ? id : id + "-" + team,
                        null,
                        "",
                        "",
                        team.isEmpty()
                            ? List.of()
                            : reports.stream().map(report -> report.occurrence().key()).toList(),
                        RollCall.text(situation, reports),
                        "")));
    return events;
  }

  private Text week(LocalDate today) {
    AdviceReport advice = RecentAdvice.of(watch);
    return Text.lines(
        List.of(
            new AttributionReport(
                    Attribution.of(watch, today.minusDays(7), today.minusDays(1), TeamFilter.ALL))
                .text(),
            advice.advice().isEmpty() ? Text.EMPTY : advice.text(RecentAdvice.MOST_IN_CHAT)));
  }

  private long secondsWatching() {
    return watch.now() - watched.earliest(watch.now());
  }

  /**
   * Sends each warning once. A new server sends none in its first hour, when it would warn about
   * every task that its user has not loaded yet.
   */
  private void sendNewWarnings(List<Text> warnings) {
    SentReportStore sent = watch.stores().sentReports();
    List<Text> news =
        warnings.stream()
            .filter(warning -> secondsWatching() >= HOUR && !sent.wasSent(warning.english()))
            .toList();
    if (!news.isEmpty()) {
      watch
          .notifier()
          .dispatch(
              router -> {
                news.forEach(warning -> sent.markSent(warning.english(), router.now()));
                router.post(
                    Event.plain(
                        Event.Type.NOTICE,
                        router.now(),
                        "daybreak-" + router.now(),
                        Text.lines(news)));
              });
    }
  }

  private void sendOnce(
      String name, @Nullable LocalTime time, LocalDateTime local, Supplier<Text> words) {
    String id = name + "-" + local.toLocalDate();
    if (isDue(id, time, local)) {
      Text text = words.get();
      send(
          id,
          text.isEmpty()
              ? List.of()
              : List.of(Event.plain(Event.Type.NOTICE, watch.now(), id, text)));
    }
  }

  private boolean isDue(String id, @Nullable LocalTime time, LocalDateTime local) {
    return time != null
        && !local.toLocalTime().isBefore(time)
        && Duration.between(time, local.toLocalTime()).toSeconds()
            < Math.min(LATEST, secondsWatching())
        && !watch.stores().sentReports().wasSent(id);
  }

  private void send(String id, List<Event> events) {
    watch
        .notifier()
        .dispatch(
            router -> {
              watch.stores().sentReports().markSent(id, router.now());
              events.forEach(router::post);
            });
  }
}
