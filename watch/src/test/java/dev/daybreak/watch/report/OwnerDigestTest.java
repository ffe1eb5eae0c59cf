package dev.daybreak.watch.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.daybreak.messages.Text;
import dev.daybreak.watch.Story;
import dev.daybreak.watch.replay.Replay;
import java.util.Map;
import org.junit.jupiter.api.Test;

class OwnerDigestTest {
  private static Map<String, Text> digests(Story story) {
    Replay replay = new Replay(story.history());
    return OwnerDigest.of(replay.fitAt(story.at("09:00")).model(), story.at("09:00"));
  }

  @Test
  void anOrdinaryDayHasNoDigest() {
    assertThat(digests(Story.chain("08:00").before(2, "load", "success 100m"))).isEmpty();
  }

  @Test
  void eachOwnerReadsOfTheirOwnTasks() {
    Map<String, Text> digests =
        digests(
            Story.chain("08:00")
                .tonight("load", "success 100m")
                .tonight("extract", "pause 30m, success 30m")
                .before(2, "publish", "success 20m")
                .before(1, "publish", "success 20m")
                .tonight("publish", "success 20m"));
    assertThat(digests.get("load-team").english())
        .endsWith("\nload took 1h40m, where it usually takes 40m.");
    assertThat(digests.get("extract-team").english())
        .endsWith("\nextract waited 30m longer than usual to start.");
    assertThat(digests.get("publish-team").english())
        .contains("publish now takes about 20m, where it used to take 5m");
  }
}
