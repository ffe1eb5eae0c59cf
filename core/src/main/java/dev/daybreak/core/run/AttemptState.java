package dev.daybreak.core.run;

import dev.daybreak.messages.FindingPhrase;
import dev.daybreak.messages.Phrase;
import dev.daybreak.messages.Text;

/**
 * How far an attempt has come. Of two rows for one attempt, the one further down this list wins.
 */
public enum AttemptState {
  WAITING,
  QUEUED,
  RUNNING,
  PAUSED,
  /** The attempt failed, and the scheduler says that it will try again. */
  RETRYING,
  SKIPPED,
  FAILED,
  KILLED,
  SUCCESS;

  public boolean ended() {
    return compareTo(PAUSED) > 0;
  }

  public boolean failure() {
    return this == RETRYING || this == FAILED || this == KILLED;
  }

  public boolean finished() {
    return this == SUCCESS || this == SKIPPED;
  }

  public Text words() {
    Phrase phrase =
        switch (this) {
          case WAITING -> FindingPhrase.STATE_WAITING;
          case QUEUED -> FindingPhrase.STATE_QUEUED;
          case RUNNING -> FindingPhrase.STATE_RUNNING;
          case PAUSED -> FindingPhrase.STATE_PAUSED;
          case RETRYING -> FindingPhrase.STATE_RETRYING;
          case SKIPPED -> FindingPhrase.STATE_SKIPPED;
          case FAILED -> FindingPhrase.STATE_FAILED;
          case KILLED -> FindingPhrase.STATE_KILLED;
          case SUCCESS -> FindingPhrase.STATE_SUCCESS;
        };
    return phrase.text();
  }
}
