package dev.daybreak.watch.worker;

import dev.daybreak.probe.Stage;
import dev.daybreak.probe.TimeLedger;
import dev.daybreak.watch.port.store.StoreException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A thread that repeats a step, and sleeps in between until its time is up or it is woken. No
 * failure ends it.
 */
public final class WorkerLoop implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger("daybreak");
  private static final long REST_AFTER_FAILURE = 1000;

  /**
   * After a step the thread sleeps for as long as the step took, up to this many milliseconds, so
   * that constant wake-ups cannot use a whole core.
   */
  private static final long LONGEST_FORCED_REST = 50;

  private final Semaphore wakeUps = new Semaphore(0);
  private final Thread thread;
  private volatile boolean closed;

  /**
   * The {@code step} returns the milliseconds to sleep for. The thread's time is measured under the
   * probe's {@code stage}.
   */
  public WorkerLoop(String name, Stage stage, LongSupplier step) {
    thread = new Thread(() -> run(name, stage.ledger(), step), name);
    thread.setDaemon(true);
  }

  /** Takes a step on this thread, with no rest after it. */
  public static void once(LongSupplier step) {
    long unusedRest = step.getAsLong();
  }

  public WorkerLoop start() {
    thread.start();
    return this;
  }

  private void run(String name, TimeLedger ledger, LongSupplier step) {
    String lastFailure = "";
    while (!closed) {
      long rest = REST_AFTER_FAILURE;
      wakeUps.drainPermits();
      long began = System.nanoTime();
      ledger.took(1);
      try {
        rest = step.getAsLong();
        lastFailure = "";
      } catch (RuntimeException | Error e) {
        if (!closed && !e.toString().equals(lastFailure)) {
          boolean explained = e instanceof StoreException;
          LOG.error(
              "The "
                  + name
                  + " failed, and will be tried again"
                  + (explained ? ": " + e.getMessage() : ""),
              explained ? null : e);
        }
        lastFailure = e.toString();
      }
      ledger.idle();
      try {
        long forced =
            Math.min(rest, Math.min(LONGEST_FORCED_REST, (System.nanoTime() - began) / 1_000_000));
        Thread.sleep(forced);
        boolean unusedWoken = wakeUps.tryAcquire(rest - forced, TimeUnit.MILLISECONDS);
      } catch (InterruptedException e) {
        return;
      }
    }
  }

  public void wake() {
    wakeUps.release();
  }

  /** Interrupts the step, and waits a little for it to end. */
  @Override
  public void close() {
    closed = true;
    thread.interrupt();
    try {
      thread.join(2000);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
