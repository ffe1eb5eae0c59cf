package dev.daybreak.core.store;

import dev.daybreak.core.deadline.Waiver;
import dev.daybreak.core.outbox.Call;
import dev.daybreak.core.outbox.Delivery;
import dev.daybreak.core.outbox.Posted;
import java.util.ArrayList;
import java.util.List;

/** What is saved in one transaction. Of two records with one key, the later wins. */
public final class Batch {
  public final List<Posted> events = new ArrayList<>();
  public final List<Delivery> deliveries = new ArrayList<>();
  public final List<Paper> papers = new ArrayList<>();

  public final List<Call> calls = new ArrayList<>();
  public final List<Waiver> waivers = new ArrayList<>();

  public boolean isEmpty() {
    return events.isEmpty()
        && deliveries.isEmpty()
        && papers.isEmpty()
        && calls.isEmpty()
        && waivers.isEmpty();
  }
}
