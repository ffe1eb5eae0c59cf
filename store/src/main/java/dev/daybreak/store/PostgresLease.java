package dev.daybreak.store;

import dev.daybreak.messages.StorePhrase;
import dev.daybreak.watch.port.store.Lease;
import dev.daybreak.watch.port.store.StoreException;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** A lease stored in one row, which expires by the database's clock. */
public final class PostgresLease implements Lease {
  private static final int MILLIS = 3500;
  private static final String RENEWED =
      "expires = clock_timestamp() + interval '" + MILLIS + " ms'";

  private record Held(long epoch, long askedAt) {}

  private final Database database;

  @SuppressWarnings(
      "ThreadLocalUsage") // Not static, because one process may run several servers, as tests do.
  private final ThreadLocal<@Nullable Long> required = new ThreadLocal<>();

  private volatile Held held = new Held(0, 0);

  public PostgresLease(Database database) {
    this.database = database;
    database.fence(this::check);
  }

  /**
   * Fails a write if the lease was lost. The row lock lasts until the commit, so no other server
   * can take over in between.
   */
  private void check(Handle handle) {
    Long epoch = required.get();
    if (epoch != null
        && handle
            .select(
                "SELECT 1 FROM lease WHERE epoch = ? AND expires > clock_timestamp() FOR KEY SHARE",
                epoch)
            .mapTo(int.class)
            .findOne()
            .isEmpty()) {
      throw new StoreException(StorePhrase.SERVER_NO_LONGER_LEADS.text(), null);
    }
  }

  @Override
  public void renew() {
    long askedAt = System.nanoTime();
    long last = held.epoch();
    long epoch =
        database.change(
            handle ->
                last > 0
                        && handle.execute("UPDATE lease SET " + RENEWED + " WHERE epoch = ?", last)
                            == 1
                    ? last
                    : handle
                        .createQuery(
                            "UPDATE lease SET epoch = epoch + 1, "
                                + RENEWED
                                + " WHERE expires < clock_timestamp() RETURNING epoch")
                        .mapTo(long.class)
                        .findOne()
                        .orElse(0L));
    held = new Held(epoch, askedAt);
  }

  /**
   * Checks the expiry on the local clock too, so that a server that was frozen stops leading at
   * once.
   */
  @Override
  public long epoch() {
    Held known = held;
    return System.nanoTime() - known.askedAt() < TimeUnit.MILLISECONDS.toNanos(MILLIS)
        ? known.epoch()
        : 0;
  }

  @Override
  public long under(long epoch, LongSupplier work) {
    required.set(epoch);
    try {
      return work.getAsLong();
    } finally {
      required.remove();
    }
  }

  @Override
  public void release() {
    long last = held.epoch();
    held = new Held(0, 0);
    database.write(
        handle -> handle.execute("UPDATE lease SET expires = '-infinity' WHERE epoch = ?", last));
  }

  /**
   * A frozen server keeps its database locks. This ends each Daybreak session that blocks another
   * and has waited for its client longer than the seconds in its application name.
   */
  public void unblock() {
    database.read(
        handle ->
            handle
                .select(
                    """
        SELECT pg_terminate_backend(pid) FROM pg_stat_activity
        WHERE datname = current_database() AND usename = current_user AND wait_event IN ('ClientRead', 'ClientWrite')
          AND extract(epoch FROM clock_timestamp() - state_change) > CAST(substring(application_name FROM '^daybreak ([0-9]+)$') AS INTEGER)
          AND pid IN (SELECT unnest(pg_blocking_pids(pid)) FROM pg_stat_activity WHERE wait_event_type = 'Lock')
        """)
                .mapTo(boolean.class)
                .list());
  }
}
