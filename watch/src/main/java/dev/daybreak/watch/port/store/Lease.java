package dev.daybreak.watch.port.store;

import java.util.function.LongSupplier;

/** Says which of the servers that share a store decides and sends. */
public interface Lease {
  /** For a store that only one server can have. */
  Lease SOLE =
      new Lease() {
        @Override
        public void renew() {}

        @Override
        public long epoch() {
          return 1;
        }

        @Override
        public long under(long epoch, LongSupplier work) {
          return work.getAsLong();
        }

        @Override
        public void release() {}
      };

  /** Renews the lease, or takes it over if it has expired. */
  void renew();

  /**
   * The number that identifies this server's current term as leader, or 0 if it does not hold the
   * lease.
   */
  long epoch();

  /** Each write that the work makes fails, unless the lease is still held under that epoch. */
  long under(long epoch, LongSupplier work);

  void release();
}
