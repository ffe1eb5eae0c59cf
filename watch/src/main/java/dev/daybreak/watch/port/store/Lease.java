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

  /** Keeps it, or takes it if it has run out. */
  void renew();

  /** 0 unless this server holds it. */
  long epoch();

  /** Each write that the work makes fails, unless the lease is still held under that epoch. */
  long under(long epoch, LongSupplier work);

  void release();
}
