package dev.daybreak.app.print;

import static dev.daybreak.core.time.Times.NONE;
import static java.util.Objects.requireNonNull;

import dev.daybreak.core.deadline.Occurrence;
import dev.daybreak.core.plan.RunKey;
import dev.daybreak.core.settings.Policy;
import dev.daybreak.core.time.WallClock;
import dev.daybreak.watch.backtest.Backtest;
import dev.daybreak.watch.backtest.Scorecard;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A backtest's result: the policies side by side, then one policy's calls and misses. */
public final class ScorecardTable {
  private static final int MOST_DEADLINES_NAMED = 3;

  private final Terminal out;
  private final WallClock clock;
  private final Backtest.Result result;

  public ScorecardTable(Terminal out, WallClock clock, Backtest.Result result) {
    this.out = out;
    this.clock = clock;
    this.result = result;
  }

  public void print(Policy listed) {
    out.line(
        "Backtest from "
            + clock.dated(result.from())
            + " to "
            + clock.dated(result.until())
            + " ("
            + clock.zone()
            + ")");
    out.blank();
    out.table(
        Stream.concat(
                Stream.of(List.of("", "FORECAST", "CLASSIC")),
                Scorecard.FIGURES.stream()
                    .map(
                        figure ->
                            List.of(
                                figure.name().en(),
                                figure.value().apply(card(Policy.FORECAST)),
                                figure.value().apply(card(Policy.CLASSIC)))))
            .toList());
    String name = listed.name().toLowerCase(Locale.ROOT);
    printCalls(card(listed), name);
    printUnwarned(card(listed), name);
  }

  private Scorecard card(Policy policy) {
    return requireNonNull(result.scorecards().get(policy));
  }

  private void printCalls(Scorecard card, String policy) {
    out.blank();
    out.line(
        card.calls().isEmpty()
            ? "The " + policy + " policy would have called nobody."
            : "Calls under the " + policy + " policy");
    if (card.calls().isEmpty()) {
      return;
    }
    List<List<String>> rows = new ArrayList<>();
    rows.add(List.of("CALLED", "OUTCOME", "DEADLINES", "CULPRIT"));
    for (Scorecard.Call call : card.calls()) {
      List<String> names =
          call.outcomes().stream()
              .map(outcome -> outcome.occurrence().deadline().name())
              .distinct()
              .toList();
      String more =
          names.size() > MOST_DEADLINES_NAMED
              ? " and " + (names.size() - MOST_DEADLINES_NAMED) + " more"
              : "";
      RunKey culprit = call.page().culprit();
      rows.add(
          List.of(
              clock.dated(call.page().at()),
              call.outcome().en(),
              names.stream().limit(MOST_DEADLINES_NAMED).collect(Collectors.joining(", ")) + more,
              culprit == null ? "no single task" : culprit.task()));
    }
    out.blank();
    out.table(rows);
  }

  private void printUnwarned(Scorecard card, String policy) {
    if (card.unwarned().isEmpty()) {
      return;
    }
    out.blank();
    out.line("Late nights that the " + policy + " policy did not warn of in time");
    out.blank();
    List<List<String>> rows = new ArrayList<>();
    rows.add(List.of("DUE", "OUTCOME", "CALLED", "DEADLINE", "THE PAGER, AT THE WARNING TIME"));
    for (Scorecard.Unwarned one : card.unwarned()) {
      Occurrence occurrence = one.outcome().occurrence();
      rows.add(
          List.of(
              clock.dated(occurrence.due()),
              one.outcome().lateness().en(),
              one.pagedAt() == NONE ? "never" : clock.clock(one.pagedAt(), occurrence.due()),
              occurrence.deadline().name(),
              one.reason().isEmpty() ? "saw no trouble" : one.reason()));
    }
    out.table(rows);
  }
}
