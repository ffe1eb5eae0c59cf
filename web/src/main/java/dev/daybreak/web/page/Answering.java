package dev.daybreak.web.page;

import static dev.daybreak.core.time.Times.NONE;
import static dev.daybreak.web.page.Tag.tag;

import dev.daybreak.core.finding.Finding;
import dev.daybreak.core.forecast.Forecast;
import dev.daybreak.core.forecast.Status;
import dev.daybreak.core.outbox.Button;
import dev.daybreak.core.paging.Incident;
import dev.daybreak.core.paging.Ledger;
import dev.daybreak.core.text.Text;
import dev.daybreak.watch.outbox.Call;
import dev.daybreak.watch.scan.Hold;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Where an incident's call stands, and the buttons that answer it. */
record Answering(Visit visit) {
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
                    .filter(incident -> incident.nights().containsKey(forecast.occurrence().key()))
                    .findFirst()
                    .map(
                        incident ->
                            to(
                                incident,
                                Parts.link(
                                    Parts.url("/incident", "id", incident.id()),
                                    Text.of("Timeline", "时间线")))))
        .orElse(null);
  }

  Tag to(Incident incident, @Nullable Tag link) {
    Optional<Call> call =
        Call.open(visit.backend().nights()).stream()
            .filter(one -> one.incident().equals(incident.id()))
            .findFirst();
    List<Button> buttons = new ArrayList<>();
    call.filter(one -> one.stage() != Call.Stage.ACKNOWLEDGED)
        .map(one -> one.incident() + "/" + one.number())
        .ifPresent(
            page ->
                buttons.addAll(
                    List.of(
                        Button.of("Acknowledge", "确认", "ack " + page),
                        Button.of("Snooze 30m", "暂缓 30 分钟", "snooze " + page + " 30m"))));
    if (!visit.backend().scanner().orders().steerings().isEmpty()
        && incident.told().stream()
            .anyMatch(
                told ->
                    told.run().equals(incident.culprit())
                        && told.kind() == Finding.Kind.FAILED
                        && incident.failedAt() != NONE)) {
      buttons.add(Button.of("Retry", "重试", "retry " + incident.id()));
    }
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

  private Text words(Call call) {
    Text paged = Text.time(visit.clock(), call.at(), visit.backend().now());
    return switch (call.stage()) {
      case ACKNOWLEDGED -> Text.of("Acknowledged by {0}.", "已由 {0} 确认。", call.by());
      case SNOOZED ->
          Text.of(
              "Snoozed by {0} until {1}.",
              "{0} 已暂缓到 {1}。",
              call.by(),
              Text.time(visit.clock(), call.next(), visit.backend().now()));
      case UNSENT -> Text.of("It would have paged at {0}.", "本应在 {0} 呼叫。", paged);
      case RINGING, UNANSWERED, OVER ->
          Text.of("Paged at {0}, not acknowledged.", "{0} 已呼叫，尚未确认。", paged);
    };
  }
}
