package dev.daybreak.simulation;

import static dev.daybreak.core.time.Times.DAY;
import static dev.daybreak.core.time.Times.MINUTE;
import static java.util.Objects.requireNonNull;

import dev.daybreak.core.history.History;
import dev.daybreak.core.settings.Deadline;
import dev.daybreak.core.settings.Settings;
import dev.daybreak.core.statistics.Quantiles;
import dev.daybreak.core.time.WallClock;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A warehouse of any size: a shared core and twelve subjects, each with one report. */
public final class Warehouse {
  public static final LocalDate FIRST_NIGHT = LocalDate.of(2026, 3, 2);

  private static final int SUBJECTS = 12;
  private static final int DEPTH = 20;
  private static final int CORE_DEPTH = 8;
  private static final int TROUBLES_A_NIGHT = 3;

  private final Random random;
  private final List<SimulatedJob> jobs = new ArrayList<>();
  private final List<String> reports = new ArrayList<>();

  private Warehouse(int tasks, long seed) {
    random = new Random(seed);
    int each = tasks * 3 / 4 / SUBJECTS;
    List<List<String>> core = addLayers("core", tasks - each * SUBJECTS, CORE_DEPTH, List.of());
    for (int subject = 1; subject <= SUBJECTS; subject++) {
      int first = jobs.size();
      addLayers("subject" + subject, each - 1, DEPTH, core);
      List<SimulatedJob> own = jobs.subList(first, jobs.size());
      Set<String> read =
          own.stream().flatMap(job -> job.upstream().stream()).collect(Collectors.toSet());
      List<String> unread =
          own.stream().map(SimulatedJob::name).filter(name -> !read.contains(name)).toList();
      reports.add("publish_subject" + subject);
      jobs.add(
          new SimulatedJob("publish_subject" + subject, "subject" + subject, null, 3, 0.1, unread));
    }
  }

  /** Every task feeds a report. About one night in ten is late. Needs at least 48 tasks. */
  public static History history(int tasks, int nights, ZoneId zone, long seed) {
    return history(tasks, nights, zone, seed, nights);
  }

  /** Only the first {@code troubled} nights have troubles. */
  static History history(int tasks, int nights, ZoneId zone, long seed, int troubled) {
    return new Warehouse(tasks, seed).run(nights, zone, seed, troubled);
  }

  private List<List<String>> addLayers(
      String subject, int count, int deepest, List<List<String>> core) {
    int depth = Math.min(deepest, count);
    List<List<String>> layers = Stream.<List<String>>generate(ArrayList::new).limit(depth).toList();
    for (int i = 0; i < count; i++) {
      int layer = (int) ((long) i * depth / count);
      Set<String> upstream = new LinkedHashSet<>();
      for (int more = layer == 0 ? 0 : 1 + random.nextInt(3); more > 0; more--) {
        boolean fromCore = !upstream.isEmpty() && !core.isEmpty() && random.nextBoolean();
        List<String> from =
            fromCore
                ? core.get(random.nextInt(Math.min(layer, core.size())))
                : layers.get(layer - 1);
        upstream.add(from.get(random.nextInt(from.size())));
      }
      LocalTime scheduled =
          layer == 0 ? LocalTime.of(0, 10).plusMinutes(10L * random.nextInt(6)) : null;
      double minutes = Math.min(45, 4 * StrictMath.exp(0.9 * random.nextGaussian()));
      layers.get(layer).add(subject + "_" + i);
      jobs.add(
          new SimulatedJob(
              subject + "_" + i,
              subject,
              scheduled,
              minutes,
              0.05 + 0.15 * random.nextDouble(),
              List.copyOf(upstream)));
    }
    return layers;
  }

  private History run(int nights, ZoneId zone, long seed, int troubled) {
    Simulator simulator = new Simulator(jobs, zone, seed);
    WallClock clock = WallClock.of(zone);
    double[][] landings = new double[SUBJECTS][nights];
    for (int night = 0; night < nights; night++) {
      Map<String, Long> ends =
          simulator.runNight(
              FIRST_NIGHT.plusDays(night), 1, night < troubled ? troubles() : Map.of());
      for (int report = 0; report < SUBJECTS; report++) {
        landings[report][night] =
            (double)
                (clock.wall(requireNonNull(ends.get(reports.get(report))))
                    - FIRST_NIGHT.plusDays(night).toEpochDay() * DAY);
      }
    }
    List<Deadline> deadlines = new ArrayList<>();
    for (int report = 0; report < SUBJECTS; report++) {
      long minutes = 5 * (long) Math.ceil(Quantiles.of(landings[report], 0.9) / (5 * MINUTE));
      deadlines.add(
          Deadline.of(
              "subject" + (report + 1) + "-daily",
              reports.get(report),
              LocalTime.MIDNIGHT.plusMinutes(minutes),
              zone));
    }
    return new History(Settings.of(zone, deadlines), simulator.graph(), simulator.attempts());
  }

  private Map<String, Trouble> troubles() {
    Map<String, Trouble> troubles = new HashMap<>();
    for (int i = 0; i < TROUBLES_A_NIGHT; i++) {
      Trouble.TroubleKind kind =
          List.of(Trouble.TroubleKind.values())
              .get(random.nextInt(Trouble.TroubleKind.values().length));
      double size =
          kind == Trouble.TroubleKind.SLOW
              ? 3 + 4 * random.nextDouble()
              : 20 + 80 * random.nextDouble();
      troubles.put(jobs.get(random.nextInt(jobs.size())).name(), new Trouble(kind, size));
    }
    return troubles;
  }
}
