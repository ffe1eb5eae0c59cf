package dev.daybreak.watch.port.store;

import dev.daybreak.core.deadline.Occurrence;
import dev.daybreak.core.deadline.RecordedOccurrence;
import dev.daybreak.core.time.Times;
import java.util.List;
import java.util.Optional;

/**
 * The record: how each occurrence went, under the name and due that it had then. Nothing in it
 * expires.
 */
public interface OutcomeStore {
  /**
   * One occurrence of the record.
   *
   * @param repaired whether a person had to act for it to land
   * @param fixed whether it was recorded under other terms than its deadline has now
   */
  record StoredOutcome(RecordedOccurrence occurrence, boolean repaired, boolean fixed) {
    public long due() {
      return occurrence.key().due();
    }
  }

  /** A digest of a deadline and the graph under it, and the due up to which earlier terms hold. */
  record StoredTerms(String digest, long fixedUpTo) {}

  /** Saves some and deletes others, together. An outcome that is fixed stays so. */
  void change(List<StoredOutcome> saved, List<Occurrence.Key> deleted);

  /** In order of due, both instants included. An empty name is for all deadlines. */
  List<StoredOutcome> between(String deadline, long firstDue, long lastDue, int most);

  /** At most some of a deadline's newest, in order of due. */
  List<StoredOutcome> newest(String deadline, int most);

  Optional<StoredTerms> terms(String deadline);

  /**
   * Saves a deadline's new terms. With {@code fix}, the outcomes so far become fixed, and those due
   * after an instant are deleted.
   */
  void saveTerms(String deadline, StoredTerms terms, boolean fix, long keptUpTo);

  /** When the record was last brought up to date, or {@link Times#NONE}. */
  long recordedUpTo();

  void saveRecordedUpTo(long instant);
}
