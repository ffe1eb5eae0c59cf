package dev.daybreak.web.page;

import static dev.daybreak.web.page.Tag.tag;

import dev.daybreak.core.deadline.Occurrence;
import dev.daybreak.core.forecast.Forecast;
import dev.daybreak.core.forecast.Status;
import dev.daybreak.core.outbox.Button;
import dev.daybreak.core.outbox.Call;
import dev.daybreak.core.paging.Incident;
import dev.daybreak.core.paging.Ledger;
import dev.daybreak.core.paging.Situation;
import dev.daybreak.core.plan.RunKey;
import dev.daybreak.core.run.Attempt;
import dev.daybreak.core.text.Text;
import dev.daybreak.watch.scan.Hold;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Where an incident's call stands, and the buttons that answer it. */
record Answering(Visit visit, Situation situation) {
  @Nullable Tag to(Forecast forecast, Ledger ledger) {
    Optional<Hold> hold =
        visit.backend().commands().approvals().open().stream()
            .filter(
                one ->
                    forecast.status() == Status.HELD
                        && visit
                            .backend()
                            .commands()
                            .approvals()
                            .deadlines(one)
                            .contains(forecast.occurrence().deadline().name()))
            .findFirst();
    return hold.map(
            one ->
                tag(
                    "div",
                    tag("p.words", tag("b", one.summary())),
                    visit.buttons(Button.decide(one.id()))))
        .or(
            () ->
                ledger.incidents().stream()
                    .filter(part -> part.nights().containsKey(forecast.occurrence().key()))
                    .findFirst()
                    .map(
                        part ->
                            to(
                                part.pagedNights().contains(forecast.occurrence().key())
                                    ? callOf(part)
                                    : Optional.empty(),
                                retry(forecast.culprit()),
                                timeline(part.id()))))
        .orElse(null);
  }

  static Tag timeline(String incident) {
    return Parts.link(Parts.url("/incident", "id", incident), Text.of("Timeline", "时间线"));
  }

  Optional<Call> callOf(Incident part) {
    return visit.backend().nights().calls().of(part.id()).stream()
        .filter(call -> call.open() && call.route() == part.part().route())
        .findFirst();
  }

  /** It names the task and the cycle, so that it acts on this card's culprit and no other. */
  List<Button> retry(@Nullable RunKey culprit) {
    if (culprit == null || visit.backend().scanner().orders().steerings().isEmpty()) {
      return List.of();
    }
    Attempt attempt = situation.attempt(culprit);
    return attempt == null || !attempt.state().failure()
        ? List.of()
        : List.of(
            Button.of(
                "Retry",
                "重试",
                "retry " + culprit.task() + " " + culprit.cycle().text(visit.clock())));
  }

  Tag to(Optional<Call> call, List<Button> actions, @Nullable Tag link) {
    List<Button> buttons = new ArrayList<>();
    call.filter(one -> one.stage() != Call.Stage.ACKNOWLEDGED)
        .ifPresent(
            one ->
                buttons.addAll(
                    List.of(
                        Button.of("Acknowledge", "确认", "ack " + one.name()),
                        Button.of("Snooze 30m", "暂缓 30 分钟", "snooze " + one.name() + " 30m"))));
    buttons.addAll(actions);
    return tag(
        "div.row.spread",
        visit.buttons(buttons),
        tag(
            "span.row",
            tag(
                "span.dim",
                call.map(this::words).orElse(Text.of("Nobody has been paged.", "尚未呼叫。"))),
            link));
  }

  /** The pages that nobody has acknowledged, but for those that some cards show already. */
  List<Tag> unacknowledged(List<Forecast> shown, Ledger ledger) {
    Set<Occurrence.Key> keys =
        shown.stream()
            .filter(one -> one.status() != Status.HELD)
            .map(one -> one.occurrence().key())
            .collect(Collectors.toSet());
    return visit.backend().nights().calls().open().stream()
        .filter(call -> !call.test() && call.stage() != Call.Stage.ACKNOWLEDGED)
        .filter(
            call ->
                ledger.incidents().stream()
                    .noneMatch(
                        part ->
                            part.id().equals(call.incident())
                                && part.part().route() == call.route()
                                && part.pagedNights().stream().anyMatch(keys::contains)))
        .map(
            call ->
                tag(
                    "section.card.toned.late",
                    tag("div.row", Parts.badge("late", Text.of("Unanswered page", "未确认的呼叫"))),
                    Optional.ofNullable(visit.backend().nights().event(call.page()))
                        .map(page -> tag("p.words", page.event().words())),
                    to(Optional.of(call), List.of(), timeline(call.incident()))))
        .toList();
  }

  private Text words(Call call) {
    Text paged = Text.time(visit.clock(), call.at(), visit.backend().now());
    return switch (call.stage()) {
      case ACKNOWLEDGED -> Text.of("Acknowledged by {0}.", "已由 {0} 确认。", call.by());
      case SNOOZED ->
          Text.of(
              "Snoozed by {0} until {1}.",
              "{0} 已暂缓到 {1}。",
              call.by(),
              Text.time(visit.clock(), call.turn().next(), visit.backend().now()));
      case UNSENT -> Text.of("It would have paged at {0}.", "本应在 {0} 呼叫。", paged);
      case RINGING, UNANSWERED, OVER ->
          Text.of("Paged at {0}, not acknowledged.", "{0} 已呼叫，尚未确认。", paged);
    };
  }
}
