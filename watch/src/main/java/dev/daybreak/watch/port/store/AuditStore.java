package dev.daybreak.watch.port.store;

import java.util.List;

/** Who changed what. */
public interface AuditStore {

  /**
   * The {@code via} is a channel's name, or web, api or link. The {@code id} orders the entries of
   * one second.
   */
  record AuditEntry(String id, long at, String who, String via, String what, String outcome) {
    public AuditEntry withOutcome(String newOutcome) {
      return new AuditEntry(id, at, who, via, what, newOutcome);
    }
  }

  /** Adds an entry, or changes its outcome. */
  void save(AuditEntry entry);

  /** Oldest first. */
  List<AuditEntry> since(long from);
}
