package dev.daybreak.metrics;

import dev.daybreak.core.metric.Precision;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.SortedSet;
import org.jdbi.v3.core.Handle;

/** Which windows have data, which of them wait to be rolled up, and each level's checkpoint. */
record WindowIndex(Handle handle) {
  /** No window is this long, so a search by its start need look no further back. */
  private static final long LONGEST = 2 * Precision.DAYS.millis();

  /** A window is pending when it has samples that are not yet in its rolled-up rows. */
  record StoredWindow(Window window, boolean pending) {}

  private List<StoredWindow> select(Precision precision, String rest, Object... values) {
    return handle
        .select(
            "SELECT since, until, pending FROM span WHERE level = "
                + precision.level()
                + " AND "
                + rest,
            values)
        .map(
            (row, context) ->
                new StoredWindow(
                    new Window(precision, row.getLong(1), row.getLong(2)), row.getInt(3) == 1))
        .list();
  }

  List<StoredWindow> overlapping(Precision precision, long from, long until) {
    long reach = precision == Precision.DAYS ? LONGEST : Precision.HOURS.millis();
    return select(
        precision,
        "since > ? AND since < ? AND until > ? ORDER BY since",
        from - reach,
        until,
        from);
  }

  /** The windows of the level below that a window is made of. */
  List<StoredWindow> parts(Window window) {
    return select(
        window.precision().finer(),
        "since >= ? AND since < ? ORDER BY since",
        window.since(),
        window.until());
  }

  List<Window> pending(Precision precision) {
    return select(precision, "pending = 1 ORDER BY since").stream()
        .map(StoredWindow::window)
        .toList();
  }

  Optional<StoredWindow> oldest(Precision precision) {
    return select(precision, "since >= 0 ORDER BY since LIMIT 1").stream().findFirst();
  }

  Optional<StoredWindow> holding(Precision precision, long at) {
    return overlapping(precision, at, at + 1).stream().findFirst();
  }

  /**
   * Marks the roll-up windows that contain some instants as pending. All writers lock the rows in
   * the same order, so they cannot deadlock.
   */
  void reopen(SortedSet<Long> instants, ZoneId zone) {
    Collection<Long> below = instants;
    for (Precision precision : Precision.values()) {
      List<Long> starts = new ArrayList<>();
      Window last = null;
      for (long at : below) {
        if (last == null || !last.holds(at)) {
          last = around(precision, at, zone);
          starts.add(last.since());
          // Updating even a row that is pending locks it, so that no roll-up clears it before this
          // commit.
          handle.execute(
              "INSERT INTO span VALUES (?, ?, ?, ?) ON CONFLICT (level, since) DO UPDATE SET pending = excluded.pending",
              precision.level(),
              last.since(),
              last.until(),
              precision == Precision.SECONDS ? 0 : 1);
        }
      }
      below = starts;
    }
  }

  /**
   * The window that contains an instant. After a change of time zone, stored windows are kept and
   * new ones are cut to fit between them.
   */
  private Window around(Precision precision, long at, ZoneId zone) {
    Window window = Window.around(precision, at, zone);
    for (StoredWindow other :
        precision.millis() > Precision.MINUTES.millis()
            ? overlapping(precision, window.since(), window.until())
            : List.<StoredWindow>of()) {
      if (other.window().holds(at)) {
        return other.window();
      }
      window =
          other.window().until() <= at
              ? window.within(other.window().until(), Long.MAX_VALUE)
              : window.within(0, other.window().since());
    }
    return window;
  }

  /** Sets a window's pending flag, and returns whether it changed. */
  boolean mark(Window window, boolean pending) {
    return handle.execute(
            "UPDATE span SET pending = ? WHERE level = ? AND since = ? AND pending = ?",
            pending ? 1 : 0,
            window.precision().level(),
            window.since(),
            pending ? 0 : 1)
        == 1;
  }

  void remove(Window window) {
    handle.execute(
        "DELETE FROM span WHERE level = ? AND since = ?",
        window.precision().level(),
        window.since());
  }

  /**
   * The end of a level's newest window that was rolled up; for raw samples, the earliest that can
   * still be taken.
   */
  long checkpoint(Precision precision) {
    return handle
        .select("SELECT reached FROM checkpoint WHERE level = ?", precision.level())
        .mapTo(long.class)
        .one();
  }

  void advance(Precision precision, long reached) {
    handle.execute(
        "UPDATE checkpoint SET reached = ? WHERE level = ? AND reached < ?",
        reached,
        precision.level(),
        reached);
  }
}
