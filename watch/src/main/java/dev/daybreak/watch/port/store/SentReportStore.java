package dev.daybreak.watch.port.store;

/** Which scheduled reports and warnings have been sent, so that each goes out once. */
public interface SentReportStore {
  void markSent(String id, long now);

  boolean wasSent(String id);
}
