package dev.daybreak.web.page;

import dev.daybreak.core.deadline.Outcome;
import dev.daybreak.core.forecast.Forecast;
import dev.daybreak.core.forecast.Status;
import dev.daybreak.core.paging.Event;
import dev.daybreak.core.run.AttemptState;
import dev.daybreak.messages.Names;
import dev.daybreak.messages.PagePhrase;
import dev.daybreak.messages.Phrase;
import dev.daybreak.messages.Text;
import dev.daybreak.watch.port.channel.Delivery;
import dev.daybreak.watch.scorecard.Scorecard;
import java.util.Locale;

/**
 * A few words in a colour, with a sign so that the colour is never the only hint. The {@code tone}
 * is a class of the style sheet.
 */
public record Badge(String tone, Text words) {
  public static Badge of(String tone, Phrase words) {
    return new Badge(tone, words.text());
  }

  public static Badge of(boolean well, Phrase good, Phrase bad) {
    return of(well ? "good" : "bad", well ? good : bad);
  }

  /** An occurrence that landed after its due time is never green. */
  public static Badge of(Status status, long landed, long due) {
    if (landed > due) {
      return of("late", PagePhrase.LANDED_LATE);
    }
    // Plain text marks trouble with capitals or brackets, which a badge does not need.
    Text words =
        Text.computed(
            language -> {
              String plain = status.words().in(language).replaceAll("[\\p{Ps}\\p{Pe}]", "");
              return plain.substring(0, 1).toUpperCase(Locale.ROOT)
                  + plain.substring(1).toLowerCase(Locale.ROOT);
            });
    return new Badge(
        status == Status.DELIVERED || status == Status.SKIPPED ? "idle" : Names.lower(status),
        words);
  }

  public static Badge of(Forecast forecast) {
    return of(forecast.status(), forecast.landed(), forecast.occurrence().due());
  }

  public static Badge of(AttemptState state) {
    return new Badge(
        state.failure()
            ? "bad"
            : state == AttemptState.SUCCESS
                ? "good"
                : state == AttemptState.RUNNING ? "running" : "idle",
        state.words());
  }

  public static Badge of(Event.Type type) {
    return new Badge(
        switch (type) {
          case PAGE -> "late";
          case JOINED -> "at_risk";
          case APPROVAL -> "held";
          // An incident also ends when its report lands late or its hold is rejected, so an end is
          // never green.
          case NOTICE, RESOLVED -> "idle";
          case ACKNOWLEDGED -> "running";
        },
        type.words());
  }

  public static Badge of(Delivery delivery) {
    return switch (delivery.progress()) {
      case SENT ->
          switch (delivery.receipt().outcome()) {
            case UNKNOWN, AWAITED -> of("good", PagePhrase.SENT);
            case ANSWERED -> of("good", PagePhrase.PICKED_UP);
            case ACKNOWLEDGED -> of("good", PagePhrase.ACKNOWLEDGED_THERE);
            case NO_ANSWER, UNREACHABLE -> of("bad", PagePhrase.NOT_THROUGH);
          };
      case PENDING ->
          delivery.tries() == 0
              ? of("idle", PagePhrase.QUEUED)
              : new Badge("bad", PagePhrase.NOT_SENT_YET.text(delivery.tries()));
      case DROPPED -> of("unknown", PagePhrase.DROPPED);
    };
  }

  public static Badge of(Scorecard.ScoredCall call) {
    return new Badge(
        call.needless()
            ? "at_risk"
            : call.outcomes().stream().anyMatch(Outcome::late)
                ? "late"
                : call.outcomes().stream().anyMatch(one -> one.kind() == Outcome.OutcomeKind.OPEN)
                    ? "unknown"
                    : "good",
        call.outcome());
  }

  public String sign() {
    return switch (tone) {
      case "late", "bad" -> "✕";
      case "at_risk" -> "▲";
      case "held" -> "‖";
      case "on_track" -> "●";
      case "running" -> "▸";
      case "idle" -> "○";
      case "unknown" -> "?";
      default -> "✓";
    };
  }
}
