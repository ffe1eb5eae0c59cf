package dev.daybreak.metrics;

import dev.daybreak.core.metric.Precision;
import dev.daybreak.store.Database;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jdbi.v3.core.Handle;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Rolls up the windows that have closed or been reopened, and deletes data that is past its
 * retention.
 */
record RollUpJob(
    Database database, SampleStorage sampleStorage, MetricSettings settings, long now) {
  private static final Logger LOG = LoggerFactory.getLogger("daybreak");

  /**
   * Milliseconds to wait after a window closes. Most samples arrive by then, so few windows are
   * rolled up twice.
   */
  private static final long GRACE = 30_000;

  /**
   * Another server may be committing a sample that it took just before its window became too old.
   */
  private static final long LONGEST_COMMIT = Precision.MINUTES.millis();

  static final List<Precision> LEVELS = List.of(Precision.MINUTES, Precision.HOURS, Precision.DAYS);

  /** The windows that are due, oldest first. */
  List<Window> due(Precision precision) {
    return database.read(handle -> new WindowIndex(handle).pending(precision)).stream()
        .filter(window -> window.until() + GRACE <= now)
        .toList();
  }

  void rollUp(Precision precision) {
    long began = System.nanoTime();
    List<Window> done = new ArrayList<>();
    long rows = 0;
    for (Window window : due(precision)) {
      long written =
          Thread.currentThread().isInterrupted()
              ? -1
              : database.change(handle -> rollUp(handle, window));
      if (written >= 0) {
        done.add(window);
        rows += written;
      }
    }
    if (!done.isEmpty()) {
      LOG.info(
          "Rolled up "
              + new Window(precision, done.get(0).since(), done.get(done.size() - 1).until())
              + ": windows "
              + done.size()
              + ", rows "
              + rows
              + ", "
              + (System.nanoTime() - began) / 1_000_000
              + " ms");
    }
  }

  /**
   * Returns the rows written, or -1 if the window must wait. The pending flag is cleared first, so
   * that a sample which arrives meanwhile sets it again.
   */
  private long rollUp(Handle handle, Window window) {
    WindowIndex windows = new WindowIndex(handle);
    if (!windows.mark(window, false)) {
      return -1;
    }
    if (windows.parts(window).stream().anyMatch(WindowIndex.StoredWindow::pending)) {
      windows.mark(window, true);
      return -1;
    }
    List<SampleStorage.RollUpRow> hosts =
        window.precision() == Precision.MINUTES ? writeHosts(handle, window) : List.of();
    long rows =
        hosts.size()
            + (settings.way() == MetricSettings.RollUpMethod.DATABASE
                ? sampleStorage.rollUp(handle, window)
                : fold(handle, window, hosts));
    windows.advance(window.precision(), window.until());
    return rows;
  }

  /**
   * An increase depends on the order of samples, so the hosts' five-minute rows are always worked
   * out in Java.
   */
  private List<SampleStorage.RollUpRow> writeHosts(Handle handle, Window window) {
    sampleStorage.compact(handle, window);
    List<SampleStorage.RollUpRow> hosts =
        PointAggregator.hosts(sampleStorage, handle, window, null);
    sampleStorage.addRows(handle, Precision.MINUTES, hosts);
    return hosts;
  }

  private long fold(Handle handle, Window window, List<SampleStorage.RollUpRow> hosts) {
    List<SampleStorage.RollUpRow> rows = new ArrayList<>();
    if (window.precision() == Precision.MINUTES) {
      rows.addAll(
          PointAggregator.clusters(
              hosts,
              SeriesCatalog.clusters(
                  handle, hosts.stream().map(SampleStorage.RollUpRow::series).toList()),
              window.since()));
    } else {
      Map<Integer, PointAggregator> folds = new HashMap<>();
      sampleStorage.rows(
          handle,
          window.precision().finer(),
          window.since(),
          window.until(),
          null,
          row -> PointAggregator.in(folds, row.series()).add(row.point()));
      rows.addAll(PointAggregator.lines(folds, fold -> fold.ofParts(window.since())));
    }
    sampleStorage.addRows(handle, window.precision(), rows);
    return rows.size();
  }

  /** Deletes expired data one window at a time, so that no write waits long. */
  void expire() {
    for (Precision precision : Precision.values()) {
      for (Optional<Window> old = expired(precision);
          old.isPresent() && !Thread.currentThread().isInterrupted();
          old = expired(precision)) {
        Window window = old.get();
        database.write(
            handle -> {
              sampleStorage.delete(handle, window);
              new WindowIndex(handle).remove(window);
              if (precision == Precision.DAYS) {
                SeriesCatalog.forget(handle, window.since());
              }
            });
      }
    }
  }

  /**
   * A level's oldest window, if it may be deleted. The coarser window that contains it must be
   * rolled up, and is first closed to new samples, because rolling it up again without this part
   * would give wrong values.
   */
  private Optional<Window> expired(Precision precision) {
    Optional<Window> old =
        database
            .read(handle -> new WindowIndex(handle).oldest(precision))
            .map(WindowIndex.StoredWindow::window)
            .filter(window -> window.until() <= settings.keptSince(precision, now));
    return old.filter(
        window ->
            database.change(
                handle -> {
                  WindowIndex windows = new WindowIndex(handle);
                  Optional<WindowIndex.StoredWindow> above =
                      windows.holding(
                          precision == Precision.DAYS ? precision : precision.coarser(),
                          window.since());
                  long closedUntil =
                      above.map(WindowIndex.StoredWindow::window).orElse(window).until();
                  boolean free =
                      above.filter(WindowIndex.StoredWindow::pending).isEmpty()
                          && closedUntil + LONGEST_COMMIT
                              <= settings.keptSince(Precision.SECONDS, now);
                  if (free) {
                    windows.advance(Precision.SECONDS, closedUntil);
                  }
                  return free;
                }));
  }
}
