package dev.daybreak.watch.diagnosis;

import static dev.daybreak.core.time.Times.MINUTE;
import static java.util.Objects.requireNonNull;

import dev.daybreak.core.diagnosis.Diagnosis;
import dev.daybreak.core.metric.MetricRule;
import dev.daybreak.core.metric.Selector;
import dev.daybreak.core.metric.SeriesKey;
import dev.daybreak.core.paging.Event;
import dev.daybreak.core.plan.RunKey;
import dev.daybreak.core.text.Text;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The engines, and the job or executor that each of some tasks is. Nothing here waits for an
 * engine.
 */
public record Diagnoses(List<Examiner> examiners, Map<String, Tie> ties) {
  public static final MetricRule BACK_PRESSURE =
      new MetricRule(
          "back-pressure",
          new Selector(Examiner.JOB_PRESSURE, SeriesKey.OWN, "", Selector.EACH_HOST),
          MetricRule.Statistic.MEAN,
          true,
          700,
          5 * MINUTE,
          "",
          false);

  /** A job or executor on an engine. */
  public record Tie(String engine, String subject) {}

  public Optional<Examiner> examiner(String task) {
    return Optional.ofNullable(ties.get(task))
        .flatMap(
            tie -> examiners.stream().filter(one -> one.name().equals(tie.engine())).findFirst());
  }

  public Optional<Diagnosis> of(String task) {
    return examiner(task).map(examiner -> examiner.of(requireNonNull(ties.get(task)).subject()));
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
                    event.nights(), Text.sentences(List.of(event.words(), diagnosis.words()))))
        .orElse(event);
  }

  /** What is behind a job's back pressure; nothing for any other series. */
  public Text explain(SeriesKey key) {
    return Text.sentences(
        examiners.stream()
            .filter(
                one ->
                    key.name().equals(Examiner.JOB_PRESSURE)
                        && key.labels().equals(SeriesKey.label("engine", one.name())))
            .map(one -> one.of(key.host()).words())
            .toList());
  }
}
