package dev.daybreak.core.plan;

import static dev.daybreak.core.time.Times.DAY;
import static dev.daybreak.core.time.Times.NONE;

import dev.daybreak.core.graph.Pool;
import dev.daybreak.core.model.Model;
import dev.daybreak.core.run.Attempt;
import dev.daybreak.core.run.AttemptState;
import dev.daybreak.core.run.Trigger;
import dev.daybreak.messages.ForecastPhrase;
import dev.daybreak.messages.Text;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Who holds a pool's slots at one instant, and who is queued for them, backfills included. */
public final class PoolOccupancy {
  /**
   * An attempt that has been open for longer has probably ended without a row that says so, unless
   * nothing else has started in the pool for as long.
   */
  private static final long LONGEST_OPEN = DAY;

  private static final long LONGEST_BLOCKING = 7 * DAY;
  private static final int MOST_NAMED = 3;

  /** An attempt, its task, and how many slots it takes. */
  public record Occupant(int task, Attempt attempt, int slots) {
    public boolean backfill() {
      return attempt.trigger() == Trigger.BACKFILL;
    }
  }

  private final Pool pool;
  private final List<Occupant> running = new ArrayList<>();
  private final List<Occupant> queued = new ArrayList<>();
  private final List<Occupant> pastBackfills = new ArrayList<>();
  private final int used;

  static Map<Pool, PoolOccupancy> crowded(Model model, long now) {
    Map<Pool, PoolOccupancy> crowded = new LinkedHashMap<>();
    model.pools().all().stream()
        .map(pool -> new PoolOccupancy(model, pool, now))
        .filter(PoolOccupancy::isCrowded)
        .forEach(one -> crowded.put(one.pool, one));
    return crowded;
  }

  private PoolOccupancy(Model model, Pool pool, long now) {
    this.pool = pool;
    boolean moving =
        pool.tasks().stream()
            .map(model.schedules()::runs)
            .anyMatch(
                runs ->
                    IntStream.range(Math.max(0, runs.size() - 2), runs.size())
                        .anyMatch(i -> runs.get(i).firstStart() > now - LONGEST_OPEN));
    long oldest = now - (moving ? LONGEST_OPEN : LONGEST_BLOCKING);
    for (int task : pool.tasks()) {
      for (Attempt row :
          model.slots(task) == 0
              ? List.<Attempt>of()
              : model.schedules().runs(task).openOrBackfill()) {
        Occupant occupant = new Occupant(task, row, model.slots(task));
        boolean recent = row.opened() != NONE && row.opened() >= oldest;
        if (row.state().ended() && row.timed()) {
          pastBackfills.add(occupant);
        } else if (recent && row.state() == AttemptState.RUNNING) {
          running.add(occupant);
        } else if (recent && row.state() == AttemptState.QUEUED) {
          queued.add(occupant);
        }
      }
    }
    used = running.stream().mapToInt(Occupant::slots).sum();
  }

  public Pool pool() {
    return pool;
  }

  public List<Occupant> running() {
    return Collections.unmodifiableList(running);
  }

  public List<Occupant> queued() {
    return Collections.unmodifiableList(queued);
  }

  /** The backfill attempts that have ended. */
  public List<Occupant> pastBackfills() {
    return Collections.unmodifiableList(pastBackfills);
  }

  /**
   * The pool's size, or more if more slots are in use, as when it was enlarged and nobody has said
   * so.
   */
  public int size() {
    return Math.max(pool.size(), used);
  }

  public boolean hasRoomFor(int slots) {
    return used + slots <= size();
  }

  /**
   * Whether runs may wait longer than they usually do: half of the slots or more are asked for, or
   * a backfill holds some.
   */
  private boolean isCrowded() {
    return 2 * (used + queued.stream().mapToInt(Occupant::slots).sum()) >= size()
        || running.stream().anyMatch(Occupant::backfill);
  }

  /** Such as: pool etl has 8 of its 8 slots in use: 6 by a backfill of orders, 2 by clicks. */
  public Text text() {
    Map<Text, Integer> holders =
        running.stream()
            .collect(
                Collectors.groupingBy(
                    one ->
                        one.backfill()
                            ? ForecastPhrase.BACKFILL_OF.text(one.attempt().task())
                            : Text.plain(one.attempt().task()),
                    LinkedHashMap::new,
                    Collectors.summingInt(Occupant::slots)));
    List<Text> most =
        holders.entrySet().stream()
            .sorted(Map.Entry.<Text, Integer>comparingByValue().reversed())
            .map(one -> ForecastPhrase.SLOTS_HELD_BY.text(one.getValue(), one.getKey()))
            .toList();
    return ForecastPhrase.POOL_IN_USE.text(pool.name(), used, size(), Text.names(MOST_NAMED, most));
  }
}
