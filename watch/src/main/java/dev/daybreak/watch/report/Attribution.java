package dev.daybreak.watch.report;

import static dev.daybreak.core.time.Times.DAY;
import static dev.daybreak.core.time.Times.MINUTE;
import static dev.daybreak.core.time.Times.NONE;

import dev.daybreak.core.BadInputException;
import dev.daybreak.core.deadline.Occurrence;
import dev.daybreak.core.deadline.Waiver;
import dev.daybreak.core.deadline.Waivers;
import dev.daybreak.core.forecast.FittedModel;
import dev.daybreak.core.forecast.Outlook;
import dev.daybreak.core.forecast.Step;
import dev.daybreak.core.graph.Graph;
import dev.daybreak.core.plan.Conditions;
import dev.daybreak.core.plan.Plan;
import dev.daybreak.core.plan.PlannedOccurrence;
import dev.daybreak.core.plan.RunKey;
import dev.daybreak.core.run.Attempt;
import dev.daybreak.core.run.Run;
import dev.daybreak.core.run.State;
import dev.daybreak.core.run.Trigger;
import dev.daybreak.core.settings.Deadline;
import dev.daybreak.core.settings.Policy;
import dev.daybreak.core.store.NightStore;
import dev.daybreak.core.time.WallClock;
import dev.daybreak.core.usual.Model;
import dev.daybreak.watch.Replay;
import dev.daybreak.watch.scan.Hold;
import dev.daybreak.watch.scan.Scanner;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Shares each late night's minutes out among the runs on its critical path, by what each lost
 * against its usual.
 */
public final class Attribution {
  /** Usual times need this much history before the first day. */
  public static final long RUN_UP = 35 * DAY;

  public final LocalDate first;
  public final LocalDate last;
  public final Map<String, Tally> deadlines = new TreeMap<>();
  public final Map<String, Tally> owners = new TreeMap<>();
  public final Map<String, Tally> tasks = new TreeMap<>();
  private final Model model;
  private final Graph graph;
  private final List<Hold> holds;
  private final long now;

  private record Loss(String task, Tally.Reason reason, long seconds) {}

  /** Of the nights due on the days from the first to the last, as far as they are over. */
  private Attribution(
      FittedModel fit,
      List<Hold> holds,
      Waivers waivers,
      LocalDate first,
      LocalDate last,
      long now) {
    this.first = first;
    this.last = last;
    this.holds = holds;
    this.now = now;
    model = fit.model();
    graph = model.graph();
    WallClock clock = model.settings().clock();
    long from = clock.instant(first.toEpochDay() * DAY);
    long until = Math.min(now + 1, clock.instant((last.toEpochDay() + 1) * DAY));
    Map<String, BitSet> ancestries =
        model.settings().deadlines().stream()
            .collect(
                Collectors.toMap(Deadline::name, deadline -> graph.ancestry(deadline.tasks())));
    fit.agenda()
        .between(Math.max(from, model.schedules().runs().firstTime()), until - 1)
        .forEach(occurrence -> add(fit, occurrence, waivers.of(occurrence)));
    ancestries.forEach(
        (deadline, ancestry) -> {
          int nights = deadlines.containsKey(deadline) ? tally(deadlines, deadline).nights : 0;
          ancestry.stream()
              .filter(any -> nights > 0)
              .forEach(task -> tally(tasks, graph.name(task)).nights += nights);
          ancestry.stream()
              .filter(any -> nights > 0)
              .mapToObj(task -> graph.task(task).owner())
              .distinct()
              .forEach(owner -> tally(owners, owner).nights += nights);
        });
    IntStream.range(0, graph.size())
        .mapToObj(model.schedules()::runs)
        .flatMap(runs -> IntStream.range(0, runs.size()).mapToObj(runs::get))
        .filter(run -> run.failures() > 0)
        .flatMap(run -> run.rows().stream())
        .filter(
            row ->
                row.state().failure()
                    && row.trigger() != Trigger.BACKFILL
                    && row.ended() >= from
                    && row.ended() < until
                    && holds.stream().noneMatch(hold -> during(hold, row)))
        .forEach(
            row -> {
              tally(tasks, row.task()).failures++;
              tally(owners, owner(row.task())).failures++;
              ancestries.forEach(
                  (deadline, ancestry) ->
                      tally(deadlines, deadline).failures +=
                          ancestry.get(graph.id(row.task())) ? 1 : 0);
            });
  }

  private static Tally tally(Map<String, Tally> all, String name) {
    return all.computeIfAbsent(name, same -> new Tally());
  }

  private String owner(String task) {
    return graph.task(graph.id(task)).owner();
  }

  private long end(Hold hold) {
    return hold.stage() == Hold.Stage.OPEN ? now : hold.decidedAt();
  }

  /** A hold is no failure, and nor are the stops that it caused. */
  private boolean during(Hold hold, Attempt stopped) {
    boolean own = hold.run().equals(new RunKey(stopped.task(), stopped.cycle()));
    int held = graph.id(hold.run().task());
    return stopped.ended() >= hold.since() - Hold.GRACE
        && stopped.ended() <= end(hold) + MINUTE
        && (own
            || (held >= 0
                && (hold.stopsTasks() || stopped.state() == State.KILLED)
                && graph.ancestry(List.of(stopped.task())).get(held)));
  }

  private void add(FittedModel fit, Occurrence occurrence, @Nullable Waiver waiver) {
    long landed = Plan.landing(fit.agenda(), occurrence, now);
    Tally deadline = tally(deadlines, occurrence.deadline().name());
    if (waiver != null && waiver.kind() == Waiver.Kind.SKIPPED) {
      deadline.skipped++;
      return;
    }
    deadline.nights++;
    deadline.delivered += waiver == null ? 0 : 1;
    if ((landed != NONE && landed <= occurrence.due())
        || (waiver != null && waiver.at() <= occurrence.due())) {
      return;
    }
    deadline.late++;
    Outlook outlook =
        new Outlook(
            Plan.of(fit.agenda(), List.of(occurrence), now),
            Policy.FORECAST,
            fit.widening(),
            Conditions.CLEAR,
            List.of());
    PlannedOccurrence goal = outlook.plan().goals().get(0);
    Set<String> blamed =
        landed == NONE
            ? Optional.ofNullable(outlook.forecast(goal).culprit())
                .map(run -> Set.of(run.task()))
                .orElse(Set.of())
            : share(outlook.steps(goal), landed - occurrence.due(), deadline);
    blamed.forEach(task -> tally(tasks, task).late++);
    blamed.stream().map(this::owner).distinct().forEach(owner -> tally(owners, owner).late++);
  }

  /** Returns the tasks that bear a fifth of it or more. */
  private Set<String> share(List<Step> path, long lateness, Tally deadline) {
    List<Loss> losses =
        path.stream().flatMap(this::losses).filter(loss -> loss.seconds() > 0).toList();
    long lost = losses.stream().mapToLong(Loss::seconds).sum();
    long blame =
        Math.max(0, Math.min(lateness, Math.min(lost, path.stream().mapToLong(Step::lost).sum())));
    deadline.seconds.merge(Tally.Reason.NO_SLACK, (double) (lateness - blame), Double::sum);
    Map<String, Double> byTask = new HashMap<>();
    for (Loss loss : losses) {
      double seconds = (double) loss.seconds() * blame / lost;
      Stream.of(deadline, tally(tasks, loss.task()), tally(owners, owner(loss.task())))
          .forEach(tally -> tally.seconds.merge(loss.reason(), seconds, Double::sum));
      byTask.merge(loss.task(), seconds, Double::sum);
    }
    byTask.values().removeIf(seconds -> 5 * seconds < lateness);
    return byTask.keySet();
  }

  private Stream<Loss> losses(Step step) {
    String task = step.run().task();
    Run run = model.schedules().runs(graph.id(task)).find(step.run().cycle().second());
    Attempt success = run == null ? null : run.success();
    if (run == null
        || success == null
        || !success.timed()
        || step.usualStart() == NONE
        || model.sensor(graph.id(task))) {
      return Stream.of(new Loss(task, Tally.Reason.LATE_START, step.lost()));
    }
    long retries = success.start() - step.start();
    long slow = success.end() - success.start() - (step.usualEnd() - step.usualStart());
    long waited = step.lost() - retries - slow;
    long queued = run.rows().get(0).queued();
    long queueing = queued == NONE ? 0 : Math.max(0, Math.min(waited, step.start() - queued));
    List<Loss> losses =
        new ArrayList<>(
            List.of(
                new Loss(task, Tally.Reason.RETRIES, retries),
                new Loss(task, Tally.Reason.SLOW_RUN, slow),
                new Loss(task, Tally.Reason.LATE_START, waited - queueing),
                new Loss(task, Tally.Reason.QUEUEING, queueing)));
    for (Hold hold : holds) {
      if (hold.run().equals(step.run())
          || run.rows().stream().anyMatch(row -> row.state().failure() && during(hold, row))) {
        putDownTo(hold, losses);
      }
    }
    return losses.stream();
  }

  /** The time that a hold took is the check's, in whichever way it showed. */
  private void putDownTo(Hold hold, List<Loss> losses) {
    long left = end(hold) - hold.since();
    for (int i = 0; i < 3; i++) {
      Loss loss = losses.get(i);
      long taken = Math.max(0, Math.min(left, loss.seconds()));
      losses.set(i, new Loss(loss.task(), loss.reason(), loss.seconds() - taken));
      losses.add(
          new Loss(
              graph.id(hold.run().task()) < 0 ? loss.task() : hold.run().task(),
              Tally.Reason.APPROVAL,
              taken));
      left -= taken;
    }
  }

  /** From what a server has stored. */
  public static Attribution of(Scanner scanner, NightStore store, LocalDate first, LocalDate last) {
    if (last.isBefore(first) || last.isAfter(first.plusDays(400))) {
      throw new BadInputException("the days must run forward, and be at most 400");
    }
    long since = first.toEpochDay() * DAY - RUN_UP;
    List<Hold> holds =
        store.papers(Hold.KIND, since, Long.MAX_VALUE).stream().map(Hold::of).toList();
    Waivers waivers =
        new Waivers(store.outcomes().waivers(since), scanner.orders().settings().deadlines());
    WallClock clock = scanner.orders().settings().clock();
    long now = scanner.now();
    if (last.toEpochDay() >= clock.day(now) - 1
        && (first.toEpochDay() - 2) * DAY > Math.max(scanner.heldSince(), now - 65 * DAY)) {
      return scanner.look(
          (situation, ledger) ->
              new Attribution(situation.fit(), holds, waivers, first, last, situation.now()));
    }
    // What was usual is what was usual then: the model is fitted as of the last day.
    long until = Math.min(now + 1, clock.instant((last.toEpochDay() + 1) * DAY));
    Replay replay = new Replay(scanner.history(since));
    FittedModel fit = replay.at(until - 1, until).fit();
    replay.catchUp(now);
    return new Attribution(fit, holds, waivers, first, last, now);
  }
}
