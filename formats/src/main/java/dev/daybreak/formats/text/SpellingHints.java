package dev.daybreak.formats.text;

import static java.util.Objects.requireNonNull;

import dev.daybreak.messages.FormatPhrase;
import dev.daybreak.messages.Text;
import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Suggests what a misspelt name was meant to be. */
public final class SpellingHints {
  private SpellingHints() {}

  /** The closest candidate within some edits, whatever the letter case. */
  public static Optional<String> to(String typed, Collection<String> candidates, int mostEdits) {
    LevenshteinDistance distance = new LevenshteinDistance(mostEdits);
    String wanted = typed.toLowerCase(Locale.ROOT);
    String best = null;
    int least = Integer.MAX_VALUE;
    for (String candidate : candidates) {
      int edits = distance.apply(wanted, candidate.toLowerCase(Locale.ROOT));
      if (edits >= 0
          && (edits < least || (edits == least && candidate.compareTo(requireNonNull(best)) < 0))) {
        least = edits;
        best = candidate;
      }
    }
    return Optional.ofNullable(best);
  }

  /** How an error message ends: with a suggestion if there is a fair one, else with a fallback. */
  public static Text hint(String typed, Collection<String> candidates, Text otherwise) {
    String wanted = typed.toLowerCase(Locale.ROOT);
    return to(typed, candidates, Math.min(12, Math.max(2, typed.length() / 3)))
        .or(
            () ->
                candidates.stream()
                    .filter(
                        name ->
                            wanted.length() > 2 && name.toLowerCase(Locale.ROOT).contains(wanted))
                    .min(
                        Comparator.comparingInt(String::length)
                            .thenComparing(Comparator.naturalOrder())))
        .map(name -> FormatPhrase.DID_YOU_MEAN.text(Text.quote(name)))
        .orElse(otherwise);
  }
}
