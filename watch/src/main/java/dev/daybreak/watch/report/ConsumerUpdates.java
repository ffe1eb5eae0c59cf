package dev.daybreak.watch.report;

import static dev.daybreak.core.time.Times.DAY;
import static dev.daybreak.core.time.Times.HOUR;
import static dev.daybreak.core.time.Times.NONE;

import dev.daybreak.core.deadline.Occurrence;
import dev.daybreak.core.forecast.Forecast;
import dev.daybreak.core.forecast.Situation;
import dev.daybreak.core.forecast.Status;
import dev.daybreak.core.paging.Event;
import dev.daybreak.core.settings.Deadline;
import dev.daybreak.core.settings.Route;
import dev.daybreak.core.time.TimeText;
import dev.daybreak.messages.ReportPhrase;
import dev.daybreak.messages.Text;
import dev.daybreak.watch.context.WatchContext;
import java.util.List;
import java.util.function.LongConsumer;

/**
 * Tells those who read a report that it is late and when to expect it, and then that it has landed.
 * No task or error is named.
 */
public record ConsumerUpdates(WatchContext watch) {
  /** A late occurrence is followed for this long, to say when it lands. */
  private static final long LONGEST_FOLLOWED = 3 * DAY;

  public void send() {
    List<Route> routes = watch.settings().routes();
    if (routes.stream().allMatch(route -> route.consumers().isEmpty())
        || !watch.scanStatus().get().isSettled()) {
      return;
    }
    Situation situation = watch.views().current().situation();
    for (Deadline deadline : situation.settings().deadlines()) {
      List<String> channels = Route.consumers(routes, deadline.name());
      long from =
          Math.max(
              watchedSince(situation, deadline) - situation.fit().occurrenceFinder().span(deadline),
              situation.now() - Math.min(LONGEST_FOLLOWED, 48 * deadline.window()));
      if (!channels.isEmpty()) {
        List<Occurrence> occurrences =
            situation.guarded(
                deadline,
                () ->
                    situation
                        .fit()
                        .occurrenceFinder()
                        .between(
                            deadline,
                            from,
                            situation.now()
                                + Math.max(
                                    deadline.warning(),
                                    situation.fit().occurrenceFinder().span(deadline))),
                List::<Occurrence>of);
        occurrences.forEach(one -> update(situation, one, occurrences, channels));
      }
    }
  }

  private static long watchedSince(Situation situation, Deadline deadline) {
    return situation.conditions().watchedSince().getOrDefault(deadline.name(), situation.now());
  }

  private void update(
      Situation situation, Occurrence occurrence, List<Occurrence> all, List<String> channels) {
    ConsumerRecord told = ConsumerRecord.of(watch.stores().sentReports(), occurrence);
    // A task that was never seen may well have met a due time from before it was watched.
    boolean current =
        occurrence.due()
                > situation.now() - situation.fit().occurrenceFinder().span(occurrence.deadline())
            && (!occurrence.namesUnknownTask()
                || occurrence.due() >= watchedSince(situation, occurrence.deadline()));
    boolean near = occurrence.due() <= situation.now() + occurrence.deadline().warning();
    if (!(current && near) && !told.ever()) {
      return;
    }
    Forecast forecast = situation.outlook(occurrence);
    ConsumerStatus status = ConsumerStatus.of(forecast);
    boolean over = forecast.status() != Status.ON_TRACK && !forecast.status().needsAttention();
    boolean replaced =
        !over
            && !current
            && all.stream()
                .anyMatch(
                    later ->
                        later.due() > occurrence.due() && situation.status(later) == Status.LANDED);
    // A new time is told when the delay passes one hour, then two, four and so on.
    int doublings =
        status.expected() == NONE
            ? 0
            : Long.SIZE
                - Long.numberOfLeadingZeros(
                    Math.max(0, status.expected() - occurrence.due()) / HOUR);
    if ((over || replaced) && told.late(0)) {
      tell(
          situation,
          occurrence,
          over ? status.text() : ReportPhrase.CONSUMER_REPLACED.text(),
          channels,
          told::markOver);
    } else if (!replaced && status.late() && !told.late(doublings) && (current || !told.late(0))) {
      tell(situation, occurrence, status.text(), channels, now -> told.markLate(doublings, now));
    }
  }

  private void tell(
      Situation situation,
      Occurrence occurrence,
      Text status,
      List<String> channels,
      LongConsumer mark) {
    Text words =
        ReportPhrase.FOR_CONSUMERS.text(
            occurrence.deadline().name(),
            TimeText.at(occurrence.deadline().clock(), occurrence.due(), situation.now()),
            status);
    watch
        .notifier()
        .dispatch(
            router -> {
              mark.accept(router.now());
              router.postToGroups(
                  new Event(
                      Event.Type.NOTICE,
                      router.now(),
                      ConsumerRecord.idOf(occurrence),
                      null,
                      "",
                      "",
                      List.of(occurrence.key()),
                      words,
                      ""),
                  channels);
            });
  }
}
