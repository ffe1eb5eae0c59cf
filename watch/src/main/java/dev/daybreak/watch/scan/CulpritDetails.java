package dev.daybreak.watch.scan;

import dev.daybreak.core.finding.Findings;
import dev.daybreak.core.forecast.Situation;
import dev.daybreak.core.graph.Graph;
import dev.daybreak.core.graph.Task;
import dev.daybreak.core.paging.Event;
import dev.daybreak.core.run.Attempt;
import dev.daybreak.core.run.RunKey;
import dev.daybreak.messages.EventPhrase;
import dev.daybreak.messages.Text;
import dev.daybreak.watch.ingest.SourcePoller;
import dev.daybreak.watch.port.source.RunError;
import dev.daybreak.watch.port.store.RunStore;
import java.util.List;
import java.util.Optional;

/**
 * Adds to an event what a server knows of its culprit: the link to its log, and the error that it
 * gave.
 */
record CulpritDetails(Situation situation, RunStore runs, List<SourcePoller> pollers) {
  private static final int MOST_INNER = 3;

  Event addTo(Event event) {
    RunKey culprit = event.culprit();
    Graph graph = situation.fit().model().graph();
    int task = culprit == null ? -1 : graph.id(culprit.task());
    if (culprit == null
        || task < 0
        || event.type() == Event.Type.RESOLVED
        || !event.hold().isEmpty()) {
      return event;
    }
    RunKey logged =
        graph.host(task) < 0 ? culprit : new RunKey(graph.name(graph.host(task)), culprit.cycle());
    String url =
        pollers.stream()
            .map(poller -> poller.logUrl(logged, situation.attempt(logged)))
            .filter(link -> !link.isEmpty())
            .findFirst()
            .orElse(event.url());
    List<Text> inner =
        Findings.failedInside(situation.fit().model(), task, culprit.cycle().second()).stream()
            .limit(MOST_INNER)
            .map(graph::task)
            .map(one -> innerError(one, new RunKey(one.name(), culprit.cycle())))
            .toList();
    return event.withDetails(
        url,
        !inner.isEmpty()
            ? Text.lines(inner)
            : excerpt(culprit).map(lines -> EventPhrase.ERROR.text(lines)).orElse(Text.EMPTY));
  }

  private Text innerError(Task task, RunKey run) {
    Object name =
        task.owner().isEmpty() ? task.name() : EventPhrase.OWNED_BY.text(task.name(), task.owner());
    return excerpt(run)
        .map(lines -> EventPhrase.ERROR_IN.text(name, lines))
        .orElse(EventPhrase.FAILED_INSIDE.text(name));
  }

  /** An earlier attempt's error would mislead, so it is left out. */
  private Optional<String> excerpt(RunKey run) {
    Attempt attempt = situation.attempt(run);
    return attempt == null || !attempt.state().ended()
        ? Optional.empty()
        : runs.error(run).filter(error -> error.ended() >= attempt.opened()).map(RunError::excerpt);
  }
}
