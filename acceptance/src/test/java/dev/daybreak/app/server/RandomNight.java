package dev.daybreak.app.server;

import static dev.daybreak.core.time.Times.DAY;
import static dev.daybreak.core.time.Times.HOUR;
import static dev.daybreak.core.time.Times.MINUTE;
import static dev.daybreak.core.time.Times.NONE;

import dev.daybreak.core.run.AttemptState;
import dev.daybreak.core.run.Cycle;
import dev.daybreak.core.time.Times;
import dev.daybreak.watch.hold.HoldService;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.LongStream;

/** Plays one night's mishaps on a company, and keeps the truth of it. */
final class RandomNight {
  private static final long WORK = 4 * MINUTE;
  private static final long STEP = 4 * MINUTE;

  /**
   * Something that needs a person.
   *
   * @param word what a call about it says
   * @param until when it stopped needing one
   * @param visibleFrom earlier than {@code from} if the run had taken twice its usual time before
   *     it failed
   */
  record Trouble(
      String word,
      List<RandomCompany.Team> teams,
      long from,
      long until,
      Kind kind,
      long visibleFrom) {
    Trouble(String word, List<RandomCompany.Team> teams, long from, long until, Kind kind) {
      this(word, teams, from, until, kind, from);
    }
  }

  enum Kind {
    FAILURE,
    FAILED_RETRY,
    HOLD,
    REJECTION,
    SLOWNESS
  }

  record Acknowledgement(long at, Switchboard.Ring ring) {}

  private interface Happening {
    void happen() throws Exception;
  }

  final long start;
  final List<Trouble> troubles = new ArrayList<>();
  final List<Acknowledgement> acknowledgements = new ArrayList<>();
  final Map<RandomCompany.Team, Long> landings = new HashMap<>();

  /** Everyone who was on each team's route at some time of the night. */
  final Map<RandomCompany.Team, Set<String>> onRoute = new HashMap<>();

  /** The times at which a retry failed, which is news. */
  final List<Long> failedRetries = new ArrayList<>();

  private final RandomCompany company;
  private final Random random;
  private final NavigableMap<Long, List<Happening>> script = new TreeMap<>();
  private final int firstRing;

  RandomNight(RandomCompany company, long start) {
    this.company = company;
    this.start = start;
    random = company.random;
    firstRing = company.switchboard.rings.size();
  }

  List<Switchboard.Ring> rings() {
    return List.copyOf(company.switchboard.rings)
        .subList(firstRing, company.switchboard.rings.size());
  }

  long due(RandomCompany.Team team) {
    return start + team.dueMinute * MINUTE;
  }

  private void at(long time, Happening happening) {
    script.computeIfAbsent(time, same -> new ArrayList<>()).add(happening);
  }

  private long run(String task, int attempt, AttemptState state, long from, long until) {
    at(from, () -> company.report(task, start, attempt, AttemptState.RUNNING, from, NONE));
    at(until, () -> company.report(task, start, attempt, state, from, until));
    return until;
  }

  /** Only the rows of an ordinary night, as history. */
  void record() throws Exception {
    run("source", 1, AttemptState.SUCCESS, start, start + WORK);
    company.teams.forEach(
        team ->
            publish(
                team,
                run(team.name + "load", 1, AttemptState.SUCCESS, start + WORK, start + 2 * WORK)));
    for (List<Happening> some : script.values()) {
      for (Happening one : some) {
        one.happen();
      }
    }
  }

  private void publish(RandomCompany.Team team, long from) {
    landings.put(team, run(team.name + "publish", 1, AttemptState.SUCCESS, from, from + WORK));
  }

  /** Returns when it has been repaired, which may take two retries and be after every due. */
  private long fail(String task, List<RandomCompany.Team> teams, long from, long failsAt) {
    run(task, 1, AttemptState.FAILED, from, failsAt);
    long retried = start + (random.nextInt(3) == 0 ? 6 : 15) * STEP;
    int next = 2 + (company.chance(3) ? retryAutomatically(task, failsAt, retried - STEP) : 0);
    troubles.add(
        new Trouble(
            task, teams, failsAt, retried, Kind.FAILURE, Math.min(failsAt, from + 2 * WORK)));
    if (retried > start + HOUR / 2 || random.nextBoolean()) {
      return run(task, next, AttemptState.SUCCESS, retried, retried + WORK);
    }
    failedRetries.add(run(task, next, AttemptState.FAILED, retried, retried + WORK));
    troubles.add(new Trouble(task, teams, retried + WORK, start + HOUR, Kind.FAILED_RETRY));
    return run(task, next + 1, AttemptState.SUCCESS, start + HOUR, start + HOUR + WORK);
  }

  /**
   * A wrapper restarts it at once. It fails within the minute, or flaps by running for a while each
   * time. Returns how often.
   */
  private int retryAutomatically(String task, long failed, long until) {
    long each = company.chance(2) ? MINUTE : WORK;
    int count = 0;
    for (long ended = failed;
        ended + each <= Math.min(until, start + HOUR / 2) && count < 8;
        ended += each) {
      run(task, 2 + count++, AttemptState.FAILED, ended + 10, ended + each);
    }
    return count;
  }

  /** It needs nobody, and lands after every due. */
  private long runSlowly(RandomCompany.Team team, long from) {
    troubles.add(
        new Trouble(team.name + "report", List.of(team), start, start + HOUR, Kind.SLOWNESS));
    return run(
        team.name + "load", 1, AttemptState.SUCCESS, from, Math.max(from + WORK, start + HOUR));
  }

  /** One hold or two on a load. The last may be rejected. */
  private long hold(RandomCompany.Team team, long from) {
    String task = team.name + "load";
    long opens = from + STEP;
    boolean rejected = random.nextBoolean();
    for (int left = random.nextInt(2); left >= 0; left--, opens += 4 * STEP) {
      String id = "check" + Times.day(start) + team.name + left;
      String verb = left == 0 && rejected ? "reject " : "approve ";
      Cycle cycle = Cycle.of(LocalDate.ofEpochDay(Times.day(start)));
      at(
          opens,
          () ->
              company
                  .bench
                  .server
                  .backend()
                  .holds()
                  .open(new HoldService.HoldRequest(id, id, task, cycle, "", false, DAY)));
      at(opens + 3 * STEP, () -> company.say(RandomCompany.APPROVER, verb + id, unreliable()));
      troubles.add(new Trouble(id, List.of(team), opens, opens + 3 * STEP, Kind.HOLD));
    }
    if (!rejected) {
      return run(task, 1, AttemptState.SUCCESS, from, opens);
    }
    run(task, 1, AttemptState.FAILED, from, opens);
    troubles.add(new Trouble(task, List.of(team), opens - STEP, start + HOUR, Kind.REJECTION));
    return run(task, 2, AttemptState.SUCCESS, start + HOUR, start + HOUR + WORK);
  }

  private boolean unreliable() {
    return company.bench.now < start + HOUR / 2;
  }

  void play() throws Exception {
    boolean sourceFails = random.nextInt(5) == 0;
    long loads =
        sourceFails
            ? fail("source", company.teams, start, start + WORK)
            : run("source", 1, AttemptState.SUCCESS, start, start + WORK);
    for (RandomCompany.Team team : company.teams) {
      String load = team.name + "load";
      int fate = sourceFails ? 9 : random.nextInt(8);
      // Loads fail within seconds of each other, or too far apart to share a cause.
      long failsAt = loads + (random.nextInt(3) == 0 ? 3 : 1) * WORK + 17L * random.nextInt(2);
      team.slowNights = team.slowNights > 0 ? team.slowNights - 1 : company.chance(20) ? 6 : 0;
      publish(
          team,
          team.slowNights > 0 && !sourceFails
              ? runSlowly(team, loads)
              : fate < 3
                  ? fail(load, List.of(team), loads, failsAt)
                  : fate == 3
                      ? hold(team, loads)
                      : run(load, 1, AttemptState.SUCCESS, loads, loads + WORK));
      onRoute.put(team, new HashSet<>(List.of(team.onCall, team.backup)));
      if (random.nextInt(5) == 0) {
        at(
            start + (1 + random.nextInt(7)) * STEP,
            () -> {
              company.edit(team);
              onRoute.get(team).add(team.onCall);
            });
      }
    }
    company.switchboard.callStatuses.clear();
    company.switchboard.callStatuses.put(
        company.anyPhone(), random.nextBoolean() ? "failed" : "busy");
    long end = Math.max(start + 14 * STEP, script.lastKey());
    LongStream.iterate(start, time -> time <= end, time -> time + STEP)
        .forEach(time -> at(time, () -> {}));
    int heard = 0;
    long frozenFrom = company.chance(5) ? start + STEP : NONE;
    for (Map.Entry<Long, List<Happening>> moment : script.entrySet()) {
      company.bench.now = moment.getKey();
      for (Happening happening : moment.getValue()) {
        happening.happen();
      }
      if (frozenFrom == NONE
          || company.bench.now < frozenFrom
          || company.bench.now > frozenFrom + 4 * STEP) {
        company.step(unreliable());
      }
      for (List<Switchboard.Ring> rings = rings(); heard < rings.size(); heard++) {
        answer(rings.get(heard));
      }
    }
  }

  /** Approvers answer by deciding. Others press 1, or sleep on. */
  private void answer(Switchboard.Ring ring) throws SQLException {
    if (ring.status().equals("completed")
        && !ring.command().isEmpty()
        && !ring.phone().equals(RandomCompany.APPROVER)
        && random.nextInt(3) > 0) {
      company.say(ring.phone(), ring.command(), unreliable());
      acknowledgements.add(new Acknowledgement(company.bench.now, ring));
    }
  }
}
