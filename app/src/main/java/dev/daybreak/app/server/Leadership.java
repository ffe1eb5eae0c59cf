package dev.daybreak.app.server;

import dev.daybreak.watch.port.store.Lease;
import dev.daybreak.watch.port.store.StoreException;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Whether this server is the one that polls, decides and sends. Holding the lease is not enough:
 * the decision loop must also have switched to the leader's role.
 */
final class Leadership {
  private static final Logger LOG = LoggerFactory.getLogger("daybreak");
  private static final long REST_MILLIS = 1000;

  /**
   * A server whose decision loop has failed continuously for this many seconds lets another server
   * lead.
   */
  private static final long LONGEST_FAILURE = 30;

  /** No lease has this epoch, so a change of role that fails half way is made again. */
  private static final long BETWEEN_ROLES = -1;

  private final Lease lease;
  private volatile long takenUp;

  Leadership(Lease lease) {
    this.lease = lease;
  }

  boolean leading() {
    return takenUp != 0 && lease.epoch() == takenUp;
  }

  void renew(long failingSeconds) {
    if (failingSeconds / LONGEST_FAILURE % 2 == 0) {
      lease.renew();
    } else if (lease.epoch() != 0) {
      lease.release();
    }
  }

  boolean changed() {
    return lease.epoch() != takenUp;
  }

  /**
   * Switches to the role that the lease gives this server, and tells {@code change} whether that is
   * the leader's.
   */
  void takeUp(Consumer<Boolean> change) {
    long epoch = lease.epoch();
    takenUp = BETWEEN_ROLES;
    if (epoch == 0) {
      change.accept(false);
    } else {
      lease.under(
          epoch,
          () -> {
            change.accept(true);
            return 0;
          });
    }
    takenUp = epoch;
    if (!lease.equals(Lease.SOLE)) {
      LOG.info(epoch == 0 ? "This server follows" : "This server leads, in epoch " + epoch);
    }
  }

  /**
   * Runs a loop's step only if this server leads. Each of its writes fails if the lease has been
   * lost.
   */
  long only(LongSupplier step) {
    long epoch = takenUp;
    return epoch != 0 && lease.epoch() == epoch ? lease.under(epoch, step) : REST_MILLIS;
  }

  /** Releases the lease, so that another server need not wait for it to expire. */
  void resign() {
    try {
      lease.release();
    } catch (StoreException e) {
      LOG.debug("The lease will run out by itself");
    }
  }
}
