package dev.daybreak.probe;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * One step of a pipeline. Each thread that works in it has its own time ledger, like a subtask of a
 * Flink operator.
 */
public final class Stage extends Metered {
  final Set<String> inputs = ConcurrentHashMap.newKeySet();
  private final LongSupplier clock;

  @SuppressWarnings(
      "ThreadLocalUsage") // Not static, because a thread has a separate time ledger in each stage.
  private final ThreadLocal<@Nullable TimeLedger> own = new ThreadLocal<>();

  private final List<TimeLedger> ledgers = new ArrayList<>();
  private final Map<String, Long> ended = new LinkedHashMap<>();
  private int tidyAt;
  private final BitSet numbers = new BitSet();

  Stage(String name, LongSupplier clock) {
    super("stage", name);
    this.clock = clock;
    new TimeLedger(0, clock).figures().keySet().forEach(figure -> ended.put(figure, 0L));
    ended.remove("creationTime");
  }

  /** The calling thread's time ledger. */
  public TimeLedger ledger() {
    TimeLedger ledger = own.get();
    if (ledger == null || ledger.over()) {
      ledger = open();
      own.set(ledger);
    }
    return ledger;
  }

  private synchronized TimeLedger open() {
    if (ledgers.size() >= tidyAt) {
      tidyAt = 2 * ledgers().size();
    }
    TimeLedger ledger = new TimeLedger(numbers.nextClearBit(0), clock);
    numbers.set(ledger.index);
    ledgers.add(ledger);
    return ledger;
  }

  /** The time ledgers of the threads that are still in this stage. */
  synchronized List<TimeLedger> ledgers() {
    ledgers.removeIf(
        ledger -> {
          boolean over = ledger.over();
          if (over) {
            add(ledger, ended);
            numbers.clear(ledger.index);
          }
          return over;
        });
    return List.copyOf(ledgers);
  }

  private static void add(TimeLedger ledger, Map<String, Long> sums) {
    ledger
        .figures()
        .forEach((figure, value) -> sums.computeIfPresent(figure, (same, sum) -> sum + value));
  }

  @Override
  synchronized Map<String, Long> figures() {
    List<TimeLedger> open = ledgers();
    Map<String, Long> sums = new LinkedHashMap<>(ended);
    open.forEach(ledger -> add(ledger, sums));
    return sums;
  }

  @Override
  boolean gone() {
    return false;
  }
}
