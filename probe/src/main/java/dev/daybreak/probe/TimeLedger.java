package dev.daybreak.probe;

import java.lang.ref.WeakReference;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongSupplier;

/**
 * Splits one thread's time into busy, back-pressured and idle. It is always in exactly one of them,
 * so they add up to the time that has passed, and the interval that is still open counts. It begins
 * busy. No call allocates.
 */
public final class TimeLedger implements AutoCloseable {
  private static final int BUSY = 0;
  private static final int BACK_PRESSURED = 1;
  private static final int IDLE = 2;
  private static final int CLOSED = 3;
  private static final List<String> TIMES = List.of("busyTime", "backPressuredTime", "idleTime");

  final int index;
  private final LongSupplier clock;
  private final WeakReference<Thread> thread = new WeakReference<>(Thread.currentThread());
  private final long created = System.currentTimeMillis();
  private final long[] nanos = new long[CLOSED];
  private int state = BUSY;
  private long since;
  private long taken;
  private long given;

  TimeLedger(int index, LongSupplier clock) {
    this.index = index;
    this.clock = clock;
    since = clock.getAsLong();
  }

  /** Marks the thread as working. */
  public void busy() {
    enter(BUSY);
  }

  /** Marks the thread as waiting for room for its output. */
  public void backPressured() {
    enter(BACK_PRESSURED);
  }

  /** Marks the thread as waiting for input. */
  public void idle() {
    enter(IDLE);
  }

  /** Counts records that the thread has received, and marks it as busy. */
  public synchronized void took(int records) {
    taken += records;
    enter(BUSY);
  }

  /** Counts records that the thread has passed on, and marks it as busy. */
  public synchronized void gave(int records) {
    given += records;
    enter(BUSY);
  }

  /** Marks the thread as having left the stage. A thread that ends need not call this. */
  @Override
  public void close() {
    enter(CLOSED);
  }

  private synchronized void enter(int next) {
    if (next != state && state != CLOSED) {
      long now = clock.getAsLong();
      nanos[state] += now - since;
      since = now;
      state = next;
    }
  }

  synchronized boolean over() {
    Thread owner = thread.get();
    return state == CLOSED || owner == null || !owner.isAlive();
  }

  synchronized Map<String, Long> figures() {
    long open = clock.getAsLong() - since;
    Map<String, Long> figures = new LinkedHashMap<>();
    for (int one = 0; one < CLOSED; one++) {
      figures.put(TIMES.get(one), (nanos[one] + (one == state ? open : 0)) / Metered.NANOS_A_MILLI);
    }
    figures.put("recordsIn", taken);
    figures.put("recordsOut", given);
    figures.put("creationTime", created);
    return figures;
  }
}
