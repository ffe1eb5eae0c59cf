package dev.daybreak.watch.scan;

import static dev.daybreak.core.time.Times.DAY;
import static dev.daybreak.core.time.Times.MINUTE;
import static dev.daybreak.core.time.Times.NONE;

import dev.daybreak.core.History;
import dev.daybreak.core.deadline.Waivers;
import dev.daybreak.core.outbox.Posted;
import dev.daybreak.core.paging.Decider;
import dev.daybreak.core.paging.Decision;
import dev.daybreak.core.paging.Event;
import dev.daybreak.core.paging.Ledger;
import dev.daybreak.core.paging.Situation;
import dev.daybreak.core.plan.Conditions;
import dev.daybreak.core.settings.Deadline;
import dev.daybreak.core.shape.Shapes;
import dev.daybreak.core.store.Batch;
import dev.daybreak.core.store.NightStore;
import dev.daybreak.core.store.RunStore;
import dev.daybreak.core.store.StoreException;
import dev.daybreak.core.text.Text;
import dev.daybreak.core.time.Times;
import dev.daybreak.core.time.WallClock;
import dev.daybreak.core.usual.Model;
import dev.daybreak.watch.intake.Intake;
import dev.daybreak.watch.intake.Layouts;
import dev.daybreak.watch.outbox.Dispatch;
import dev.daybreak.watch.outbox.StoredCalls;
import java.lang.ref.WeakReference;
import java.time.InstantSource;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Decides, and commits each decision together with its messages. Whatever else posts events takes
 * turns with it.
 */
public final class Scanner {
  private static final System.Logger LOG = System.getLogger("daybreak");

  /** A longer gap between two decisions is an outage of Daybreak's own. */
  private static final long LONGEST_GAP = 10 * MINUTE;

  /**
   * After one, sources get this long to be read, so that all that was missed goes into one summary.
   */
  private static final long LONGEST_RETURN = MINUTE;

  /** A leader commits at least once a minute. */
  private static final long LONGEST_SILENCE = 2 * MINUTE;

  private static final long KEPT_REPORTS_COME = 10;

  private static final long OLDEST_FACT = 45 * DAY;

  /** How the last scan went. The {@code at} is {@link Times#NONE} before the first that worked. */
  public record Health(
      long at,
      long millis,
      int tasks,
      int incidents,
      List<Conditions.Outage> outages,
      List<Text> warnings,
      Map<String, Boolean> deadlinesWell) {}

  private final RunStore runs;
  private final NightStore nights;
  private final Intake intake;
  private final InstantSource clock;
  private final SettledGaps gaps;
  private final LiveHistory liveHistory;
  private final ForecastRecorder forecastRecorder = new ForecastRecorder();
  private final Map<String, Long> watchedSince = new ConcurrentHashMap<>();
  private final Lookout lookout;
  // Readers queue here, so that a decision waits for one of them and never for a crowd.
  private final ReentrantLock looking = new ReentrantLock(true);
  private volatile boolean leading;
  private long startedAt;
  private boolean reportsMayBeKept;
  private final Set<String> logged = new HashSet<>();
  private volatile Orders orders;
  private volatile Health health = new Health(NONE, 0, 0, 0, List.of(), List.of(), Map.of());
  private Ledger ledger;
  private long committedAt;
  private int serialsUsed;

  /** Whether a commit was reported as failed, which it may have come about all the same. */
  private boolean inDoubt;

  private long prunedAt = NONE;
  private WeakReference<Model> reviewed = new WeakReference<>(null);
  private List<Text> warnings = List.of();

  public Scanner(
      RunStore runs, NightStore nights, Intake intake, InstantSource clock, Orders orders) {
    this.runs = runs;
    this.nights = nights;
    this.intake = intake;
    this.clock = clock;
    this.orders = orders;
    gaps = new SettledGaps(nights);
    liveHistory = new LiveHistory(runs, intake, gaps);
    lookout = new Lookout(nights, intake);
    ledger = Ledger.EMPTY;
  }

  /**
   * Only the leader decides. It goes on from what the last one committed. It is {@code alone} if no
   * other server took reports meanwhile.
   */
  public synchronized void lead(boolean leads, boolean alone) {
    leading = false;
    if (leads) {
      resume();
      startedAt = now();
      reportsMayBeKept = alone && !intake.layout(Layouts.WRAPPER).tasks().isEmpty();
      lookout.leave(lookout.own(orders, startedAt), startedAt, true);
      dispatch(Dispatch::readdress);
      leading = true;
    }
  }

  private void resume() {
    ledger = nights.ledger();
    committedAt = nights.decidedAt();
    inDoubt = false;
  }

  public boolean leading() {
    return leading;
  }

  public long now() {
    return clock.instant().getEpochSecond();
  }

  public Orders orders() {
    return orders;
  }

  public Health health() {
    return health;
  }

  /** When it was first given a deadline to watch; now, if it has none. */
  public long watchingSince() {
    return watchedSince.values().stream().reduce(now(), Math::min);
  }

  public long watchingSince(String deadline) {
    return watchedSince.getOrDefault(deadline, now());
  }

  public synchronized void obey(Orders changed) {
    if (!changed.settings().equals(orders.settings())
        || !changed.naming().equals(orders.naming())) {
      liveHistory.discard();
    }
    orders = changed;
    if (leading) {
      dispatch(Dispatch::readdress);
    }
  }

  /**
   * Commits what some work posts and files. No decision is made meanwhile, so what it reads of
   * calls and holds stays true.
   */
  public synchronized void dispatch(Consumer<Dispatch> work) {
    Dispatch dispatch = new Dispatch(nights, orders.audience(), now(), null);
    nights.exclusively(
        () -> {
          work.accept(dispatch);
          nights.file(dispatch.batch);
        });
    log(dispatch.batch);
  }

  private static void log(Batch batch) {
    batch.events.stream()
        .map(Posted::event)
        .forEach(
            event ->
                LOG.log(
                    System.Logger.Level.INFO,
                    () ->
                        Shapes.lower(event.type())
                            + " "
                            + event.incident()
                            + ": "
                            + event.text().replace('\n', ' ')));
  }

  /** Decides once, if it leads. Returns when a row that is already known next comes true. */
  public synchronized long scan() {
    long began = System.nanoTime();
    long now = now();
    if (inDoubt || !leading) {
      resume();
    }
    serialsUsed = now == committedAt ? serialsUsed : 0;
    Conditions conditions = conditions(now);
    Situation situation = liveHistory.at(now, orders, conditions);
    if (!situation.fit().model().equals(reviewed.get())) {
      warnings = review(situation);
      reviewed = new WeakReference<>(situation.fit().model());
    }
    boolean returning = committedAt != NONE && now - committedAt > LONGEST_GAP;
    if (leading
        && !awaitsKeptReports(now)
        && (!returning
            || now - startedAt > LONGEST_RETURN
            || conditions.outages().stream().noneMatch(Conditions.Outage::catchingUp))) {
      decide(situation, returning);
      lookout.leave(new Lookout.View(conditions.outages(), conditions.obstacles()), now, false);
    }
    health =
        new Health(
            leading ? now : committedAt,
            (System.nanoTime() - began) / 1_000_000,
            situation.fit().model().graph().size(),
            ledger.byId().size(),
            conditions.outages(),
            Stream.of(
                    warnings.stream(),
                    situation.failures().values().stream(),
                    ConfigWarnings.of(orders, situation.fit().model().graph(), intake.ahead(now)))
                .flatMap(Function.identity())
                .toList(),
            deadlinesWell(situation));
    situation
        .exceptions()
        .forEach(
            (deadline, cause) ->
                logOnce("The deadline " + deadline + " cannot be worked out", cause));
    return awaitsKeptReports(now) ? startedAt + KEPT_REPORTS_COME : liveHistory.nextChange();
  }

  /** Jobs that ended while no server was up have kept their reports, and must not look stuck. */
  private boolean awaitsKeptReports(long now) {
    return reportsMayBeKept && now >= startedAt && now < startedAt + KEPT_REPORTS_COME;
  }

  /** Warnings are not worth a decision. */
  private List<Text> review(Situation situation) {
    try {
      return Stream.of(
              gaps.review(situation.fit()),
              ConfigWarnings.ofSchedules(situation.fit().agenda()),
              orders.settings().calendarGaps(situation.now()))
          .flatMap(List::stream)
          .toList();
    } catch (StoreException e) {
      throw e;
    } catch (RuntimeException e) {
      logOnce("The configuration cannot be reviewed", e);
      return List.of();
    }
  }

  private void logOnce(String what, RuntimeException cause) {
    if (logged.add(what)) {
      LOG.log(System.Logger.Level.ERROR, what, cause);
    }
  }

  private static Map<String, Boolean> deadlinesWell(Situation situation) {
    Map<String, Boolean> well = new TreeMap<>();
    for (Deadline deadline : situation.settings().deadlines()) {
      well.put(deadline.name(), !situation.status(situation.foremost(deadline)).needsAttention());
    }
    return well;
  }

  private void decide(Situation situation, boolean returning) {
    long now = situation.now();
    Decision decision = Decider.decide(situation, orders.settings().paging().policy(), ledger);
    List<NightStore.Kept> forecasts = forecastRecorder.entries(situation, decision);
    Dispatch dispatch = new Dispatch(nights, orders.audience(), now, decision.ledger());
    inDoubt = true;
    nights.exclusively(() -> commit(decision, dispatch, forecasts, returning));
    inDoubt = false;
    log(dispatch.batch);
  }

  private void commit(
      Decision decision, Dispatch dispatch, List<NightStore.Kept> forecasts, boolean returning) {
    long now = dispatch.now();
    if (returning) {
      WallClock wall = orders.settings().clock();
      dispatch.post(
          Event.plain(
              Event.Type.NOTICE,
              now,
              "daybreak-" + now,
              Text.of(
                  "Daybreak made no decision from {0} until {1}.",
                  "Daybreak 从 {0} 到 {1} 没有运行。",
                  Text.time(wall, committedAt, now),
                  wall.clock(now))),
          true);
    }
    decision.events().forEach(event -> dispatch.post(orders.diagnoses().explain(event), returning));
    dispatch.tick();
    if (!dispatch.batch.isEmpty()
        || !forecasts.isEmpty()
        || !decision.ledger().equals(ledger)
        || committedAt == NONE
        || Math.abs(now - committedAt) >= MINUTE) {
      nights.commit(now, decision.ledger(), dispatch.batch, forecasts);
      ledger = decision.ledger();
      committedAt = now;
      serialsUsed += decision.events().size();
    }
  }

  private Conditions conditions(long now) {
    Lookout.View sources =
        leading
            ? lookout.own(orders, now)
            : lookout.leaders(nights.decidedAt() >= now - LONGEST_SILENCE);
    orders
        .settings()
        .deadlines()
        .forEach(
            deadline ->
                watchedSince.computeIfAbsent(deadline.name(), name -> firstSeen(name, now)));
    return new Conditions(
        sources.outages(),
        sources.obstacles(),
        nights.open(Hold.KIND).stream()
            .map(Hold::of)
            .filter(hold -> hold.bears(now))
            .sorted(Comparator.comparingLong(Hold::since).reversed())
            .map(Hold::condition)
            .toList(),
        watchedSince,
        serialsUsed,
        new Waivers(nights.outcomes().waivers(now - orders.keep()), orders.settings().deadlines()),
        new StoredCalls(nights, orders.audience(), now));
  }

  private long firstSeen(String deadline, long now) {
    String since = nights.note("watched\n" + deadline);
    if (since == null) {
      nights.note("watched\n" + deadline, Long.toString(now));
    }
    return since == null ? now : Long.parseLong(since);
  }

  /**
   * Reads the situation as it is now, with all that has been committed. Nothing of it may be kept.
   */
  public <T> T look(BiFunction<Situation, Ledger, T> reader) {
    looking.lock();
    try {
      synchronized (this) {
        long now = now();
        return reader.apply(
            liveHistory.at(now, orders, conditions(now)), leading ? ledger : nights.ledger());
      }
    } finally {
      looking.unlock();
    }
  }

  /** The earliest cycle of which a look has every run. */
  public long heldSince() {
    return liveHistory.heldSince();
  }

  /** The stored history since a cycle, for work that is too slow to hold up decisions. */
  public History history(long since) {
    return Layouts.history(
        orders.settings(), orders.naming(), intake.layouts(), runs.attemptsSince(since));
  }

  /**
   * Once a day, deletes what is past keeping. Runs age from the newest, so that an old import is
   * not emptied.
   */
  public void prune() {
    long now = now();
    if (prunedAt == NONE || now - prunedAt >= DAY) {
      runs.prune(runs.newestCycle(now) - orders.keep(), now - OLDEST_FACT);
      nights.prune(now - orders.keep());
      prunedAt = now;
    }
  }
}
