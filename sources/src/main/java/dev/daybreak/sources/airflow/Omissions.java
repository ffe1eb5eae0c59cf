package dev.daybreak.sources.airflow;

import static dev.daybreak.core.time.Times.DAY;

import dev.daybreak.core.input.BadInputException;
import dev.daybreak.messages.SourcePhrase;
import dev.daybreak.messages.Text;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Names the things that were left out because they could not be read. Each is shown for a day. */
final class Omissions {
  private static final int MOST = 50;

  private final Map<Text, Long> notedAt = new LinkedHashMap<>();
  private long now;

  void beginPoll(long at) {
    now = at;
    notedAt.values().removeIf(noted -> now - noted > DAY);
  }

  void add(Text note) {
    if (notedAt.size() < MOST || notedAt.containsKey(note)) {
      notedAt.put(note, now);
    }
  }

  /**
   * Reads a run or one of its task instances. If it has an impossible value, such as a date in
   * 1970, it is left out.
   */
  void guard(String dag, String run, Runnable reading) {
    try {
      reading.run();
    } catch (BadInputException e) {
      add(SourcePhrase.RUN_LEFT_OUT.text(dag, run, e));
    }
  }

  List<Text> notes() {
    return List.copyOf(notedAt.keySet());
  }
}
