package dev.daybreak.metrics;

import static java.util.Objects.requireNonNull;

import dev.daybreak.core.metric.Precision;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import org.jdbi.v3.core.Handle;

/**
 * Finds the samples just before and after others, since an increase counts from one sample to the
 * next however far apart they are.
 */
record NeighbourSamples(SampleStorage sampleStorage, Handle handle) {
  private static final long WINDOW = Precision.MINUTES.millis();

  /** How far each step of a search reaches. Nearly every series is found in the first. */
  private static final long[] REACHES = {
    WINDOW, Precision.HOURS.millis(), 25 * Precision.HOURS.millis(), Long.MAX_VALUE / 2
  };

  /** Each series' last sample before an instant, as far back as five-minute rows are kept. */
  Map<Integer, RawSample> before(long instant, Collection<Integer> series) {
    Map<Integer, RawSample> found = new HashMap<>();
    BiConsumer<Integer, RawSample> keep =
        (id, sample) -> found.merge(id, sample, (old, next) -> next.at() >= old.at() ? next : old);
    SampleStorage.SampleConsumer keepRaw =
        (id, at, value) -> keep.accept(id, new RawSample(at, value));
    List<Integer> left = series.stream().sorted().toList();
    long start = instant - Math.floorMod(instant, WINDOW);
    if (start < instant) {
      sampleStorage.samples(handle, start, instant, left, keepRaw);
    }
    long until = start;
    for (long reach : REACHES) {
      left = left.stream().filter(id -> !found.containsKey(id)).toList();
      left = until == start ? left : SeriesCatalog.begunBefore(handle, left, until);
      List<WindowIndex.StoredWindow> windows =
          left.isEmpty()
              ? List.of()
              : new WindowIndex(handle)
                  .overlapping(Precision.MINUTES, Math.max(0, start - reach), until);
      if (!windows.isEmpty()) {
        sampleStorage.rows(
            handle,
            Precision.MINUTES,
            windows.get(0).window().since(),
            until,
            left,
            row -> keep.accept(row.series(), row.latest()));
      }
      List<Window> pending =
          windows.stream()
              .filter(WindowIndex.StoredWindow::pending)
              .map(WindowIndex.StoredWindow::window)
              .toList();
      if (!pending.isEmpty()) {
        sampleStorage.samples(
            handle, pending.get(0).since(), pending.get(pending.size() - 1).until(), left, keepRaw);
      }
      until = start - reach;
    }
    found.values().removeIf(sample -> Double.isNaN(sample.value()));
    return found;
  }

  /**
   * The windows whose increase some new samples change, because they hold the next stored sample of
   * the same series. No new sample is before the window {@code first}.
   */
  Set<Long> windowsAfter(long first, SampleStorage.SampleSupplier samples) {
    Set<Long> next = new HashSet<>();
    List<WindowIndex.StoredWindow> later =
        new WindowIndex(handle).overlapping(Precision.SECONDS, first + WINDOW, Long.MAX_VALUE);
    if (later.isEmpty()) {
      return next;
    }
    long end = later.get(later.size() - 1).window().until();
    Map<Integer, SortedSet<Long>> left = new HashMap<>();
    samples.giveTo(
        (id, at, value) -> left.computeIfAbsent(id, same -> new TreeSet<>()).add(at - at % WINDOW));
    long from = later.get(0).window().since();
    for (int step = 0; from < end && !left.isEmpty(); step++) {
      long until = Math.min(end, from + REACHES[step]);
      sampleStorage.samples(
          handle,
          from,
          until,
          List.copyOf(left.keySet()),
          (id, at, value) -> {
            SortedSet<Long> earlier = requireNonNull(left.get(id)).headSet(at - at % WINDOW);
            if (!earlier.isEmpty()) {
              next.add(at - at % WINDOW);
              earlier.clear();
            }
          });
      left.values().removeIf(Set::isEmpty);
      from = until;
    }
    return next;
  }
}
