package dev.daybreak.watch.rules;

import static dev.daybreak.core.time.Times.NONE;

import dev.daybreak.core.graph.Edge;
import dev.daybreak.core.graph.Graph;
import dev.daybreak.core.graph.Schedule;
import dev.daybreak.core.graph.Task;
import dev.daybreak.core.graph.TriggerRule;
import dev.daybreak.core.history.History;
import dev.daybreak.core.run.Attempt;
import dev.daybreak.core.run.AttemptState;
import dev.daybreak.core.run.Cycle;
import dev.daybreak.core.run.Trigger;
import dev.daybreak.core.settings.Deadline;
import dev.daybreak.core.settings.Settings;
import dev.daybreak.core.time.TimeOffset;
import dev.daybreak.core.time.Times;
import dev.daybreak.core.time.WallClock;
import java.time.DayOfWeek;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A seeded pipeline with its rows, and the truth about when each of its occurrences landed. */
public final class RandomPipeline {
  enum Shape {
    CHAIN,
    DIAMOND,
    SILENT_BRANCH,
    SENSOR,
    MAPPED,
    CRON_CHAIN,
    ARRIVAL
  }

  enum Naming {
    FIRING,
    PREVIOUS_FIRING,
    PREVIOUS_THEN_FIRING,
    TODAY,
    YESTERDAY,
    YESTERDAY_THEN_TODAY,
    PREVIOUS_DATE,
    MIDNIGHT
  }

  enum Stated {
    NOWHERE,
    ON_FIRST_TASK,
    ON_EVERY_TASK
  }

  /** What goes wrong in one cycle. All but the last make it late. */
  enum Mishap {
    FAILS,
    HANGS,
    NEVER_STARTS,
    TIMES_OUT,
    RESCUED_UNDER_ANOTHER_NAME
  }

  /** Trouble that lasts for weeks, and makes every occurrence late until the history ends. */
  enum Spell {
    NONE,
    SLOW,
    FAILS,
    DRIFTS,
    BEHIND,
    STOPS
  }

  /**
   * One occurrence, in epoch seconds.
   *
   * @param landed {@code Long.MAX_VALUE} if it never did
   * @param stopped from when until when a run of it had failed and waited for a person, or null
   */
  public record Truth(long fires, long due, long landed, Span stopped) {
    public boolean late() {
      return landed > due;
    }
  }

  public record Span(long from, long until) {}

  public final Timetable timetable;
  public final List<Truth> truths = new ArrayList<>();
  final Spell spell;
  public final List<Attempt> rows = new ArrayList<>();

  private final Random random;
  private final Shape shape;
  private final Naming naming;
  private final Stated stated;
  private final Mishap mishap;
  private final boolean saysFired;
  private final long step;
  private final int renamedAt;
  private final int troubled;
  private final boolean addedLately;
  private Span stopped;

  public RandomPipeline(long seed) {
    random = new Random(new SplittableRandom(seed).nextLong());
    Timetable.Kind kind = any(Timetable.Kind.values());
    boolean lasts =
        random.nextInt(3) == 0 && kind != Timetable.Kind.FRESH && kind != Timetable.Kind.MOVED;
    timetable = new Timetable(kind, lasts, random);
    step = timetable.step.toSeconds();
    Shape some = any(Shape.values());
    boolean fits =
        switch (some) {
          case CRON_CHAIN, SENSOR -> kind == Timetable.Kind.DAILY;
          case ARRIVAL ->
              kind == Timetable.Kind.DAILY
                  || kind == Timetable.Kind.EVENING
                  || kind == Timetable.Kind.WEEKDAYS;
          case CHAIN, DIAMOND, SILENT_BRANCH, MAPPED -> true;
        };
    shape = fits ? some : Shape.CHAIN;
    saysFired = random.nextInt(4) == 0 && shape != Shape.CRON_CHAIN && shape != Shape.ARRIVAL;
    spell =
        !lasts
            ? Spell.NONE
            : shape == Shape.ARRIVAL
                ? any(Spell.DRIFTS, Spell.STOPS)
                : shape == Shape.CRON_CHAIN || kind == Timetable.Kind.TRIGGERED
                    ? any(Spell.SLOW, Spell.FAILS)
                    : any(Spell.SLOW, Spell.FAILS, Spell.DRIFTS, Spell.BEHIND, Spell.STOPS);
    Naming any =
        kind == Timetable.Kind.TRIGGERED
            ? Naming.FIRING
            : shape == Shape.CRON_CHAIN || shape == Shape.SENSOR
                ? any(Naming.FIRING, Naming.TODAY, Naming.YESTERDAY)
                : timetable.onceADay()
                    ? any(Naming.values())
                    : any(Naming.FIRING, Naming.PREVIOUS_FIRING, Naming.PREVIOUS_THEN_FIRING);
    // Only the source can tell a new naming from runs that are late for good.
    naming = lasts && !saysFired && any.name().contains("THEN") ? Naming.PREVIOUS_FIRING : any;
    boolean mustState = kind == Timetable.Kind.MOVED || shape == Shape.CRON_CHAIN;
    stated =
        timetable.cron == null
            ? Stated.NOWHERE
            : mustState ? any(Stated.ON_FIRST_TASK, Stated.ON_EVERY_TASK) : any(Stated.values());
    int[] checked =
        IntStream.range(0, timetable.slots.size())
            .filter(
                i ->
                    slot(i).due() != null
                        && !slot(i).fires().toLocalDate().isBefore(timetable.checked)
                        && slot(i).due().toLocalDate().isBefore(timetable.last.plusDays(1)))
            .toArray();
    troubled = checked.length == 0 || lasts ? -1 : checked[random.nextInt(checked.length)];
    renamedAt =
        checked.length == 0 ? 0 : checked[random.nextInt(checked.length)] - random.nextInt(3);
    addedLately =
        random.nextInt(8) < 6
            && kind == Timetable.Kind.DAILY
            && shape == Shape.CHAIN
            // A task with no row on its first night looks the same as one added a day later.
            && checked.length > 2
            && troubled > checked[2];
    mishap =
        shape == Shape.ARRIVAL
            ? Mishap.NEVER_STARTS
            : shape == Shape.CRON_CHAIN || kind == Timetable.Kind.FRESH
                ? any(Mishap.FAILS, Mishap.HANGS, Mishap.NEVER_STARTS)
                : any(Mishap.values());
    play(checked.length == 0 ? 0 : checked[0]);
    // Something else still runs, so that the history does not end when the pipeline stops.
    long end = timetable.last.plusDays(1).atStartOfDay(timetable.zone).toEpochSecond();
    add(
        "other",
        Cycle.of(timetable.last),
        1,
        "",
        AttemptState.SUCCESS,
        Trigger.SCHEDULED,
        end,
        end + 60);
  }

  @SafeVarargs
  private <T> T any(T... options) {
    return options[random.nextInt(options.length)];
  }

  private Timetable.Slot slot(int index) {
    return timetable.slots.get(index);
  }

  private Cycle cycle(int index) {
    ZonedDateTime fires = slot(index).fires();
    ZonedDateTime before = slot(index - 1).fires();
    return switch (naming) {
      case FIRING -> Cycle.at(fires.toEpochSecond());
      case PREVIOUS_FIRING -> Cycle.at(before.toEpochSecond());
      case PREVIOUS_THEN_FIRING -> Cycle.at((index < renamedAt ? before : fires).toEpochSecond());
      case TODAY -> Cycle.of(fires.toLocalDate());
      case YESTERDAY -> Cycle.of(fires.toLocalDate().minusDays(1));
      case YESTERDAY_THEN_TODAY ->
          Cycle.of(fires.toLocalDate().minusDays(index < renamedAt ? 1 : 0));
      case PREVIOUS_DATE -> Cycle.of(before.toLocalDate());
      case MIDNIGHT -> Cycle.at(fires.toLocalDate().atStartOfDay(timetable.zone).toEpochSecond());
    };
  }

  private void play(int firstChecked) {
    boolean fresh = timetable.kind == Timetable.Kind.FRESH;
    long refreshed = 0;
    for (int index = 1; index < timetable.slots.size(); index++) {
      long fires = slot(index).fires().toEpochSecond();
      if (addedLately && index <= firstChecked + 1) {
        work("load", cycle(index), fires);
        continue;
      }
      // A fresh deadline outlasts a few lost runs, so its mishap loses six.
      boolean hit = index == troubled || (fresh && index > troubled && index < troubled + 6);
      // The first run under a new naming shows it only by starting on time.
      boolean showsNaming = index == renamedAt && naming.name().contains("THEN");
      stopped = null;
      int before = rows.size();
      long landed =
          spell != Spell.NONE && !slot(index).fires().toLocalDate().isBefore(timetable.spellBegins)
              ? inSpell(index)
              : hit && (fresh || !showsNaming)
                  ? withMishap(index, fresh)
                  : fresh && index % 29 == 0 && Math.abs(index - troubled) > 8
                      ? lose(index)
                      : pipeline(cycle(index), index, fires, Trigger.SCHEDULED, 1);
      if (saysFired) {
        Cycle own = cycle(index);
        rows.subList(before, rows.size())
            .replaceAll(row -> row.cycle().equals(own) ? row.withFired(fires) : row);
      }
      if (fresh && landed != Long.MAX_VALUE) {
        if (refreshed != 0) {
          truths.add(new Truth(refreshed, refreshed + timetable.timing.window(), landed, null));
        }
        refreshed = landed;
      } else if (!fresh && slot(index).due() != null) {
        truths.add(new Truth(fires, slot(index).due().toEpochSecond(), landed, stopped));
      }
    }
  }

  private long add(
      String task,
      Cycle cycle,
      int number,
      String part,
      AttemptState state,
      Trigger trigger,
      long start,
      long end) {
    rows.add(
        new Attempt(
            task,
            cycle,
            number,
            part,
            state,
            trigger,
            NONE,
            shape == Shape.ARRIVAL ? NONE : start,
            end,
            NONE));
    return end;
  }

  private long length() {
    return Math.round(step * (0.9 + 0.2 * random.nextDouble()));
  }

  private long work(String task, Cycle cycle, long free) {
    return work(task, cycle, free, Trigger.SCHEDULED, 1);
  }

  /** Now and then a first try fails, and its retry is reported without a number. */
  private long work(String task, Cycle cycle, long free, Trigger trigger, int number) {
    long start = free + 2 + random.nextInt(12);
    if (random.nextInt(25) == 0
        && number == 1
        && shape != Shape.ARRIVAL
        && timetable.kind != Timetable.Kind.LONG) {
      start = add(task, cycle, 1, "", AttemptState.FAILED, trigger, start, start + step / 8) + 30;
    }
    return add(task, cycle, number, "", AttemptState.SUCCESS, trigger, start, start + length());
  }

  /**
   * The first task of the second pipeline is a sensor for the first one's run of the day before.
   */
  private long sense(Cycle cycle, int index, long fires, Trigger trigger, int number) {
    return add(
        "wait",
        cycle,
        number,
        "",
        AttemptState.SUCCESS,
        trigger,
        fires + 3,
        fires + 40 + index % 20);
  }

  private long pipeline(Cycle cycle, int index, long fires, Trigger trigger, int number) {
    if (shape == Shape.ARRIVAL) {
      return work("publish", cycle, fires, trigger, number);
    }
    long free = shape == Shape.SENSOR ? sense(cycle, index, fires, trigger, number) : fires;
    return afterLoad(cycle, index, work("load", cycle, free, trigger, number), trigger, number);
  }

  private long afterLoad(Cycle cycle, int index, long loaded, Trigger trigger, int number) {
    long built =
        switch (shape) {
          case DIAMOND ->
              Math.max(
                  work("left", cycle, loaded, trigger, number),
                  work("right", cycle, loaded, trigger, number));
          case SILENT_BRANCH ->
              work(
                  index % 3 == 0 || random.nextInt(4) == 0 ? "left" : "right",
                  cycle,
                  loaded,
                  trigger,
                  number);
          case CRON_CHAIN ->
              work(
                  "build",
                  ownCycle(index, 5),
                  number > 1 ? loaded : clock(index, 5),
                  trigger,
                  number);
          case CHAIN, SENSOR, MAPPED, ARRIVAL -> work("build", cycle, loaded, trigger, number);
        };
    if (shape == Shape.MAPPED) {
      // The parts run one after another, and none is reported before it starts.
      long end = built;
      for (int part = 0, parts = 8 + random.nextInt(2); part < parts; part++) {
        end =
            add(
                "publish",
                cycle,
                number,
                "" + part,
                AttemptState.SUCCESS,
                trigger,
                part < 4 ? end + 2 : end,
                end + step / 8);
      }
      return end;
    }
    return shape == Shape.CRON_CHAIN
        ? work("publish", ownCycle(index, 6), number > 1 ? built : clock(index, 6), trigger, number)
        : work("publish", cycle, built, trigger, number);
  }

  private long clock(int index, int hour) {
    return slot(index).fires().withHour(hour).withMinute(timetable.minute).toEpochSecond();
  }

  private Cycle ownCycle(int index, int hour) {
    return naming == Naming.FIRING ? Cycle.at(clock(index, hour)) : cycle(index);
  }

  private long lose(int index) {
    long fires = slot(index).fires().toEpochSecond();
    add("load", cycle(index), 1, "", AttemptState.FAILED, Trigger.SCHEDULED, fires + 5, fires + 20);
    add(
        "load",
        cycle(index),
        2,
        "",
        AttemptState.FAILED,
        Trigger.SCHEDULED,
        fires + 50,
        fires + 60);
    return Long.MAX_VALUE;
  }

  private long inSpell(int index) {
    Cycle cycle = cycle(index);
    long fires = slot(index).fires().toEpochSecond();
    long tooLate = slot(index).due() == null ? fires : slot(index).due().toEpochSecond() + 60;
    long days = ChronoUnit.DAYS.between(timetable.spellBegins, slot(index).fires().toLocalDate());
    if (spell == Spell.STOPS || index + 1 == timetable.slots.size()) {
      return Long.MAX_VALUE;
    }
    if (spell == Spell.DRIFTS || spell == Spell.BEHIND) {
      long start =
          spell == Spell.BEHIND
              ? Math.max(tooLate, slot(index + 1).fires().toEpochSecond())
              : fires + (tooLate - fires) * Math.min(days, 8) / 8;
      return pipeline(
          cycle, index, slot(index).due() == null ? fires : start, Trigger.SCHEDULED, 1);
    }
    long free = shape == Shape.SENSOR ? sense(cycle, index, fires, Trigger.SCHEDULED, 1) : fires;
    if (spell == Spell.FAILS) {
      return lose(index);
    }
    long landed =
        afterLoad(
            cycle,
            index,
            add(
                "load",
                cycle,
                1,
                "",
                AttemptState.SUCCESS,
                Trigger.SCHEDULED,
                free + 5,
                Math.max(tooLate, free + step)),
            Trigger.SCHEDULED,
            1);
    // Cron starts the later tasks while the load is still running.
    return shape == Shape.CRON_CHAIN ? Long.MAX_VALUE : landed;
  }

  private long withMishap(int index, boolean fresh) {
    Cycle cycle = cycle(index);
    long fires = slot(index).fires().toEpochSecond();
    long mended = slot(index).due().toEpochSecond() + 240;
    addDecoys(index, fires);
    long free = shape == Shape.SENSOR ? sense(cycle, index, fires, Trigger.SCHEDULED, 1) : fires;
    switch (mishap) {
      case FAILS, RESCUED_UNDER_ANOTHER_NAME -> {
        add("load", cycle, 1, "", AttemptState.FAILED, Trigger.SCHEDULED, free + 5, free + 20);
        add("load", cycle, 2, "", AttemptState.FAILED, Trigger.SCHEDULED, free + 50, free + 60);
        stopped = new Span(free + 60, mended);
      }
      case HANGS ->
          add("load", cycle, 1, "", AttemptState.KILLED, Trigger.SCHEDULED, free + 5, mended - 60);
      case TIMES_OUT -> {
        long skipped = afterLoad(cycle, index, work("load", cycle, free), Trigger.SCHEDULED, 1);
        long start = rows.get(rows.size() - 1).start();
        rows.removeIf(row -> row.task().equals("publish") && row.cycle().equals(cycle));
        add("publish", cycle, 1, "", AttemptState.SKIPPED, Trigger.SCHEDULED, start, skipped);
        stopped = new Span(skipped, Long.MAX_VALUE);
        return Long.MAX_VALUE;
      }
      case NEVER_STARTS -> {
        // A trigger that never came promises nothing, so there the first task only waits.
        if (timetable.kind == Timetable.Kind.TRIGGERED) {
          rows.add(
              new Attempt(
                  "load",
                  cycle,
                  1,
                  "",
                  AttemptState.QUEUED,
                  Trigger.SCHEDULED,
                  fires + 1,
                  NONE,
                  NONE,
                  NONE));
        }
      }
    }
    if (mishap == Mishap.RESCUED_UNDER_ANOTHER_NAME) {
      stopped = null;
      return cycle.dated()
          ? afterLoad(
              cycle, index, work("load", cycle, free + 70, Trigger.MANUAL, 3), Trigger.MANUAL, 3)
          : pipeline(Cycle.at(fires + 55), index, fires + 55, Trigger.MANUAL, 1);
    }
    if (shape == Shape.CRON_CHAIN) {
      afterLoad(cycle, index, 0, Trigger.SCHEDULED, 1);
    }
    return fresh || random.nextBoolean()
        ? Long.MAX_VALUE
        : shape == Shape.ARRIVAL
            ? work("publish", cycle, mended)
            : afterLoad(
                cycle, index, work("load", cycle, mended, Trigger.MANUAL, 3), Trigger.MANUAL, 3);
  }

  /** Successes of the promised task that must not land this cycle. */
  private void addDecoys(int index, long fires) {
    if (shape == Shape.ARRIVAL || shape == Shape.MAPPED || index <= troubled - 1 || addedLately) {
      return;
    }
    Cycle own = shape == Shape.CRON_CHAIN ? ownCycle(index, 6) : cycle(index);
    add(
        "publish",
        own,
        9,
        "",
        AttemptState.SUCCESS,
        Trigger.BACKFILL,
        fires + 100,
        fires + 100 + step);
    if (index == troubled
        && slot(index - 1).due() != null
        && slot(index - 1).due().toEpochSecond() < fires) {
      add(
          "publish",
          shape == Shape.CRON_CHAIN ? ownCycle(index - 1, 6) : cycle(index - 1),
          5,
          "",
          AttemptState.SUCCESS,
          Trigger.MANUAL,
          fires + 200,
          fires + 200 + step);
    }
    if (!own.dated()
        && timetable.onceADay()
        && timetable.kind != Timetable.Kind.LONG
        && slot(index - 1).due().toEpochSecond() < fires - 2 * step) {
      add(
          "publish",
          Cycle.at(fires - step - 600),
          1,
          "",
          AttemptState.SUCCESS,
          Trigger.MANUAL,
          fires - step - 590,
          fires - 590);
    }
  }

  public History history(List<Attempt> some) {
    Graph.Builder graph = new Graph.Builder();
    List<String> chain =
        switch (shape) {
          case DIAMOND, SILENT_BRANCH ->
              List.of("load left", "load right", "left publish", "right publish");
          case SENSOR -> List.of("wait load", "load build", "build publish");
          case CHAIN, MAPPED, CRON_CHAIN -> List.of("load build", "build publish");
          case ARRIVAL -> List.of();
        };
    chain.forEach(edge -> graph.add(Edge.of(edge.split(" ", -1)[0], edge.split(" ", -1)[1])));
    String first = shape == Shape.ARRIVAL ? "publish" : shape == Shape.SENSOR ? "wait" : "load";
    Stream.concat(Stream.of("publish"), chain.stream().map(edge -> edge.split(" ", -1)[0]))
        .distinct()
        .forEach(task -> graph.add(task(task, task.equals(first))));
    graph.mention("other");
    List<Attempt> all = new ArrayList<>(some);
    if (shape == Shape.SENSOR) {
      graph.add(new Edge("export", "wait", new TimeOffset(-1, 0), TimeOffset.ZERO));
      all.addAll(exports());
    }
    Deadline deadline =
        new Deadline(
            "report",
            List.of("publish"),
            timetable.timing,
            timetable.zone,
            null,
            timetable.days,
            Deadline.DEFAULT_NOTICE,
            false);
    return new History(Settings.of(timetable.zone, List.of(deadline)), graph.build(), all);
  }

  /** Another pipeline, which runs at 15:00 and names each run for its date. */
  private List<Attempt> exports() {
    return timetable.slots.stream()
        .map(Timetable.Slot::fires)
        .map(fires -> fires.withHour(15))
        .map(
            start ->
                new Attempt(
                    "export",
                    Cycle.of(start.toLocalDate().minusDays(naming == Naming.YESTERDAY ? 1 : 0)),
                    1,
                    "",
                    AttemptState.SUCCESS,
                    Trigger.SCHEDULED,
                    NONE,
                    start.toEpochSecond(),
                    start.toEpochSecond() + 600,
                    NONE))
        .toList();
  }

  private Task task(String name, boolean first) {
    Schedule schedule =
        stated == Stated.ON_EVERY_TASK || (first && stated == Stated.ON_FIRST_TASK)
            ? timetable.cron
            : null;
    if (shape == Shape.CRON_CHAIN && !first) {
      schedule =
          timetable.cron(
              EnumSet.allOf(DayOfWeek.class), timetable.minute, name.equals("build") ? 5 : 6);
    }
    TriggerRule rule =
        shape == Shape.SILENT_BRANCH && name.equals("publish")
            ? TriggerRule.NONE_FAILED_MIN_ONE_SUCCESS
            : TriggerRule.ALL_SUCCESS;
    return new Task(name, "", schedule, null, 1, "", name.equals("wait"), rule);
  }

  @Override
  public String toString() {
    return String.join(
        " ",
        "" + timetable.kind,
        "" + shape,
        "" + naming,
        "" + stated,
        spell == Spell.NONE ? "" + mishap : "spell " + spell,
        saysFired ? "fired" : "",
        troubled < 0 ? "" : "" + slot(troubled).fires(),
        addedLately ? "added lately" : "",
        "renamed " + slot(renamedAt).fires());
  }

  /**
   * The outcomes that differ from the truth at an instant, by due. Each is given as its landing, or
   * {@link Times#NONE}.
   */
  public List<String> wrongIn(Map<Long, Long> landings, long now) {
    WallClock clock = WallClock.of(timetable.zone);
    // Nothing can be known of the first days, before a pattern has shown.
    long from =
        Math.max(
            truths.get(0).due(),
            timetable.spellBegins.minusDays(2).atStartOfDay(timetable.zone).toEpochSecond());
    long until = Math.min(now, truths.get(truths.size() - 1).due());
    Map<Long, Long> right =
        truths.stream()
            .collect(
                Collectors.toMap(
                    Truth::due, truth -> truth.landed() <= now ? truth.landed() : NONE));
    Function<Long, String> words =
        landed -> landed == null ? "no occurrence" : landed == NONE ? "missed" : clock.iso(landed);
    return Stream.concat(right.keySet().stream(), landings.keySet().stream())
        .distinct()
        .sorted()
        .filter(
            due ->
                due >= from && due <= until && !Objects.equals(right.get(due), landings.get(due)))
        .map(
            due ->
                "due "
                    + clock.iso(due)
                    + " is "
                    + words.apply(right.get(due))
                    + ", recorded as "
                    + words.apply(landings.get(due)))
        .toList();
  }

  /**
   * When a server can first hear of a row. A pipeline's first task is listed as soon as it is
   * fired.
   */
  public long knownFrom(Attempt row) {
    return row.fired() != NONE && row.task().equals(shape == Shape.SENSOR ? "wait" : "load")
        ? row.fired()
        : row.opened();
  }
}
