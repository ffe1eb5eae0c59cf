package dev.daybreak.core.advice;

import static dev.daybreak.core.time.Times.MINUTE;

import dev.daybreak.core.time.TimeText;
import dev.daybreak.messages.AdvicePhrase;
import dev.daybreak.messages.Text;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A change that has been replayed. Its {@code text} says what to do and gives the evidence. */
record Proposal(
    Advice.AdviceKind kind,
    @Nullable String task,
    @Nullable String pool,
    long amount,
    Text text,
    Saving saving) {
  /** The {@code late} are how many occurrences of each deadline were late. */
  Advice toAdvice(Map<String, Integer> late) {
    List<String> deadlines = saving.deadlines();
    Text names = Text.names(3, deadlines.stream().map(Text::plain).toList());
    Text result =
        AdvicePhrase.RESULT.text(
            saving.total(),
            deadlines.stream().mapToInt(name -> late.getOrDefault(name, 0)).sum(),
            TimeText.length(saving.seconds()),
            names);
    return new Advice(
        kind,
        task,
        pool,
        amount,
        deadlines,
        saving.total(),
        Math.round(saving.seconds() / (double) MINUTE),
        Text.sentences(List.of(text, result)));
  }
}
