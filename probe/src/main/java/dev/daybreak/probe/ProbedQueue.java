package dev.daybreak.probe;

import java.util.AbstractQueue;
import java.util.Collection;
import java.util.Iterator;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Updates the time ledgers of the threads on both sides of a queue. A thread that finds it full or
 * empty counts as back-pressured or idle until it next succeeds.
 */
final class ProbedQueue<T> extends AbstractQueue<T> implements BlockingQueue<T> {
  private final BlockingQueue<T> queue;
  private final Stage from;
  private final Stage to;

  ProbedQueue(BlockingQueue<T> queue, Stage from, Stage to) {
    this.queue = queue;
    this.from = from;
    this.to = to;
  }

  private boolean given(boolean success) {
    if (success) {
      from.ledger().gave(1);
    } else {
      from.ledger().backPressured();
    }
    return success;
  }

  private int taken(int items) {
    if (items > 0) {
      to.ledger().took(items);
    } else {
      to.ledger().idle();
    }
    return items;
  }

  @Override
  public boolean offer(T item) {
    return given(queue.offer(item));
  }

  @Override
  public boolean offer(T item, long timeout, TimeUnit unit) throws InterruptedException {
    from.ledger().backPressured();
    return given(queue.offer(item, timeout, unit));
  }

  /** It does not first try without waiting, which would overlook an interrupt. */
  @Override
  public void put(T item) throws InterruptedException {
    from.ledger().backPressured();
    queue.put(item);
    given(true);
  }

  @Override
  public @Nullable T poll() {
    T item = queue.poll();
    taken(item == null ? 0 : 1);
    return item;
  }

  @Override
  public @Nullable T poll(long timeout, TimeUnit unit) throws InterruptedException {
    to.ledger().idle();
    T item = queue.poll(timeout, unit);
    taken(item == null ? 0 : 1);
    return item;
  }

  @Override
  public T take() throws InterruptedException {
    to.ledger().idle();
    T item = queue.take();
    taken(1);
    return item;
  }

  @Override
  public int drainTo(Collection<? super T> target) {
    return drainTo(target, Integer.MAX_VALUE);
  }

  /** Draining nothing after a take is no sign of idleness. */
  @Override
  public int drainTo(Collection<? super T> target, int most) {
    int items = queue.drainTo(target, most);
    return items == 0 ? 0 : taken(items);
  }

  @Override
  public @Nullable T peek() {
    return queue.peek();
  }

  @Override
  public int size() {
    return queue.size();
  }

  @Override
  public int remainingCapacity() {
    return queue.remainingCapacity();
  }

  @Override
  public Iterator<T> iterator() {
    return queue.iterator();
  }

  @Override
  public boolean remove(Object item) {
    return queue.remove(item);
  }

  @Override
  public void clear() {
    queue.clear();
  }
}
