package dev.daybreak.web.page;

import static dev.daybreak.web.page.Tag.tag;

import dev.daybreak.core.BadInputException;
import dev.daybreak.core.deadline.Occurrence;
import dev.daybreak.core.forecast.Forecast;
import dev.daybreak.core.outbox.Button;
import dev.daybreak.core.outbox.Delivery;
import dev.daybreak.core.outbox.Posted;
import dev.daybreak.core.paging.Event;
import dev.daybreak.core.paging.Incident;
import dev.daybreak.core.paging.Situation;
import dev.daybreak.core.store.NightStore;
import dev.daybreak.core.text.Text;
import dev.daybreak.watch.metric.Breach;
import dev.daybreak.watch.scan.Hold;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What is open, and all that was told of one incident. */
public record IncidentPages(Visit visit) {
  private static final int MOST_EVENTS = 200;
  private static final int MOST_EARLIER = 30;
  private static final int MOST_NIGHTS = 12;

  public Page all() {
    NightStore store = visit.backend().nights();
    List<Hold> holds = visit.backend().commands().approvals().open();
    List<List<Incident>> open =
        store.ledger().byId().values().stream()
            .sorted(Comparator.comparing(parts -> !hasPaged(parts)))
            .toList();
    List<Breach> breaches = Breach.open(store);
    Set<String> listed =
        Stream.of(
                holds.stream().map(Hold::incident),
                open.stream().map(parts -> parts.get(0).id()),
                breaches.stream().map(Breach::incident))
            .flatMap(Function.identity())
            .collect(Collectors.toCollection(HashSet::new));
    boolean quiet = listed.isEmpty();
    List<Event> earlier =
        store.events("", MOST_EVENTS).stream()
            .map(Posted::event)
            .filter(event -> listed.add(event.incident()))
            .limit(MOST_EARLIER)
            .toList();
    return new Page(
        Text.of("Incidents and approvals", "事件与审批"),
        tag(
            "div",
            quiet
                ? tag("p.card", Parts.badge("good", Text.of("Nothing is open", "没有未解决的事件")))
                : null,
            holds.stream().map(this::hold),
            cards(open.stream().limit(MOST_EARLIER).toList()),
            open.size() > MOST_EARLIER
                ? Parts.note(Text.of("And {0} more.", "另有 {0} 项。", open.size() - MOST_EARLIER))
                : null,
            breaches.stream()
                .map(one -> opened(one.incident(), "at_risk", Text.of("Rule", "规则"), one.opened())),
            earlier.isEmpty()
                ? null
                : Parts.card(
                    Text.of("Earlier", "更早的事件"),
                    Parts.list(
                        earlier.stream()
                            .map(
                                event ->
                                    List.of(
                                        heading(event).add(link(event.incident())),
                                        tag("div.words", event.words())))))),
        true);
  }

  private static boolean hasPaged(List<Incident> parts) {
    return parts.stream().anyMatch(part -> !part.pagedNights().isEmpty());
  }

  private List<Tag> cards(List<List<Incident>> incidents) {
    return visit
        .backend()
        .scanner()
        .look(
            (situation, ledger) -> {
              List<Occurrence> listed = incidents.isEmpty() ? List.of() : situation.listed();
              return incidents.stream().map(parts -> card(parts, situation, listed)).toList();
            });
  }

  /** An incident is described by what is still wrong, route by route. */
  private Tag card(List<Incident> parts, Situation situation, List<Occurrence> listed) {
    Incident first = parts.get(0);
    Answering answering = new Answering(visit, situation);
    String tone = hasPaged(parts) ? "late" : "idle";
    Text kind = hasPaged(parts) ? Text.of("Paged", "已呼叫") : Text.of("Notice", "通知");
    if (parts.stream().allMatch(part -> part.nights().isEmpty())) {
      return opened(first.id(), tone, kind, first.openedAt())
          .add(answering.to(Optional.empty(), answering.retry(first.culprit()), null));
    }
    Tag card =
        tag(
            "section.card.toned." + tone,
            tag(
                "div.row",
                Parts.badge(tone, kind),
                tag("h3", link(first.id())),
                tag("span.dim", visit.time(first.openedAt()))));
    for (Incident part : parts) {
      List<Forecast> nights =
          listed.stream()
              .filter(one -> part.nights().containsKey(one.key()))
              .limit(MOST_NIGHTS)
              .map(situation::forecast)
              .toList();
      nights.forEach(
          one ->
              card.add(
                  tag(
                      "p.words",
                      Parts.badge(one),
                      " ",
                      Parts.occurrence(one.occurrence(), one.occurrence().deadline().name()),
                      " ",
                      Parts.sentence(one.why()))));
      card.add(
          answering.to(
              answering.callOf(part),
              answering.retry(nights.isEmpty() ? null : nights.get(0).culprit()),
              null));
    }
    return card;
  }

  private static Tag link(String id) {
    return Parts.link(Parts.url("/incident", "id", id), id);
  }

  private Tag opened(String id, String tone, Text kind, long since) {
    Optional<Event> last =
        visit.backend().nights().events(id, 20).stream()
            .map(Posted::event)
            .filter(event -> event.type() != Event.Type.ACKNOWLEDGED)
            .min(Comparator.comparing(event -> event.type() != Event.Type.PAGE));
    return tag(
        "section.card.toned." + tone,
        tag(
            "div.row",
            Parts.badge(tone, kind),
            tag("h3", link(id)),
            tag("span.dim", visit.time(since)),
            last.map(Event::culprit).map(run -> Parts.task(run.task()))),
        last.map(event -> tag("p.words", event.words())));
  }

  private Tag hold(Hold hold) {
    return tag(
        "section.card.toned.held",
        tag(
            "div.row",
            Parts.badge("held", Text.of("Approval", "待审批")),
            tag("h3", Parts.link(Parts.url("/incident", "id", hold.incident()), hold.name())),
            tag("span.dim", visit.time(hold.since()))),
        tag("p.words", tag("b", hold.summary())),
        tag(
            "dl",
            Parts.fact(Parts.TASK, Parts.task(hold.run().task())),
            Parts.fact(Text.of("Cycle", "周期"), hold.run().cycle().text(visit.clock())),
            Parts.fact(
                Text.of("Waiting", "受影响"),
                String.join(", ", visit.backend().commands().approvals().deadlines(hold)))),
        visit.buttons(Button.decide(hold.id())));
  }

  private Tag heading(Event event) {
    String tone =
        switch (event.type()) {
          case PAGE -> "late";
          case JOINED -> "at_risk";
          case APPROVAL -> "held";
          case NOTICE -> "idle";
          case ACKNOWLEDGED, RESOLVED -> "good";
        };
    return tag(
        "div.row", tag("b", visit.time(event.at())), Parts.badge(tone, event.type().words()));
  }

  public Page one() {
    String id = visit.get("id");
    NightStore store = visit.backend().nights();
    List<Posted> events = new ArrayList<>(id.isEmpty() ? List.of() : store.events(id, MOST_EVENTS));
    if (events.isEmpty()) {
      throw new BadInputException("there is no incident " + BadInputException.quote(id));
    }
    Collections.reverse(events);
    Map<String, List<Delivery>> deliveries =
        store.deliveries(id).stream().collect(Collectors.groupingBy(one -> one.posted().id()));
    return new Page(
        Text.of("Incident {0}", "事件 {0}", id),
        tag(
            "div",
            visit.backend().commands().approvals().open().stream()
                .filter(hold -> hold.incident().equals(id))
                .map(this::hold),
            cards(Stream.ofNullable(store.ledger().byId().get(id)).toList()),
            Parts.card(
                Text.of("Timeline", "时间线"),
                Parts.list(
                    events.stream()
                        .map(
                            one ->
                                List.of(
                                    heading(one.event())
                                        .add(
                                            Optional.ofNullable(one.event().culprit())
                                                .map(run -> Parts.task(run.task())),
                                            Parts.log(one.event().url())),
                                    tag("p.words", one.event().words()),
                                    deliveries.containsKey(one.id())
                                        ? deliveries.get(one.id()).stream()
                                            .map(IncidentPages::delivery)
                                            .toList()
                                        : tag(
                                            "small", Text.of("It was sent nowhere.", "没有发送。"))))))),
        true);
  }

  private static Tag delivery(Delivery one) {
    Tag result =
        switch (one.progress()) {
          case SENT ->
              switch (one.receipt().outcome()) {
                case UNKNOWN, AWAITED -> Parts.badge("good", Text.of("sent", "已发送"));
                case ANSWERED -> Parts.badge("good", Text.of("picked up", "已接听"));
                case ACKNOWLEDGED -> Parts.badge("good", Text.of("acknowledged there", "已在该服务中确认"));
                case NO_ANSWER, UNREACHABLE ->
                    Parts.badge("bad", Text.of("did not get through", "未接通"));
              };
          case PENDING ->
              one.tries() == 0
                  ? Parts.badge("idle", Text.of("queued", "待发送"))
                  : Parts.badge(
                      "bad", Text.of("not sent yet, tries: {0}", "尚未送达，已试 {0} 次", one.tries()));
          case DROPPED -> Parts.badge("unknown", Text.of("dropped", "已放弃"));
        };
    return tag(
        "div.row",
        result,
        tag(
            "small",
            one.channel(),
            one.person().isEmpty() ? "" : " → " + one.person(),
            " ",
            one.error()));
  }
}
