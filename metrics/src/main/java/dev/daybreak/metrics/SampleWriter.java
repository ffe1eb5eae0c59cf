package dev.daybreak.metrics;

import static java.util.Objects.requireNonNull;

import dev.daybreak.core.metric.Precision;
import dev.daybreak.core.metric.Samples;
import dev.daybreak.store.Database;
import dev.daybreak.watch.port.store.StoreException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.ObjLongConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/**
 * Commits samples together with their windows' pending flags. Requests that arrive during a commit
 * share the next one.
 */
final class SampleWriter {
  private static final long FURTHEST_AHEAD = Precision.HOURS.millis();

  /** One request. */
  private static final class PendingWrite {
    final Samples samples;
    final long from;
    final long until;
    final CompletableFuture<WriteResult> done = new CompletableFuture<>();

    /** For each stretch of samples, its series' entry once it has one. */
    final List<SeriesCatalog.@Nullable CatalogEntry> entries = new ArrayList<>();

    void lookUp(SeriesCatalog catalog) {
      entries.clear();
      samples.stretches().forEach(stretch -> entries.add(catalog.entry(stretch.key())));
    }

    PendingWrite(Samples samples, long from, long until) {
      this.samples = samples;
      this.from = from;
      this.until = until;
    }
  }

  private final Database database;
  private final SampleStorage sampleStorage;
  private final SeriesCatalog catalog;
  private final Queue<PendingWrite> waiting = new ConcurrentLinkedQueue<>();
  private final ReentrantLock turn = new ReentrantLock(true);

  SampleWriter(Database database, SampleStorage sampleStorage, SeriesCatalog catalog) {
    this.database = database;
    this.sampleStorage = sampleStorage;
    this.catalog = catalog;
  }

  /** Samples before {@code from} are refused. */
  WriteResult write(Samples samples, long from, long now, ZoneId zone) {
    PendingWrite own = new PendingWrite(samples, Math.max(1, from), now + FURTHEST_AHEAD);
    own.lookUp(catalog);
    waiting.add(own);
    turn.lock();
    try {
      if (!own.done.isDone()) {
        commit(Stream.generate(waiting::poll).takeWhile(Objects::nonNull).toList(), zone);
      }
    } finally {
      turn.unlock();
    }
    try {
      return own.done.join();
    } catch (CompletionException e) {
      throw e.getCause() instanceof StoreException known ? known : e;
    }
  }

  void retire(long now) {
    turn.lock();
    try {
      catalog.retire(now);
    } finally {
      turn.unlock();
    }
  }

  private void commit(List<PendingWrite> jobs, ZoneId zone) {
    try {
      admit(jobs);
      Commit commit = new Commit();
      database.write(handle -> commit.run(handle, jobs, zone));
      commit.newest.forEach((entry, at) -> entry.seen = at);
      commit.oldest.forEach((entry, at) -> entry.began = at);
      commit.receipts.forEach((job, receipt) -> job.done.complete(receipt));
    } catch (RuntimeException | Error e) {
      jobs.forEach(job -> job.done.completeExceptionally(e));
    }
  }

  /** A series is made only for a sample that will be stored. */
  private void admit(List<PendingWrite> jobs) {
    Map<Samples.SeriesSamples, Long> unknownSeries = new LinkedHashMap<>();
    for (PendingWrite job : jobs) {
      Samples samples = job.samples;
      ObjLongConsumer<Samples.SeriesSamples> meet =
          (stretch, at) -> {
            if (job.from <= at && at < job.until) {
              unknownSeries.merge(stretch, at, Math::min);
            }
          };
      for (int i = 0; i < samples.stretches().size(); i++) {
        Samples.SeriesSamples stretch = samples.stretches().get(i);
        if (job.entries.get(i) == null) {
          IntStream.range(stretch.first(), samples.end(i))
              .forEach(index -> meet.accept(stretch, samples.time(index)));
        }
      }
      samples.summaries().stream()
          .filter(one -> job.entries.get(one.stretch()) == null)
          .forEach(one -> meet.accept(samples.stretches().get(one.stretch()), one.point().at()));
    }
    if (!unknownSeries.isEmpty()) {
      catalog.admit(unknownSeries);
      jobs.forEach(job -> job.lookUp(catalog));
    }
  }

  /** The samples of a commit that are not refused. */
  private static final class TakenSamples
      implements SampleStorage.SampleConsumer, SampleStorage.SampleSupplier {
    private final int[] series;
    private final long[] times;
    private final double[] values;
    private int size;

    TakenSamples(int most) {
      series = new int[most];
      times = new long[most];
      values = new double[most];
    }

    @Override
    public void take(int id, long at, double value) {
      series[size] = id;
      times[size] = at;
      values[size++] = value;
    }

    @Override
    public void giveTo(SampleStorage.SampleConsumer taker) {
      for (int i = 0; i < size; i++) {
        taker.take(series[i], times[i], values[i]);
      }
    }
  }

  /** One transaction. */
  private final class Commit {
    final Map<PendingWrite, WriteResult> receipts = new LinkedHashMap<>();
    final Map<SeriesCatalog.CatalogEntry, Long> newest = new HashMap<>();
    final Map<SeriesCatalog.CatalogEntry, Long> oldest = new HashMap<>();
    private final SortedSet<Long> touched = new TreeSet<>();
    private long lastTouched = -1;
    private long floor;

    void run(Handle handle, List<PendingWrite> jobs, ZoneId zone) {
      WindowIndex windows = new WindowIndex(handle);
      floor = windows.checkpoint(Precision.SECONDS);
      jobs.forEach(job -> receipts.put(job, new WriteResult()));
      TakenSamples taken =
          new TakenSamples(jobs.stream().mapToInt(job -> job.samples.size()).sum());
      receipts.forEach((job, receipt) -> give(job, receipt, taken));
      List<SampleStorage.RollUpRow> summaries = new ArrayList<>();
      receipts.forEach(
          (job, receipt) ->
              job.samples
                  .summaries()
                  .forEach(
                      one -> {
                        SeriesCatalog.CatalogEntry entry = job.entries.get(one.stretch());
                        if (takes(job, receipt, entry, one.point().at())) {
                          summaries.add(
                              new SampleStorage.RollUpRow(requireNonNull(entry).id, one.point()));
                        }
                      }));
      if (!touched.isEmpty()) {
        touched.addAll(
            new NeighbourSamples(sampleStorage, handle).windowsAfter(touched.first(), taken));
      }
      // This also locks the windows, so it comes before their samples are added.
      windows.reopen(touched, zone);
      sampleStorage.addSamples(handle, taken);
      sampleStorage.addRows(handle, Precision.SECONDS, summaries);
      SeriesCatalog.see(handle, newest);
      SeriesCatalog.beginEarlier(handle, oldest);
    }

    private void give(PendingWrite job, WriteResult receipt, SampleStorage.SampleConsumer taker) {
      Samples samples = job.samples;
      receipt.add(WriteResult.SampleFate.NOT_A_NUMBER, samples.skipped());
      receipt.add(WriteResult.SampleFate.NATIVE_HISTOGRAM, samples.histograms());
      for (int i = 0; i < samples.stretches().size(); i++) {
        Samples.SeriesSamples stretch = samples.stretches().get(i);
        SeriesCatalog.CatalogEntry entry = job.entries.get(i);
        for (int index = stretch.first(); index < samples.end(i); index++) {
          if (takes(job, receipt, entry, samples.time(index))) {
            taker.take(requireNonNull(entry).id, samples.time(index), samples.value(index));
          }
        }
      }
    }

    private boolean takes(
        PendingWrite job,
        WriteResult receipt,
        SeriesCatalog.@Nullable CatalogEntry entry,
        long at) {
      boolean old = at < Math.max(job.from, floor);
      if (old || at >= job.until || entry == null) {
        receipt.add(
            old
                ? WriteResult.SampleFate.TOO_OLD
                : at >= job.until
                    ? WriteResult.SampleFate.IN_THE_FUTURE
                    : WriteResult.SampleFate.TOO_MANY_SERIES,
            1);
        return false;
      }
      receipt.add(WriteResult.SampleFate.STORED, 1);
      long window = at - at % Precision.MINUTES.millis();
      if (window != lastTouched) {
        touched.add(window);
      }
      lastTouched = window;
      if (SeriesCatalog.outdated(entry, at)) {
        newest.merge(entry, at, Math::max);
      }
      if (at < entry.began) {
        oldest.merge(entry, at, Math::min);
      }
      return true;
    }
  }
}
