package dev.daybreak.metrics;

import dev.daybreak.core.input.BadInputException;
import dev.daybreak.core.metric.Precision;
import dev.daybreak.messages.MetricPhrase;
import dev.daybreak.store.Database;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jdbi.v3.core.Handle;

/**
 * Records which storage holds the samples and moves them to Phoenix, so that the window index
 * always describes the storage in use.
 */
public final class SampleStorageMove {
  private SampleStorageMove() {}

  private static boolean samplesAreInPhoenix(Handle handle) {
    return handle.select("SELECT count(*) FROM shelf").mapTo(int.class).one() > 0;
  }

  /**
   * Refuses a configured storage that does not hold the samples. An empty history may start in
   * either.
   */
  public static void check(Database database, boolean phoenix) {
    if (database.read(SampleStorageMove::samplesAreInPhoenix) == phoenix) {
      return;
    }
    if (!phoenix) {
      throw new BadInputException(MetricPhrase.SAMPLES_ARE_IN_PHOENIX.text());
    }
    if (database.read(handle -> handle.select("SELECT count(*) FROM series").mapTo(int.class).one())
        > 0) {
      throw new BadInputException(MetricPhrase.SAMPLES_NOT_YET_IN_PHOENIX.text());
    }
    database.write(SampleStorageMove::noteMoveToPhoenix);
  }

  private static void noteMoveToPhoenix(Handle handle) {
    handle.execute(
        "INSERT INTO shelf VALUES (?) ON CONFLICT DO NOTHING", PhoenixSampleStorage.NAME);
  }

  /**
   * Moves all samples, and returns the number of windows moved. The deletions commit only after
   * everything is copied, so a failed move can be run again.
   */
  public static int move(Database database, SampleStorage to) {
    SampleStorage from = new SqlSampleStorage();
    return database.change(
        handle -> {
          List<Window> windows =
              samplesAreInPhoenix(handle)
                  ? List.of()
                  : Arrays.stream(Precision.values())
                      .flatMap(
                          precision ->
                              new WindowIndex(handle)
                                  .overlapping(precision, 0, Long.MAX_VALUE).stream())
                      .map(WindowIndex.StoredWindow::window)
                      .toList();
          to.registerSeries(handle, SeriesCatalog.clusters(handle, null));
          for (Window window : windows) {
            List<SampleStorage.RollUpRow> rows = new ArrayList<>();
            from.rows(handle, window.precision(), window.since(), window.until(), null, rows::add);
            to.addRows(handle, window.precision(), rows);
            if (window.precision() == Precision.SECONDS) {
              to.addSamples(
                  handle,
                  taker -> from.samples(handle, window.since(), window.until(), null, taker));
            }
            from.delete(handle, window);
          }
          noteMoveToPhoenix(handle);
          return windows.size();
        });
  }
}
