package dev.daybreak.watch.report;

import dev.daybreak.core.deadline.Occurrence;
import dev.daybreak.core.run.RunKey;
import dev.daybreak.core.settings.Timing;
import dev.daybreak.watch.port.store.SentReportStore;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What a report's readers have been told about one occurrence. It can become late again after they
 * heard that it was over, as when its run is cleared, and each such time is a new round.
 *
 * @param ids the occurrence by its due time, which may be moved, and by its run, whose name may
 *     have been only a guess
 * @param round how many times they have heard that it is over
 */
record ConsumerRecord(SentReportStore sent, List<String> ids, int round) {
  static String idOf(Occurrence occurrence) {
    return occurrence.deadline().name()
        + "-"
        + occurrence.deadline().clock().iso(occurrence.due()).substring(0, 16);
  }

  static ConsumerRecord of(SentReportStore sent, Occurrence occurrence) {
    RunKey run =
        occurrence.deadline().timing() instanceof Timing.Fresh ? null : occurrence.lastRun();
    List<String> ids =
        run == null || occurrence.namesUnknownTask()
            ? List.of(idOf(occurrence))
            : List.of(
                idOf(occurrence), occurrence.deadline().name() + " run " + run.cycle().second());
    ConsumerRecord told = new ConsumerRecord(sent, ids, 0);
    while (told.late(0) && told.has("over")) {
      told = new ConsumerRecord(sent, ids, told.round + 1);
    }
    return told;
  }

  boolean ever() {
    return round > 0 || late(0);
  }

  /**
   * Whether they have heard in this round that it is late, by a delay that has doubled so many
   * times.
   */
  boolean late(int doublings) {
    return has("late " + doublings);
  }

  void markLate(int doublings, long now) {
    IntStream.rangeClosed(0, doublings).forEach(step -> mark("late " + step, now));
  }

  void markOver(long now) {
    mark("over", now);
  }

  private boolean has(String news) {
    return marks(news).anyMatch(sent::wasSent);
  }

  private void mark(String news, long now) {
    marks(news).forEach(mark -> sent.markSent(mark, now));
  }

  private Stream<String> marks(String news) {
    return ids.stream().map(id -> id + " " + round + " " + news);
  }
}
