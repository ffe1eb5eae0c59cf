package dev.daybreak.store;

import dev.daybreak.watch.port.source.Steering;
import dev.daybreak.watch.port.store.OfferStore;
import java.util.Optional;

/** Offers in SQL. */
record SqlOfferStore(Database database) implements OfferStore {
  @Override
  public void add(Offer offer) {
    database.execute(
        "INSERT INTO offer VALUES (?, ?, ?, ?, ?, ?, ?, ?, 0, 0)",
        offer.code(),
        offer.person(),
        offer.action().name(),
        offer.run().task(),
        offer.run().cycle().second(),
        offer.run().cycle().dated() ? 1 : 0,
        offer.seen(),
        offer.at());
  }

  @Override
  public Optional<Offer> find(String code) {
    return database.first(
        row ->
            new Offer(
                code,
                row.getString("person"),
                Steering.Action.valueOf(row.getString("action")),
                SqlHoldStore.run(row),
                row.getString("seen"),
                row.getLong("made")),
        "SELECT * FROM offer WHERE code = ?",
        code);
  }

  @Override
  public boolean confirm(Offer offer) {
    return database.execute(
            "UPDATE offer SET confirmed = 1 WHERE code = ? AND confirmed = 0", offer.code())
        == 1;
  }

  @Override
  public void markDone(Offer offer, long now) {
    database.execute("UPDATE offer SET done = ? WHERE code = ?", now, offer.code());
  }

  @Override
  public boolean sameWasDoneAfter(Offer offer, long time) {
    return database
        .first(
            row -> true,
            "SELECT 1 FROM offer WHERE done > ? AND action = ? AND task = ? AND cycle = ? AND seen = ?",
            time,
            offer.action().name(),
            offer.run().task(),
            offer.run().cycle().second(),
            offer.seen())
        .isPresent();
  }
}
