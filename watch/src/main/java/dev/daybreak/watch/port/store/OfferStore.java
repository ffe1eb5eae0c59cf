package dev.daybreak.watch.port.store;

import dev.daybreak.core.run.RunKey;
import dev.daybreak.watch.port.source.Steering;
import java.util.Optional;

/** The retries, runs and kills that people have asked for, each waiting for its confirmation. */
public interface OfferStore {

  /** The {@code seen} is the number and state of the run's attempt when it was offered. */
  record Offer(
      String code, String person, Steering.Action action, RunKey run, String seen, long at) {}

  void add(Offer offer);

  Optional<Offer> find(String code);

  /** Returns false if it was already confirmed. */
  boolean confirm(Offer offer);

  void markDone(Offer offer, long now);

  /** Whether any offer for the same action on the same attempt was done after an instant. */
  boolean sameWasDoneAfter(Offer offer, long time);
}
