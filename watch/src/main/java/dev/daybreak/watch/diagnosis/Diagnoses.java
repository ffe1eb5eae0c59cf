package dev.daybreak.watch.diagnosis;

import static dev.daybreak.core.time.Times.MINUTE;
import static java.util.Objects.requireNonNull;

import dev.daybreak.core.diagnosis.Diagnosis;
import dev.daybreak.core.metric.Selector;
import dev.daybreak.core.metric.SeriesKey;
import dev.daybreak.core.paging.Event;
import dev.daybreak.core.run.RunKey;
import dev.daybreak.messages.Text;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The engine pollers, and which job or executor each linked task runs as. No method here waits for
 * an engine.
 */
public record Diagnoses(List<EnginePoller> enginePollers, Map<String, TaskLink> taskLinks) {
  public static final MetricRule BACK_PRESSURE =
      new MetricRule(
          "back-pressure",
          new Selector(EnginePoller.JOB_PRESSURE, SeriesKey.OWN, "", Selector.EACH_HOST),
          MetricRule.Statistic.MEAN,
          true,
          700,
          5 * MINUTE,
          "",
          false);

  /** A job or executor on an engine. */
  public record TaskLink(String engine, String subject) {}

  public Optional<EnginePoller> enginePoller(String task) {
    return Optional.ofNullable(taskLinks.get(task))
        .flatMap(
            tie ->
                enginePollers.stream().filter(one -> one.name().equals(tie.engine())).findFirst());
  }

  public Optional<Diagnosis> of(String task) {
    return enginePoller(task)
        .map(enginePoller -> enginePoller.of(requireNonNull(taskLinks.get(task)).subject()));
  }

  public Optional<Diagnosis> of(@Nullable RunKey culprit) {
    return culprit == null ? Optional.empty() : of(culprit.task());
  }

  public Event explain(Event event) {
    return of(event.culprit())
        .filter(any -> event.type() != Event.Type.RESOLVED && event.hold().isEmpty())
        .map(
            diagnosis ->
                event.with(
                    event.occurrences(), Text.lines(List.of(event.words(), diagnosis.words()))))
        .orElse(event);
  }

  /** Explains the cause of a job's back pressure. Returns empty text for any other series. */
  public Text explain(SeriesKey key) {
    return Text.sentences(
        enginePollers.stream()
            .filter(
                one ->
                    key.name().equals(EnginePoller.JOB_PRESSURE)
                        && key.labels().equals(SeriesKey.label("engine", one.name())))
            .map(one -> one.of(key.host()).words())
            .toList());
  }
}
