package dev.daybreak.core.run;

import dev.daybreak.core.time.WallClock;
import dev.daybreak.messages.CommonPhrase;
import dev.daybreak.messages.Text;

/** Identifies a run across decisions. */
public record RunKey(String task, Cycle cycle) {

  public Text words(WallClock clock) {
    return CommonPhrase.TASK_AND_CYCLE.text(task, cycle.text(clock));
  }
}
