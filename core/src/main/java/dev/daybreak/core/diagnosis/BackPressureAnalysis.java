package dev.daybreak.core.diagnosis;

import dev.daybreak.messages.DiagnosisPhrase;
import dev.daybreak.messages.Text;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Finds what slows a job down. Back-pressured vertices only wait; the bottleneck is the busy vertex
 * downstream of them.
 */
public final class BackPressureAnalysis {
  private static final double SATURATED = 900;
  private static final double BUSY = 500;
  private static final double PRESSED = 200;

  /** The share of its time that a subtask should be planned to work. */
  private static final double PLANNED_LOAD = 0.8;

  private final String job;
  private final List<Vertex> vertices;
  private final double throttle;
  private final Map<String, Double> pressureAbove = new HashMap<>();

  private BackPressureAnalysis(String job, List<Vertex> vertices, double throttle) {
    this.job = job;
    this.vertices = vertices;
    this.throttle = throttle;
    Map<String, Double> passedOn = new HashMap<>();
    for (Vertex vertex : vertices) {
      double above =
          vertex.inputs().stream()
              .mapToDouble(input -> passedOn.getOrDefault(input, 0.0))
              .max()
              .orElse(0);
      pressureAbove.put(vertex.id(), above);
      passedOn.put(vertex.id(), Math.max(above, vertex.max(Subtask::backPressured)));
    }
  }

  /**
   * The verdict on one job.
   *
   * @param vertices upstream first
   * @param throttle how far event time moves in a second, in seconds; 0 if that is not known
   */
  public static Diagnosis diagnose(String job, List<Vertex> vertices, double throttle) {
    return new BackPressureAnalysis(job, vertices, throttle).diagnose();
  }

  private Diagnosis diagnose() {
    for (Vertex vertex : vertices) {
      for (Subtask subtask : vertex.subtasks()) {
        if (subtask.busy() >= SATURATED && !subtask.moving()) {
          return found(
              Diagnosis.DiagnosisVerdict.HUNG,
              vertex,
              subtask.index(),
              DiagnosisPhrase.SUBTASK_HUNG.text(vertex.name(), subtask.index()),
              DiagnosisPhrase.ADVICE_RESTART.text());
        }
      }
    }
    Optional<Vertex> deserted =
        vertices.stream()
            .filter(
                vertex ->
                    vertex.subtasks().isEmpty() && (above(vertex) >= PRESSED || isFed(vertex)))
            .findFirst();
    if (deserted.isPresent()) {
      return found(
          Diagnosis.DiagnosisVerdict.HUNG,
          deserted.get(),
          null,
          DiagnosisPhrase.NO_THREAD_WORKS.text(deserted.get().name()),
          DiagnosisPhrase.THREADS_MAY_BE_DEAD.text());
    }
    return vertices.stream()
        .filter(this::limits)
        .reduce(
            BinaryOperator.maxBy(Comparator.comparingDouble(vertex -> vertex.max(Subtask::busy))))
        .map(this::limiting)
        .orElseGet(this::unlimited);
  }

  /** Whether records are going into a vertex, from an input that has nowhere else to send them. */
  private boolean isFed(Vertex vertex) {
    return vertices.stream()
        .filter(input -> vertex.inputs().contains(input.id()) && input.max(Subtask::out) > 0)
        .anyMatch(
            input ->
                vertices.stream().filter(reader -> reader.inputs().contains(input.id())).count()
                    == 1);
  }

  private boolean limits(Vertex vertex) {
    return vertex.subtasks().stream()
        .anyMatch(
            one ->
                one.busy() >= SATURATED
                    || (one.busy() >= BUSY
                        && one.backPressured() < PRESSED
                        && above(vertex) >= PRESSED));
  }

  private double above(Vertex vertex) {
    return pressureAbove.getOrDefault(vertex.id(), 0.0);
  }

  private Diagnosis limiting(Vertex vertex) {
    Subtask hot =
        vertex.subtasks().stream().max(Comparator.comparingDouble(Subtask::busy)).orElseThrow();
    int others = vertex.subtasks().size() - 1;
    double othersBusy =
        others == 0
            ? hot.busy()
            : (vertex.mean(Subtask::busy) * (others + 1) - hot.busy()) / others;
    Text victims =
        above(vertex) < PRESSED
            ? Text.EMPTY
            : DiagnosisPhrase.INPUT_BACK_PRESSURED.text(Diagnosis.percent(above(vertex) / 1000));
    if (othersBusy > 0.7 * hot.busy()) {
      return found(
          Diagnosis.DiagnosisVerdict.BOTTLENECK,
          vertex,
          null,
          DiagnosisPhrase.BOTTLENECK.text(
              vertex.name(),
              Diagnosis.percent(vertex.mean(Subtask::busy) / 1000),
              Text.number(Math.rint(vertex.records() * 10) / 10),
              victims),
          scaling(vertex));
    }
    if (vertex.records(hot) > 1.4 * (vertex.records() - vertex.records(hot)) / others) {
      return found(
          Diagnosis.DiagnosisVerdict.SKEW,
          vertex,
          hot.index(),
          DiagnosisPhrase.SKEWED_SUBTASK.text(
              vertex.name(),
              hot.index(),
              others + 1,
              Diagnosis.percent(vertex.records(hot) / vertex.records()),
              Diagnosis.percent(hot.busy() / 1000),
              Diagnosis.percent(othersBusy / 1000)),
          DiagnosisPhrase.ADVICE_SPREAD_KEY.text());
    }
    return found(
        Diagnosis.DiagnosisVerdict.BOTTLENECK,
        vertex,
        null,
        DiagnosisPhrase.SLOW_SUBTASK.text(
            vertex.name(),
            hot.index(),
            Diagnosis.percent(hot.busy() / 1000),
            Diagnosis.percent(othersBusy / 1000)),
        DiagnosisPhrase.ADVICE_CHECK_MACHINE.text());
  }

  /**
   * Advice on parallelism. Full back pressure hides how much input is waiting, so the shortfall is
   * then known only if event time falls behind.
   */
  private Text scaling(Vertex vertex) {
    int now = vertex.subtasks().size();
    double shortfall =
        throttle > 0.02 && throttle < 0.9
            ? 1 / throttle
            : above(vertex) >= PRESSED && above(vertex) < SATURATED
                ? 1000 / (1000 - above(vertex))
                : 0;
    Text outside =
        vertices.stream().anyMatch(other -> other.inputs().contains(vertex.id()))
            ? Text.EMPTY
            : DiagnosisPhrase.SINK_MAY_WAIT.text();
    if (now >= vertex.maxParallelism()) {
      return DiagnosisPhrase.AT_MAXIMUM_PARALLELISM.text(now);
    }
    return (shortfall == 0
            ? DiagnosisPhrase.ADVICE_DOUBLE_PARALLELISM.text(now, 2 * now)
            : DiagnosisPhrase.ADVICE_RAISE_PARALLELISM.text(
                now, (long) Math.ceil(now * shortfall / PLANNED_LOAD)))
        .plus(outside);
  }

  private Diagnosis unlimited() {
    List<Subtask> all = vertices.stream().flatMap(vertex -> vertex.subtasks().stream()).toList();
    Optional<Vertex> pressed =
        vertices.stream()
            .filter(vertex -> vertex.max(Subtask::backPressured) >= PRESSED)
            .reduce((first, later) -> later);
    Optional<Vertex> unmeasured =
        vertices.stream()
            .filter(vertex -> !vertex.subtasks().stream().allMatch(Subtask::measured))
            .findFirst();
    if (pressed.isPresent()) {
      return plain(
          Diagnosis.DiagnosisVerdict.UNKNOWN,
          DiagnosisPhrase.PRESSURE_UNEXPLAINED.text(pressed.get().name()));
    }
    if (unmeasured.isPresent() || all.isEmpty()) {
      return plain(
          Diagnosis.DiagnosisVerdict.UNKNOWN,
          DiagnosisPhrase.BUSY_TIME_UNREPORTED.text(unmeasured.map(Vertex::name).orElse(job)));
    }
    if (all.stream().anyMatch(Subtask::moving)) {
      return plain(
          Diagnosis.DiagnosisVerdict.HEALTHY,
          DiagnosisPhrase.NO_BACK_PRESSURE.text(
              Diagnosis.percent(all.stream().mapToDouble(Subtask::busy).max().orElse(0) / 1000)));
    }
    return all.stream().allMatch(one -> one.idle() >= 1000 - PRESSED)
        ? found(
            Diagnosis.DiagnosisVerdict.STARVED,
            null,
            null,
            DiagnosisPhrase.STARVED.text(),
            DiagnosisPhrase.ADVICE_CHECK_INPUT.text())
        : plain(Diagnosis.DiagnosisVerdict.UNKNOWN, DiagnosisPhrase.NO_RECORDS_MOVING.text());
  }

  private Diagnosis plain(Diagnosis.DiagnosisVerdict verdict, Text evidence) {
    return found(verdict, null, null, evidence, Text.EMPTY);
  }

  private Diagnosis found(
      Diagnosis.DiagnosisVerdict verdict,
      @Nullable Vertex vertex,
      @Nullable Integer subtask,
      Text evidence,
      Text remedy) {
    return new Diagnosis(job, verdict, vertex, subtask, evidence, remedy, vertices, List.of());
  }
}
