package dev.daybreak.app.server;

import dev.daybreak.watch.port.store.Lease;
import dev.daybreak.watch.port.store.StoreException;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Whether this server is the one that polls, decides and sends. It leads only once its scan has
 * taken up the lease's epoch.
 */
final class Leadership {
  private static final Logger LOG = LoggerFactory.getLogger("daybreak");
  private static final long REST_MILLIS = 1000;

  /** A server whose scan has done nothing but fail for this long lets another try. */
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

  /** Tells the {@code change} whether this server now leads. */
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

  /** Takes a loop's step if this server leads, with every write of it checked. */
  long only(LongSupplier step) {
    long epoch = takenUp;
    return epoch != 0 && lease.epoch() == epoch ? lease.under(epoch, step) : REST_MILLIS;
  }

  /** So that another need not wait for it to run out. */
  void resign() {
    try {
      lease.release();
    } catch (StoreException e) {
      LOG.debug("The lease will run out by itself");
    }
  }
}
