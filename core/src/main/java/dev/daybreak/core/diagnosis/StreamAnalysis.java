package dev.daybreak.core.diagnosis;

import static dev.daybreak.core.time.Times.MINUTE;
import static dev.daybreak.core.time.Times.NONE;

import dev.daybreak.core.time.TimeText;
import dev.daybreak.messages.DiagnosisPhrase;
import dev.daybreak.messages.Text;
import java.util.List;

/**
 * Finds what keeps a streaming job's results from arriving, although its records may flow freely.
 */
public final class StreamAnalysis {
  private static final long LEAST_LAG = 10;
  private static final long LONG_LAG = 15 * MINUTE;

  private StreamAnalysis() {}

  /** Adds to, or replaces, what was found from how the job spends its time. */
  public static Diagnosis refine(Diagnosis flow, StreamFigures figures) {
    Diagnosis known = flow.with(figures);
    StreamFigures.Failures failures = figures.failures();
    if (failures.looping()) {
      return known.instead(
          Diagnosis.DiagnosisVerdict.FAILING,
          null,
          DiagnosisPhrase.CRASH_LOOP.text(
              failures.count(),
              Diagnosis.time((double) failures.oldestAge()),
              failures.exception()),
          DiagnosisPhrase.ADVICE_FIX_EXCEPTION.text());
    }
    StreamFigures.Watermark watermark = figures.watermark();
    if (watermark != null && StreamFigures.Watermark.isAhead(watermark.lag())) {
      Text from =
          watermark.origin() == null
              ? Text.EMPTY
              : DiagnosisPhrase.TIMESTAMP_FROM.text(
                  watermark.origin().name(), watermark.origin().subtask());
      return known.instead(
          Diagnosis.DiagnosisVerdict.DROPPING,
          watermark.origin(),
          Text.sentences(
              List.of(
                  DiagnosisPhrase.WATERMARK_AHEAD.text(
                      TimeText.length(-watermark.lag()), figures.lateRecords()),
                  from)),
          DiagnosisPhrase.ADVICE_FILTER_TIMESTAMPS.text());
    }
    boolean behind = watermark != null && isBehind(watermark);
    if (flow.verdict().trouble()
        && (flow.verdict() != Diagnosis.DiagnosisVerdict.STARVED
            || figures.checkpoints() == null
            || !figures.checkpoints().stalled())) {
      return watermark != null && behind && watermark.at() != NONE
          ? known.and(DiagnosisPhrase.ALSO_BEHIND.text(Diagnosis.time((double) watermark.lag())))
          : known;
    }
    StreamFigures.JobCheckpoints checkpoints = figures.checkpoints();
    if (checkpoints != null && checkpoints.stalled() && !flow.vertices().isEmpty()) {
      Text error =
          checkpoints.error().isEmpty()
              ? Text.EMPTY
              : DiagnosisPhrase.CHECKPOINT_ERROR.text(checkpoints.error());
      return known.instead(
          Diagnosis.DiagnosisVerdict.UNCOMMITTED,
          null,
          Text.sentences(
              List.of(
                  DiagnosisPhrase.NO_CHECKPOINT.text(Diagnosis.time((double) checkpoints.age())),
                  error)),
          DiagnosisPhrase.ADVICE_SEE_CHECKPOINTS.text());
    }
    return watermark != null && behind ? lagging(known, watermark) : known;
  }

  private static boolean isBehind(StreamFigures.Watermark watermark) {
    double lost = (1 - watermark.speed()) * watermark.measuredOver();
    return watermark.lag() >= LONG_LAG
        || (watermark.lag() >= LEAST_LAG && lost >= Math.min(MINUTE, watermark.measuredOver() / 2));
  }

  private static Diagnosis lagging(Diagnosis known, StreamFigures.Watermark watermark) {
    Text lag = Diagnosis.time((double) watermark.lag());
    Text state =
        watermark.at() == NONE
            ? DiagnosisPhrase.NO_WATERMARK_YET.text(lag)
            : DiagnosisPhrase.WATERMARK_BEHIND.text(lag, Diagnosis.percent(watermark.speed()));
    Text holder =
        watermark.origin() == null
            ? Text.EMPTY
            : DiagnosisPhrase.HELD_BACK_BY.text(
                watermark.origin().name(), watermark.origin().subtask());
    return known.instead(
        Diagnosis.DiagnosisVerdict.LAGGING,
        watermark.origin(),
        Text.sentences(List.of(state, holder)),
        watermark.speed() > 0
            ? DiagnosisPhrase.ADVICE_SEE_INPUT.text()
            : DiagnosisPhrase.ADVICE_IDLENESS.text());
  }
}
