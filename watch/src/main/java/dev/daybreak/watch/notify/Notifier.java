package dev.daybreak.watch.notify;

import dev.daybreak.core.paging.Event;
import dev.daybreak.core.paging.PagingState;
import dev.daybreak.messages.Names;
import dev.daybreak.watch.config.RuntimeConfig;
import dev.daybreak.watch.port.channel.StoredEvent;
import dev.daybreak.watch.port.store.Stores;
import java.time.InstantSource;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * All events are posted and all calls are changed through this class. Each piece of work is one
 * transaction, and only one runs at a time.
 */
public final class Notifier {
  private static final Logger LOG = LoggerFactory.getLogger("daybreak");

  private final Stores stores;
  private final InstantSource clock;
  private final Supplier<RuntimeConfig> configs;
  private final Runnable wakeSenders;
  private final Runnable wakeLoop;

  // The lock is fair, so that a burst of commands cannot keep a decision waiting.
  private final ReentrantLock turn = new ReentrantLock(true);

  public Notifier(
      Stores stores,
      InstantSource clock,
      Supplier<RuntimeConfig> configs,
      Runnable wakeSenders,
      Runnable wakeLoop) {
    this.stores = stores;
    this.clock = clock;
    this.configs = configs;
    this.wakeSenders = wakeSenders;
    this.wakeLoop = wakeLoop;
  }

  /**
   * Commits what the work posts, together with anything that it saves in the stores. The work must
   * be quick and must not ask for a view, because decisions wait for it.
   */
  public void dispatch(Consumer<EventRouter> work) {
    commit(clock.instant().getEpochSecond(), stores.pagingState()::load, work);
    wakeLoop.run();
  }

  /** Like {@link #dispatch}, but for a decision, whose {@code state} is not stored yet. */
  public void dispatchDecision(long now, PagingState state, Consumer<EventRouter> work) {
    commit(now, () -> state, work);
  }

  /** Returns a dispatcher for queries only. Changes made through it are not saved. */
  public EventRouter reader() {
    return new EventRouter(
        new Outbox(stores, configs.get().recipients(), clock.instant().getEpochSecond()),
        stores.pagingState()::load);
  }

  private void commit(long now, Supplier<PagingState> state, Consumer<EventRouter> work) {
    Outbox outbox = new Outbox(stores, configs.get().recipients(), now);
    turn.lock();
    try {
      stores.inTransaction(
          () -> {
            work.accept(new EventRouter(outbox, state));
            outbox.commit();
          });
    } finally {
      turn.unlock();
    }
    wakeSenders.run();
    for (StoredEvent posted : outbox.newEvents()) {
      Event event = posted.event();
      LOG.info(
          Names.lower(event.type())
              + " "
              + event.incident()
              + ": "
              + event.text().replace("\n", " | "));
    }
  }
}
