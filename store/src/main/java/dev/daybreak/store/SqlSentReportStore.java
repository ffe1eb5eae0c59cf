package dev.daybreak.store;

import dev.daybreak.watch.port.store.SentReportStore;

/** The reports that have been sent, in SQL. */
record SqlSentReportStore(Database database) implements SentReportStore {
  @Override
  public void markSent(String id, long now) {
    database.execute("INSERT INTO sent_report VALUES (?, ?) ON CONFLICT DO NOTHING", id, now);
  }

  @Override
  public boolean wasSent(String id) {
    return database
        .first(row -> true, "SELECT 1 FROM sent_report WHERE KEY(id) = KEY(?)", id)
        .isPresent();
  }
}
