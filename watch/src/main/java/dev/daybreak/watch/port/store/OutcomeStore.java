package dev.daybreak.watch.port.store;

import dev.daybreak.core.deadline.Occurrence;
import dev.daybreak.core.run.RunKey;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How each occurrence went, under the name and due that it had then. */
public interface OutcomeStore {
  /**
   * An occurrence that has fallen due.
   *
   * @param run its {@link Occurrence#lastRun}
   * @param warning the seconds of notice that the deadline asked for
   * @param landed {@link Times#NONE} until it has landed
   * @param repaired whether a person had to act for it to land
   */
  record RecordedOutcome(
      Occurrence.Key occurrence,
      @Nullable RunKey run,
      long warning,
      long landed,
      boolean repaired) {}

  /** Saves them, and that all occurrences due up to an instant have been recorded. */
  void record(List<RecordedOutcome> outcomes, long upTo);

  /**
   * The instant up to which outcomes are recorded, or {@link Times#NONE} before the first
   * recording.
   */
  long recordedUpTo();

  /** In order of due. */
  List<RecordedOutcome> since(long firstDue);

  /** Those that have not landed, in order of due. */
  List<RecordedOutcome> openSince(long firstDue);
}
