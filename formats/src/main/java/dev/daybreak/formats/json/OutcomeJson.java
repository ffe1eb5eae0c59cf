package dev.daybreak.formats.json;

import dev.daybreak.core.deadline.Occurrence;
import dev.daybreak.core.deadline.Outcome;
import dev.daybreak.core.time.WallClock;
import dev.daybreak.messages.Names;
import org.jspecify.annotations.Nullable;

/** An occurrence and how it went. */
public record OutcomeJson(String deadline, String due, String outcome, @Nullable String landed) {
  public static OutcomeJson of(Outcome outcome) {
    Occurrence occurrence = outcome.occurrence();
    WallClock clock = occurrence.deadline().clock();
    return new OutcomeJson(
        occurrence.deadline().name(),
        clock.iso(occurrence.due()),
        Names.lower(outcome.kind()),
        JsonTimes.orNull(clock, outcome.landed()));
  }
}
