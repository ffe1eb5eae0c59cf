package dev.daybreak.watch;

import static dev.daybreak.core.time.Times.DAY;
import static dev.daybreak.core.time.Times.NONE;

import dev.daybreak.core.forecast.Forecast;
import dev.daybreak.core.graph.Edge;
import dev.daybreak.core.graph.Graph;
import dev.daybreak.core.graph.PoolUse;
import dev.daybreak.core.graph.Schedule;
import dev.daybreak.core.graph.Task;
import dev.daybreak.core.graph.TriggerRule;
import dev.daybreak.core.history.History;
import dev.daybreak.core.paging.Decider;
import dev.daybreak.core.paging.Decision;
import dev.daybreak.core.paging.Event;
import dev.daybreak.core.paging.PagingState;
import dev.daybreak.core.run.Attempt;
import dev.daybreak.core.run.AttemptState;
import dev.daybreak.core.run.Cycle;
import dev.daybreak.core.run.Timeline;
import dev.daybreak.core.run.Trigger;
import dev.daybreak.core.settings.Deadline;
import dev.daybreak.core.settings.FindingRules;
import dev.daybreak.core.settings.LearningSettings;
import dev.daybreak.core.settings.Maintenance;
import dev.daybreak.core.settings.PagingRules;
import dev.daybreak.core.settings.Policy;
import dev.daybreak.core.settings.Settings;
import dev.daybreak.core.time.TimeOffset;
import dev.daybreak.core.time.Times;
import dev.daybreak.core.time.WallClock;
import dev.daybreak.watch.replay.DecisionTimes;
import dev.daybreak.watch.replay.Replay;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A small pipeline with three weeks of ordinary nights, and then tonight. A task starts when its
 * clock time has come and its upstream runs have succeeded, unless tonight's script says otherwise.
 */
public final class Story {
  private static final int USUAL_NIGHTS = 21;

  private record Work(Task task, long seconds, List<String> upstream) {}

  private final ZoneId zone;
  private final WallClock clock;
  private final LocalDate tonight;
  private final Map<String, Work> works = new LinkedHashMap<>();
  private final Map<String, Schedule> stated = new HashMap<>();
  private final List<Edge> edges = new ArrayList<>();
  private final List<Deadline> deadlines = new ArrayList<>();
  private final Map<LocalDate, Map<String, String>> scripts = new HashMap<>();
  private final List<Attempt> extra = new ArrayList<>();
  private final List<Maintenance> maintenance = new ArrayList<>();
  private final Map<String, Integer> pools = new HashMap<>();
  private Set<LocalDate> excluded = Set.of();
  private int cycleLag;
  private boolean weekdayBefore;
  private int nights = USUAL_NIGHTS;

  Story() {
    this("UTC", "2026-02-18");
  }

  Story(String zone, String tonight) {
    this.zone = ZoneId.of(zone);
    clock = WallClock.of(this.zone);
    this.tonight = LocalDate.parse(tonight);
  }

  /** extract at 01:00, load and publish; they usually land at about 02:15. */
  public static Story chain(String due) {
    return new Story().withChain(due);
  }

  Story withChain(String due) {
    return root("extract", "01:00", "30m")
        .task("load", "40m", "extract")
        .task("publish", "5m", "load")
        .deadline("report", "publish", due);
  }

  Story root(String name, String at, String duration) {
    return task(name, duration)
        .change(
            name,
            new Schedule.At(LocalTime.parse(at).toSecondOfDay()),
            0,
            false,
            TriggerRule.ALL_SUCCESS);
  }

  Story task(String name, String duration, String... upstream) {
    works.put(
        name, new Work(Task.named(name), TimeOffset.parseLength(duration), List.of(upstream)));
    Arrays.stream(upstream).forEach(one -> edges.add(Edge.of(one, name)));
    return retries(name, 0);
  }

  Story retries(String name, int retries) {
    Task task = works.get(name).task();
    return change(name, task.schedule(), retries, task.sensor(), task.rule());
  }

  /** Changes the stated schedule only: the nights still run as they did. */
  Story stated(String name, String at) {
    stated.put(name, new Schedule.At(LocalTime.parse(at).toSecondOfDay()));
    return this;
  }

  Story rule(String name, TriggerRule rule) {
    return change(name, null, 0, false, rule);
  }

  Story change(String name, Schedule schedule, int retries, boolean sensor, TriggerRule rule) {
    Work work = works.get(name);
    works.put(
        name,
        new Work(
            new Task(name, name + "-team", schedule, null, retries, "", sensor, rule),
            work.seconds(),
            work.upstream()));
    return this;
  }

  /** An edge that the simulated nights take no notice of. */
  Story edge(String upstream, String downstream, String offset, String span) {
    edges.add(new Edge(upstream, downstream, TimeOffset.parse(offset), TimeOffset.parse(span)));
    return this;
  }

  Story deadline(String name, String task, String due) {
    return deadline(Deadline.of(name, task, LocalTime.parse(due), zone));
  }

  Story deadline(Deadline deadline) {
    deadlines.add(deadline);
    return this;
  }

  /** The simulated nights take no notice of the pool. */
  Story pool(String name, int size, String... tasks) {
    pools.put(name, size);
    for (String task : tasks) {
      Work work = works.get(task);
      works.put(
          task,
          new Work(work.task().withPool(new PoolUse(name, 1, 0)), work.seconds(), work.upstream()));
    }
    return this;
  }

  Story namedForYesterday() {
    cycleLag = 1;
    return this;
  }

  /** Nothing runs at weekends, and each cycle is named for the weekday before its run. */
  Story namedForWeekdayBefore() {
    weekdayBefore = true;
    return weekdaysOnly();
  }

  Story weekdaysOnly() {
    IntStream.rangeClosed(0, nights)
        .filter(ago -> Times.weekday(tonight.minusDays(ago).toEpochDay()) >= 5)
        .forEach(ago -> before(ago, "extract", "never"));
    return this;
  }

  Story nights(int count) {
    nights = count;
    return this;
  }

  Story exclude(int... nightsAgo) {
    excluded = Arrays.stream(nightsAgo).mapToObj(tonight::minusDays).collect(Collectors.toSet());
    return this;
  }

  Story maintenance(String from, String until) {
    maintenance.add(new Maintenance(at(from), at(until), Set.of(), "upgrade"));
    return this;
  }

  /**
   * Steps such as "failed 10m, pause 1h, manual, success 40m"; or "skipped", "running" or "never".
   */
  public Story tonight(String task, String script) {
    return before(0, task, script);
  }

  public Story before(int nightsAgo, String task, String script) {
    scripts
        .computeIfAbsent(tonight.minusDays(nightsAgo), date -> new HashMap<>())
        .put(task, script);
    return this;
  }

  Story row(
      String task,
      Cycle cycle,
      int number,
      AttemptState state,
      Trigger trigger,
      long start,
      long end) {
    return row(new Attempt(task, cycle, number, "", state, trigger, NONE, start, end, NONE));
  }

  Story row(Attempt row) {
    extra.add(row);
    return this;
  }

  Cycle cycle(int nightsAgo) {
    LocalDate date = tonight.minusDays(nightsAgo);
    return Cycle.of(
        date.minusDays(
            weekdayBefore ? (date.getDayOfWeek() == DayOfWeek.MONDAY ? 3 : 1) : cycleLag));
  }

  /** A clock time tonight; with a + in front, on the day after. */
  public long at(String time) {
    return tonight
        .plusDays(time.startsWith("+") ? 1 : 0)
        .atTime(LocalTime.parse(time.replace("+", "")))
        .atZone(zone)
        .toEpochSecond();
  }

  String clock(long instant) {
    return clock.clock(instant);
  }

  public History history() {
    Graph.Builder graph = new Graph.Builder();
    works.forEach(
        (name, work) ->
            graph.add(
                work.task()
                    .amendedBy(
                        new Task(
                            name,
                            "",
                            stated.get(name),
                            null,
                            null,
                            "",
                            false,
                            TriggerRule.ALL_SUCCESS))));
    edges.forEach(graph::add);
    List<Attempt> rows = new ArrayList<>(extra);
    Random random = new Random(1);
    for (int ago = nights; ago >= 0; ago--) {
      runNight(ago, random, rows);
    }
    rows.forEach(row -> graph.mention(row.task()));
    LearningSettings usual = LearningSettings.DEFAULT;
    LearningSettings learning =
        new LearningSettings(usual.usualDays(), usual.replayDays(), usual.samples(), excluded);
    return new History(
        new Settings(
            zone,
            deadlines,
            learning,
            FindingRules.DEFAULT,
            PagingRules.DEFAULT,
            maintenance,
            List.of(),
            pools),
        graph.build(),
        rows);
  }

  private void runNight(int ago, Random random, List<Attempt> rows) {
    LocalDate date = tonight.minusDays(ago);
    Map<String, Attempt> lasts = new HashMap<>();
    for (Work work : works.values()) {
      Task task = work.task();
      long free =
          clock.instant(
              date.toEpochDay() * DAY
                  + (task.schedule() instanceof Schedule.At at ? at.clock() : 0));
      List<Attempt> inputs = work.upstream().stream().map(lasts::get).toList();
      if (inputs.stream()
          .anyMatch(
              input ->
                  input == null
                      || !(input.state().finished()
                          || (input.state().ended() && task.rule().goesOnAfterFailure())))) {
        continue;
      }
      long ready = inputs.stream().mapToLong(Attempt::end).reduce(free, Math::max);
      long jitter =
          ago == 0 ? 0 : Math.round(work.seconds() * 0.04 * (2 * random.nextDouble() - 1));
      String usual =
          "success " + (work.seconds() + jitter + (task.sensor() ? ready - free : 0)) + "s";
      List<Attempt> attempts =
          play(
              task.name(),
              cycle(ago),
              (task.sensor() ? free : ready) + 2,
              scripts.getOrDefault(date, Map.of()).getOrDefault(task.name(), usual));
      rows.addAll(attempts);
      attempts.forEach(attempt -> lasts.put(task.name(), attempt));
    }
  }

  private static List<Attempt> play(String task, Cycle cycle, long from, String script) {
    List<Attempt> attempts = new ArrayList<>();
    Trigger trigger = Trigger.SCHEDULED;
    long time = from;
    for (String step : script.split(", ", -1)) {
      String[] words = step.split(" ", -1);
      long length = words.length > 1 ? TimeOffset.parseLength(words[1]) : 0;
      if (words[0].equals("manual")) {
        trigger = Trigger.MANUAL;
      } else if (!words[0].equals("pause") && !words[0].equals("never")) {
        AttemptState state = AttemptState.valueOf(words[0].toUpperCase(Locale.ROOT));
        attempts.add(
            new Attempt(
                task,
                cycle,
                attempts.size() + 1,
                "",
                state,
                trigger,
                NONE,
                time,
                state.ended() ? time + length : NONE,
                NONE));
      }
      time += length;
    }
    return attempts;
  }

  List<Forecast> forecasts(String time) {
    return new Replay(history()).at(at(time), NONE).forecasts(Policy.FORECAST, List.of());
  }

  /** The forecast of the night that is due last. */
  Forecast forecast(String time) {
    List<Forecast> all = forecasts(time);
    return all.get(all.size() - 1);
  }

  /** Everything that is told from tonight's midnight until a time. */
  List<Event> events(Policy policy, String until) {
    History history = history();
    Replay replay = new Replay(history);
    DecisionTimes ticks = new DecisionTimes(deadlines, new Timeline(history.attempts()));
    List<Event> events = new ArrayList<>();
    PagingState pagingState = PagingState.EMPTY;
    for (long now = at("00:00"); now <= at(until); now = ticks.after(now)) {
      Decision decision = Decider.decide(replay.at(now, at("00:00")), policy, pagingState);
      pagingState = decision.pagingState();
      events.addAll(decision.events());
    }
    return events;
  }

  List<Event> told(Event.Type type, String until) {
    return events(Policy.FORECAST, until).stream().filter(event -> event.type() == type).toList();
  }

  List<Event> pages() {
    return told(Event.Type.PAGE, "12:00");
  }

  List<Event> notices() {
    return told(Event.Type.NOTICE, "12:00");
  }

  /** Each page as its clock time and culprit. */
  List<String> calls() {
    return pages().stream()
        .map(
            page ->
                clock(page.at())
                    + " "
                    + (page.culprit() == null ? "nobody" : page.culprit().task()))
        .toList();
  }
}
