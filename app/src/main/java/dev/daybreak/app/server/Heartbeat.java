package dev.daybreak.app.server;

import static dev.daybreak.core.time.Times.MINUTE;
import static dev.daybreak.core.time.Times.NONE;

import dev.daybreak.channels.common.Endpoint;
import dev.daybreak.watch.context.WatchContext;
import dev.daybreak.watch.port.channel.Delivery;
import dev.daybreak.watch.port.channel.DeliveryException;
import dev.daybreak.watch.port.store.DeliveryStore;
import dev.daybreak.watch.scan.ScanStatus;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Pings an outside watchdog while Daybreak can still poll, decide and page. The watchdog raises the
 * alarm when the pings stop.
 */
final class Heartbeat {
  private static final Logger LOG = LoggerFactory.getLogger("daybreak");
  private static final long EVERY = 30;
  private static final long LONGEST_PAGE_WAIT = 2 * MINUTE;

  private final WatchContext watch;
  private long lastScan = NONE;
  private String error = "";

  Heartbeat(WatchContext watch) {
    this.watch = watch;
  }

  void beat(Endpoint watchdog) {
    ScanStatus scan = watch.scanStatus().get();
    boolean due =
        scan.at() != NONE
            && (lastScan == NONE || Math.abs(scan.at() - lastScan) >= EVERY)
            && scan.outages().isEmpty();
    if (!due || pageIsStuck()) {
      return;
    }
    lastScan = scan.at();
    try {
      watchdog.get().ok();
      error = "";
    } catch (DeliveryException e) {
      if (!error.equals(e.getMessage())) {
        LOG.warn("Heartbeat: " + e.getMessage());
      }
      error = e.text().english();
    }
  }

  private boolean pageIsStuck() {
    long now = watch.now();
    DeliveryStore deliveries = watch.stores().deliveries();
    return deliveries.pending().stream()
        .filter(one -> one.page() && now - one.posted().event().at() > LONGEST_PAGE_WAIT)
        .anyMatch(
            one ->
                deliveries.of(one.posted().event().incident()).stream()
                    .noneMatch(
                        other ->
                            other.posted().equals(one.posted())
                                && other.progress() == Delivery.Progress.SENT));
  }
}
