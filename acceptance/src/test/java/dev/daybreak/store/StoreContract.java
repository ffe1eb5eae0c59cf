package dev.daybreak.store;

import static dev.daybreak.core.time.Times.DAY;
import static dev.daybreak.core.time.Times.HOUR;
import static dev.daybreak.core.time.Times.NONE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.daybreak.core.BadInputException;
import dev.daybreak.core.deadline.Occurrence;
import dev.daybreak.core.finding.Finding;
import dev.daybreak.core.graph.Edge;
import dev.daybreak.core.graph.Rule;
import dev.daybreak.core.graph.Schedule;
import dev.daybreak.core.graph.Task;
import dev.daybreak.core.outbox.Delivery;
import dev.daybreak.core.outbox.Posted;
import dev.daybreak.core.outbox.Receipt;
import dev.daybreak.core.paging.Event;
import dev.daybreak.core.paging.Incident;
import dev.daybreak.core.paging.Ledger;
import dev.daybreak.core.plan.RunKey;
import dev.daybreak.core.run.Attempt;
import dev.daybreak.core.run.Cycle;
import dev.daybreak.core.run.Runs;
import dev.daybreak.core.run.State;
import dev.daybreak.core.run.Trigger;
import dev.daybreak.core.source.Layout;
import dev.daybreak.core.source.Update;
import dev.daybreak.core.store.Batch;
import dev.daybreak.core.store.NightStore;
import dev.daybreak.core.store.Paper;
import dev.daybreak.core.store.RunStore;
import dev.daybreak.core.text.Text;
import dev.daybreak.core.time.Shift;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What every database must do for runs and nights. */
abstract class StoreContract {
  private static final Cycle CYCLE = Cycle.of(LocalDate.of(2026, 1, 5));

  Database database;
  private RunStore runs;
  private NightStore nights;

  /** The same one throughout a test. */
  abstract Database connect() throws Exception;

  @BeforeEach
  void open() throws Exception {
    database = connect();
    runs =
        new SqlRunStore(database, text -> new Schedule.At(LocalTime.parse(text).toSecondOfDay()));
    nights = new SqlNightStore(database);
  }

  @AfterEach
  void close() {
    database.close();
  }

  private void reopen() throws Exception {
    close();
    open();
  }

  private static <T> T any(Random random, T[] values) {
    return values[random.nextInt(values.length)];
  }

  @Test
  void rowsMergeAsTheyDoInMemory() throws Exception {
    Random random = new Random(1);
    Long[] times = {NONE, 100L, 101L, 102L};
    List<Attempt> rows =
        Stream.generate(
                () ->
                    new Attempt(
                        "任务'",
                        CYCLE,
                        1 + random.nextInt(150),
                        "",
                        any(random, State.values()),
                        any(random, Trigger.values()),
                        any(random, times),
                        any(random, times),
                        any(random, times),
                        any(random, times)))
            .limit(5000)
            .toList();
    runs.save("api", Update.of(rows), Layout.EMPTY, Layout.EMPTY, 1);
    reopen();
    assertThat(Runs.winners(runs.attemptsSince(0))).isEqualTo(Runs.winners(rows));
  }

  @Test
  void rowsWithNoNumberMergeAsTheyDoInMemory() {
    Random random = new Random(2);
    Long[] times = {NONE, NONE, 100L, 101L, 102L, 103L, 900L};
    List<Attempt> rows =
        Stream.generate(
                () ->
                    new Attempt(
                        "task" + random.nextInt(800),
                        CYCLE,
                        1,
                        "",
                        any(random, State.values()),
                        Trigger.SCHEDULED,
                        NONE,
                        any(random, times),
                        any(random, times),
                        random.nextInt(4) == 0 ? any(random, times) : NONE))
            .limit(4000)
            .toList();

    runs.save("api", Update.of(rows), Layout.EMPTY, Layout.EMPTY, 200);

    Map<String, List<Attempt>> stored =
        runs.attemptsSince(0).stream().collect(Collectors.groupingBy(Attempt::task));
    rows.stream()
        .collect(Collectors.groupingBy(Attempt::task))
        .forEach(
            (task, own) ->
                assertThat(Runs.winners(stored.get(task))).as(task).isEqualTo(Runs.winners(own)));
  }

  @Test
  void anAttemptThatWaitedRanAndEndedIsOneStoredRow() {
    Attempt ended =
        new Attempt("load", CYCLE, 1, "", State.SUCCESS, Trigger.SCHEDULED, 90, 120, 150, NONE);

    runs.save(
        "api",
        Update.of(
            List.of(
                ended.with(State.QUEUED, NONE, NONE, NONE),
                ended.with(State.RUNNING, 100, NONE, NONE),
                ended.with(State.RUNNING, 120, NONE, NONE),
                ended)),
        Layout.EMPTY,
        Layout.EMPTY,
        200);

    assertThat(runs.attemptsSince(0)).containsExactly(ended);
  }

  @Test
  void aLayoutComesBackWhole() throws Exception {
    Layout layout =
        Layout.of(
            List.of(
                new Task(
                    "a",
                    "team",
                    new Schedule.At(60),
                    ZoneId.of("Asia/Shanghai"),
                    2,
                    "u",
                    true,
                    Rule.ALL_DONE),
                Task.named("b")),
            List.of(new Edge("a", "b", Shift.parse("-1d2h"), Shift.parse("24h"))));
    runs.save("prod", Update.of(layout), Layout.EMPTY, layout, 1);
    reopen();
    assertThat(runs.layouts()).isEqualTo(Map.of("prod", layout));
    runs.save("prod", Update.of(Layout.EMPTY), layout, Layout.EMPTY, 1);
    assertThat(runs.layouts()).isEmpty();
  }

  private static Posted page(String id) {
    return new Posted(
        id,
        new Event(
            Event.Type.PAGE,
            50,
            "i",
            new RunKey("load", CYCLE),
            "team",
            "u",
            List.of(new Occurrence.Key("report", 99)),
            new Text("text", "文字"),
            "h"),
        2);
  }

  private static Batch batch(List<Posted> events, Delivery... deliveries) {
    Batch batch = new Batch();
    batch.events.addAll(events);
    batch.deliveries.addAll(List.of(deliveries));
    return batch;
  }

  @Test
  void aDecisionComesBackWholeOrNotAtAll() throws Exception {
    RunKey run = new RunKey("load", CYCLE);
    Occurrence.Key occurrence = new Occurrence.Key("report", 99);
    Ledger ledger =
        new Ledger(
            List.of(
                new Incident(
                    "i",
                    1,
                    run,
                    Set.of(run),
                    Map.of(occurrence, new Incident.Threat(true, 5, NONE, "finance", run)),
                    Set.of(new Incident.Told(run, Finding.Kind.STUCK, 2, true)),
                    NONE,
                    7,
                    true,
                    "prod",
                    new Incident.Part(1, "[ops] [data]", "abc123", 9))),
            Set.of(occurrence),
            Set.of(run));
    nights.commit(
        50,
        ledger,
        batch(List.of(page("1")), Delivery.pending(page("1"), "ops", "p", 1, true, 0)),
        List.of());
    assertThatThrownBy(
            () -> nights.commit(60, Ledger.EMPTY, batch(List.of(page("2"), page("1"))), List.of()))
        .isInstanceOf(RuntimeException.class);
    reopen();
    assertThat(nights.ledger()).isEqualTo(ledger);
    assertThat(nights.events("", 10)).containsExactly(page("1"));
    assertThat(nights.pending())
        .containsExactly(Delivery.pending(page("1"), "ops", "p", 1, true, 0));
  }

  @Test
  void pruningSparesWhatIsStillToBeSent() {
    nights.commit(
        50,
        Ledger.EMPTY,
        batch(
            List.of(page("1"), page("2")),
            Delivery.pending(page("1"), "ops", "", 0, false, 0),
            Delivery.pending(page("2"), "ops", "", 0, false, 0).sent(Receipt.NONE)),
        List.of());
    nights.prune(100);
    assertThat(nights.events("", 10)).containsExactly(page("1"));
  }

  @Test
  void aNewerReleasesDatabaseIsRefused() {
    database.write(
        handle ->
            handle.execute(
                "INSERT INTO flyway_schema_history SELECT 99, '99', 'later', type, 'V99__later.sql', 1, installed_by, installed_on, 1, success FROM flyway_schema_history WHERE version = '1'"));
    assertThatThrownBy(this::reopen)
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("newer release");
  }

  @Test
  void theLongestNamesAreKeysLikeAnyOther() {
    String name =
        new Random(1)
            .ints(1000, 0x4e00, 0x9fa5)
            .mapToObj(Character::toString)
            .collect(Collectors.joining());
    Attempt row =
        new Attempt(name, CYCLE, 1, name, State.SUCCESS, Trigger.SCHEDULED, NONE, 5, 6, NONE);
    Layout layout = Layout.of(List.of(Task.named(name)), List.of(Edge.of(name, name)));
    runs.save(
        "api",
        new Update(List.of(row, row), List.of(), layout, Map.of(name, "fact")),
        Layout.EMPTY,
        layout,
        1);
    nights.note(name + "\0", "note");
    assertThat(List.of(nights.claim("kind", name, 1), nights.claim("kind", name, 2)))
        .containsExactly(true, false);
    assertThat(List.of(runs.newest(name, 5), runs.memory("api").attempts(name, 0, Long.MAX_VALUE)))
        .containsOnly(List.of(row));
    assertThat(List.of(runs.memory("api").fact(name), nights.note(name + "\0")))
        .containsExactly("fact", "note");
    assertThat(
            List.of(runs.cycleOfNewest(1), runs.cycleOfNewest(2), runs.newestCycle(Long.MAX_VALUE)))
        .containsExactly(CYCLE.second(), NONE, CYCLE.second());
    runs.save(
        "api",
        new Update(List.of(), List.of(row), Layout.EMPTY, Map.of()),
        layout,
        Layout.EMPTY,
        1);
    assertThat(runs.tasksWithRuns()).isEmpty();
    assertThat(runs.layouts()).isEmpty();
  }

  @Test
  void forecastsAndPapersComeBackByTheirTimes() {
    Occurrence.Key occurrence = new Occurrence.Key("report", 10 * HOUR);
    List<NightStore.Kept> kept =
        LongStream.of(8 * HOUR - 10, 8 * HOUR + 10)
            .mapToObj(
                at ->
                    new NightStore.Kept(
                        occurrence, at, Map.of("paging", "waits"), new Text("waits", "等待")))
            .toList();
    Batch batch = batch(List.of(page("1")));
    batch.papers.addAll(
        List.of(Paper.of("call", "a", 5, true, "by", "x"), Paper.of("call", "b", 6, false)));
    nights.exclusively(() -> nights.commit(50, Ledger.EMPTY, batch, kept));
    nights.commit(50, Ledger.EMPTY, new Batch(), kept);
    assertThat(nights.forecasts("report", 0, DAY)).isEqualTo(kept);
    assertThat(nights.hourlyForecasts(0)).containsExactly(kept.get(0));
    assertThat(nights.pages(50)).containsExactly(page("1"));
    assertThat(nights.papers("call", 6, 7)).containsExactly(batch.papers.get(1));
    nights.prune(100);
    assertThat(nights.papers("call", 0, 100))
        .isEqualTo(nights.open("call"))
        .containsExactly(batch.papers.get(0));
  }
}
