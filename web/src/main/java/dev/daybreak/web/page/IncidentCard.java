package dev.daybreak.web.page;

import dev.daybreak.core.deadline.Occurrence;
import dev.daybreak.core.forecast.Forecast;
import dev.daybreak.core.paging.Event;
import dev.daybreak.core.paging.Incident;
import dev.daybreak.messages.PagePhrase;
import dev.daybreak.watch.port.channel.StoredEvent;
import dev.daybreak.watch.port.store.RuleBreach;
import dev.daybreak.watch.query.LiveView;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An open incident, described by what is still wrong.
 *
 * @param latest its page or notice, if it threatens no occurrence
 */
public record IncidentCard(
    String id, Badge badge, long openedAt, @Nullable Event latest, List<RouteSection> routes) {
  private static final int MOST_OCCURRENCES = 12;

  /** The occurrences on one of its routes, and that route's call. */
  public record RouteSection(List<Forecast> forecasts, int notShown, AnswerPanel answers) {}

  static List<IncidentCard> of(PageRequest request, List<List<Incident>> incidents) {
    if (incidents.isEmpty()) {
      return List.of();
    }
    LiveView view = request.backend().views().current();
    List<Occurrence> listed = view.situation().listed();
    return incidents.stream().map(parts -> of(request, view, parts, listed)).toList();
  }

  static boolean hasPaged(List<Incident> parts) {
    return parts.stream().anyMatch(part -> !part.pagedOccurrences().isEmpty());
  }

  private static IncidentCard of(
      PageRequest request, LiveView view, List<Incident> parts, List<Occurrence> listed) {
    Incident first = parts.get(0);
    Badge badge =
        hasPaged(parts) ? Badge.of("late", PagePhrase.PAGED) : Badge.of(Event.Type.NOTICE);
    if (parts.stream().allMatch(part -> part.occurrences().isEmpty())) {
      AnswerPanel answers =
          AnswerPanel.of(request, null, AnswerPanel.retry(request, view, first.culprit()), "");
      return new IncidentCard(
          first.id(),
          badge,
          first.openedAt(),
          latest(request, first.id()),
          List.of(new RouteSection(List.of(), 0, answers)));
    }
    List<RouteSection> routes = new ArrayList<>();
    for (Incident part : parts) {
      List<Forecast> forecasts =
          listed.stream()
              .filter(one -> part.occurrences().containsKey(one.key()))
              .limit(MOST_OCCURRENCES)
              .map(view.situation()::forecast)
              .toList();
      routes.add(
          new RouteSection(
              forecasts,
              Math.max(0, part.occurrences().size() - MOST_OCCURRENCES),
              AnswerPanel.of(
                  request,
                  AnswerPanel.callOf(request, part),
                  AnswerPanel.retry(
                      request, view, forecasts.isEmpty() ? null : forecasts.get(0).culprit()),
                  "")));
    }
    return new IncidentCard(first.id(), badge, first.openedAt(), null, routes);
  }

  static IncidentCard of(PageRequest request, RuleBreach breach) {
    return new IncidentCard(
        breach.incident(),
        Badge.of("at_risk", PagePhrase.RULE),
        breach.opened(),
        latest(request, breach.incident()),
        List.of());
  }

  private static @Nullable Event latest(PageRequest request, String id) {
    return request.backend().stores().events().newest(id, 20).stream()
        .map(StoredEvent::event)
        .filter(event -> event.type() != Event.Type.ACKNOWLEDGED)
        .min(Comparator.comparing(event -> event.type() != Event.Type.PAGE))
        .orElse(null);
  }
}
