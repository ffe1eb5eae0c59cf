package dev.daybreak.core.store;

import static dev.daybreak.core.time.Times.NONE;

import dev.daybreak.core.deadline.Occurrence;
import dev.daybreak.core.forecast.Status;
import dev.daybreak.core.outbox.Delivery;
import dev.daybreak.core.outbox.Posted;
import dev.daybreak.core.paging.Ledger;
import dev.daybreak.core.text.Text;
import dev.daybreak.core.time.Times;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Decisions: the open incidents, what was told, and what is still to be sent. */
public interface NightStore {
  CallStore calls();

  CommandStore commands();

  OutcomeStore outcomes();

  /** A forecast as it was given, in the public JSON's shape, with why it paged or did not. */
  record Kept(
      Occurrence.Key occurrence, long at, Map<String, @Nullable Object> shape, Text paging) {
    public Status status() {
      return Status.valueOf(String.valueOf(shape.get("status")).toUpperCase(Locale.ROOT));
    }

    /** {@link Times#NONE} if it has no such field. */
    public long time(String field) {
      return shape.get(field) instanceof String text
          ? OffsetDateTime.parse(text).toEpochSecond()
          : NONE;
    }
  }

  /**
   * Of the nights due from an instant on, the forecasts given in the five minutes up to 4, 3, 2 and
   * 1 hours before due.
   */
  List<Kept> hourlyForecasts(long firstDue);

  /** The pages, and the events of nights that joined them, since an instant, oldest first. */
  List<Posted> pages(long since);

  /**
   * An incident's change and its messages are saved together, so that neither is ever without the
   * other.
   */
  void commit(long at, Ledger ledger, Batch batch, List<Kept> forecasts);

  void file(Batch batch);

  /** No other server does such work meanwhile, so what it reads of calls and holds stays true. */
  void exclusively(Runnable work);

  @Nullable Paper paper(String kind, String id);

  /** Oldest first. */
  List<Paper> open(String kind);

  /** Those dated from one instant up to another, oldest first. */
  List<Paper> papers(String kind, long from, long until);

  /** True for the first to ask, and for nobody after. */
  boolean claim(String kind, String id, long now);

  @Nullable Posted event(String id);

  Ledger ledger();

  /** When the last commit decided, or {@link Times#NONE}. */
  long decidedAt();

  /** Oldest first. */
  List<Delivery> pending();

  /** Those of a channel whose outcome its service has yet to tell. */
  List<Delivery> awaited(String channel);

  /** Records how deliveries went. */
  default void save(List<Delivery> deliveries) {
    Batch batch = new Batch();
    batch.deliveries.addAll(deliveries);
    file(batch);
  }

  boolean resolved(String incident);

  /** The newest events, of one incident if it is not empty, newest first. */
  List<Posted> events(String incident, int limit);

  /** Of all an incident's events, oldest first. */
  List<Delivery> deliveries(String incident);

  /** A deadline's forecasts for the nights due in a span, oldest first. */
  List<Kept> forecasts(String deadline, long firstDue, long lastDue);

  /** A small value that outlives a restart. */
  @Nullable String note(String key);

  void note(String key, String value);

  /**
   * Deletes forecasts, outcomes, closed calls and papers, and events with nothing left to send,
   * from before an instant.
   */
  void prune(long before);
}
