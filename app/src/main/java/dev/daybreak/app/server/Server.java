package dev.daybreak.app.server;

import static dev.daybreak.core.time.Times.MINUTE;

import dev.daybreak.app.config.Fixtures;
import dev.daybreak.app.config.Keyed;
import dev.daybreak.app.config.ServerFile;
import dev.daybreak.channels.Endpoint;
import dev.daybreak.core.diagnosis.Engine;
import dev.daybreak.core.outbox.Channel;
import dev.daybreak.core.outbox.Delivery;
import dev.daybreak.core.paging.Event;
import dev.daybreak.core.shape.Shapes;
import dev.daybreak.core.source.Layout;
import dev.daybreak.core.source.Update;
import dev.daybreak.core.store.Lease;
import dev.daybreak.core.store.MetricStore;
import dev.daybreak.metrics.Metrics;
import dev.daybreak.metrics.PhoenixShelf;
import dev.daybreak.metrics.Shelf;
import dev.daybreak.metrics.Shelving;
import dev.daybreak.probe.Probe;
import dev.daybreak.store.PostgresLease;
import dev.daybreak.watch.Loop;
import dev.daybreak.watch.backtest.OutcomeRecorder;
import dev.daybreak.watch.command.Commands;
import dev.daybreak.watch.diagnosis.Diagnoses;
import dev.daybreak.watch.diagnosis.Examiner;
import dev.daybreak.watch.intake.Intake;
import dev.daybreak.watch.intake.Layouts;
import dev.daybreak.watch.intake.Poller;
import dev.daybreak.watch.metric.RuleWatch;
import dev.daybreak.watch.metric.RunSeries;
import dev.daybreak.watch.outbox.DeliveryCounts;
import dev.daybreak.watch.outbox.Lifeline;
import dev.daybreak.watch.outbox.Sender;
import dev.daybreak.watch.outbox.SignedLinks;
import dev.daybreak.watch.report.Rounds;
import dev.daybreak.watch.scan.Orders;
import dev.daybreak.watch.scan.Scanner;
import dev.daybreak.web.Backend;
import dev.daybreak.web.SampleRoutes;
import dev.daybreak.web.Tokens;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.LongSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A running server. Until it is started it serves HTTP, but polls, scans and sends only a step at a
 * time.
 */
public final class Server implements AutoCloseable {
  private static final System.Logger LOG = System.getLogger("daybreak");
  private static final long SECOND_MILLIS = 1000;
  private static final long SCAN_EVERY = 5;

  private static final long ROLL_UP_EVERY = 15;

  private final Probe probe = new Probe("daybreak");
  private final DeliveryCounts deliveryCounts = new DeliveryCounts();
  private final Lifeline lifeline = new Lifeline();
  private final ConfigurationWatch configuration;
  private final DataFolder data;
  private final InstantSource clock;
  private final String firstToken;
  private final Leadership leadership;
  private final Intake intake;
  private final Scanner scanner;
  private final Metrics metrics;
  private final Crew<Keyed<ServerFile.Polled>, Poller> pollers;
  private final Crew<Keyed<Channel>, Sender> senders;
  private final Crew<Keyed<Function<MetricStore, Engine>>, Examiner> examiners;
  private final Loop scanning;

  /** What is done after a scan, by name. Each returns the milliseconds until it is next due. */
  private final Map<String, LongSupplier> chores = new LinkedHashMap<>();

  private final List<Loop> loops = new ArrayList<>();
  private final Backend backend;
  private final Ports ports;
  private volatile ServerFile file;
  private boolean configured = true;
  private volatile Tokens tokens = new Tokens(Map.of());

  /** The {@code port} is null for the configuration's. */
  public Server(
      Path config,
      Path folder,
      @Nullable Integer port,
      InstantSource clock,
      Map<String, String> environment) {
    this(config, folder, port, clock, environment, Fixtures.NONE);
  }

  @SuppressWarnings(
      "NullAway") // The lambdas that read its fields run only after it has been built.
  public Server(
      Path config,
      Path folder,
      @Nullable Integer port,
      InstantSource clock,
      Map<String, String> environment,
      Fixtures fixtures) {
    configuration =
        new ConfigurationWatch(
            config,
            () ->
                new ServerFile(
                    config,
                    environment,
                    clock,
                    () -> new Shapes(file.folderKeys.settings()),
                    fixtures));
    file = configuration.read();
    this.clock = clock;
    Shelf shelf = DataFolder.shelf(file.storage);
    data = DataFolder.own(folder, file.storage);
    try {
      Shelving.check(data.samples, shelf instanceof PhoenixShelf);
      firstToken =
          environment.getOrDefault("DAYBREAK_TOKEN", "").isBlank()
              ? data.token()
              : environment.get("DAYBREAK_TOKEN").strip();
      leadership = new Leadership(data.database.shared() ? sharedLease() : Lease.SOLE);
      scanning = loop("scan", this::scan);
      intake = new Intake(data.runs, clock, scanning::wake);
      metrics = new Metrics(data.samples, shelf, clock, () -> file.metrics.settings);
      SignedLinks links = new SignedLinks(data.nights, () -> file.publicUrl);
      Crews crews = new Crews(probe, leadership, clock, fixtures.speed());
      pollers = crews.pollers(intake, scanning::wake);
      examiners = crews.examiners(metrics);
      senders =
          crews.senders(
              new Sender.Office(
                  data.nights, clock, () -> file.audience, links, deliveryCounts, this::followUp));
      scanner = new Scanner(data.runs, data.nights, intake, clock, orders(false));
      backend =
          new Backend(
              scanner,
              intake,
              data.runs,
              data.nights,
              new Commands(scanner, data.nights, intake),
              metrics,
              new SampleRoutes(metrics),
              probe,
              deliveryCounts,
              clock,
              () -> tokens,
              configuration::error);
      addChores();
      ports = new Ports(backend, () -> file, port, links, fixtures.chat());
    } catch (RuntimeException e) {
      data.close();
      throw e;
    }
    renew();
    takeUpRole();
    warnIfMute();
  }

  private Loop loop(String name, LongSupplier step) {
    return new Loop(name, probe.stage(name), step);
  }

  private static LongSupplier every(long millis, Runnable work) {
    return () -> {
      work.run();
      return millis;
    };
  }

  private LongSupplier asLeader(long seconds, Runnable work) {
    return () -> leadership.only(every(seconds * SECOND_MILLIS, work));
  }

  /** A renewal may wait for a frozen server's lock, so that is broken from another thread. */
  private Lease sharedLease() {
    PostgresLease lease = new PostgresLease(data.database);
    loops.addAll(
        List.of(
            loop("lease", every(SECOND_MILLIS / 2, this::renew)),
            loop("lock watch", every(SECOND_MILLIS / 2, lease::unblock)),
            loop("news", every(SECOND_MILLIS / 4, () -> intake.catchUp()))));
    return lease;
  }

  private void addChores() {
    RunSeries runSeries = new RunSeries(scanner, metrics);
    RuleWatch rules = new RuleWatch(scanner, data.nights, metrics);
    Heartbeat heartbeat = new Heartbeat(scanner, data.nights, clock);
    chores.put(
        "rounds",
        asLeader(
            SCAN_EVERY,
            () -> {
              backend.commands().approvals().review();
              new Rounds(scanner, data.nights).make();
              scanner.prune();
            }));
    chores.put("record", asLeader(MINUTE, new OutcomeRecorder(scanner, data.nights)::record));
    // Runs are recorded first, since an imported history can be taken only until something has
    // expired.
    chores.put(
        "roll-up",
        asLeader(
            ROLL_UP_EVERY,
            () -> {
              runSeries.record();
              metrics.cycle();
            }));
    chores.put("series watch", every(MINUTE * SECOND_MILLIS, metrics::retire));
    chores.put("rule watch", asLeader(ROLL_UP_EVERY, () -> rules.review(file.metrics.rules)));
    loops.add(loop("lifeline", every(SECOND_MILLIS, this::tendLifeline)));
    chores.put(
        "heartbeat",
        asLeader(
            1,
            () ->
                Optional.ofNullable(file.heartbeat)
                    .ifPresent(url -> heartbeat.beat(Endpoint.of(url)))));
    chores.forEach((name, chore) -> loops.add(loop(name, chore)));
    loops.add(loop("configuration watch", every(SECOND_MILLIS / 2, this::reload)));
  }

  /**
   * Sets the workers to what the configuration now says. Only the leader polls, and writes the
   * configuration's share of the graph.
   */
  private Orders orders(boolean leading) {
    ServerFile now = file;
    Map<String, Tokens.Holder> holders = new HashMap<>(now.tokens);
    holders.put(firstToken, new Tokens.Holder("admin", Set.of(Tokens.Right.OPERATE), ""));
    tokens = new Tokens(holders);
    pollers.become(leading ? now.sources : Map.of());
    senders.become(now.channels);
    examiners.become(now.engines.engines);
    if (leading) {
      data.nights.note(DataFolder.SETTINGS, now.folderKeys.text());
      intake.keepOnly(now.sources.keySet());
      intake.accept(Layouts.CONFIGURATION, Update.of(Layout.of(List.of(), now.edges)));
    }
    return new Orders(
        now.folderKeys.settings(),
        now.folderKeys.naming(),
        now.keep,
        now.routine,
        now.audience,
        List.copyOf(now.sources.keySet()),
        pollers.workers(),
        now.steerings,
        new Diagnoses(examiners.workers(), now.engines.ties));
  }

  private void renew() {
    leadership.renew(lifeline.failingFor(scanner.now()));
    if (leadership.changed()) {
      scanning.wake();
    }
  }

  private synchronized void takeUpRole() {
    leadership.takeUp(
        leading -> {
          // A poller's sense of its own freshness must not outlive a time in which it did not poll.
          pollers.become(Map.of());
          // Stepping down must not need the database, whose loss may be the reason for it.
          scanner.lead(false, false);
          scanner.obey(orders(leading));
          scanner.lead(leading, !data.database.shared());
        });
  }

  private void warnIfMute() {
    if (file.channels.isEmpty() || file.audience.shadow()) {
      LOG.log(
          System.Logger.Level.WARNING,
          (file.channels.isEmpty() ? "No channel is configured" : "This is shadow mode")
              + ", so pages reach nobody");
    }
  }

  private void followUp(Delivery page) {
    scanner.dispatch(dispatch -> dispatch.followUp(page));
    senders.wake();
  }

  public Server start() {
    probe.exportToJmx();
    Stream.of(examiners, pollers, senders).forEach(Crew::start);
    scanning.start();
    loops.forEach(Loop::start);
    return this;
  }

  /** Does once, on this thread, what the threads of a started server do again and again. */
  public void step() {
    reload();
    try {
      renew();
      if (leadership.changed()) {
        takeUpRole();
      }
      pollers.step();
      examiners.step();
    } finally {
      try {
        scan();
      } finally {
        tendLifeline();
      }
    }
    chores.values().forEach(Loop::once);
    senders.step();
  }

  private void tendLifeline() {
    lifeline.tend(scanner.now(), file.audience, file.channels());
  }

  private long scan() {
    lifeline.began(scanner.now());
    try {
      if (leadership.changed()) {
        takeUpRole();
      }
      data.database.checkPresent();
      long next = scanner.leading() ? leadership.only(this::decide) : scanner.scan();
      lifeline.worked();
      senders.wake();
      return Math.max(
          1,
          Math.min(Math.max(next, scanner.now()), scanner.now() + SCAN_EVERY) * SECOND_MILLIS
              - clock.millis());
    } catch (RuntimeException | Error e) {
      lifeline.failed(scanner.now(), e);
      throw e;
    }
  }

  /** An acknowledgement that a crash interrupted comes before the redial that it would stop. */
  private long decide() {
    backend.commands().inbox().finishAbandoned();
    return scanner.scan();
  }

  private void reload() {
    ServerFile next =
        configuration.changed(
            ports::openPublic,
            text ->
                scanner.dispatch(
                    dispatch ->
                        dispatch.post(
                            Event.plain(
                                Event.Type.NOTICE,
                                dispatch.now(),
                                "daybreak-" + dispatch.now(),
                                text))));
    if (next != null) {
      if (!next.main.equals(file.main)
          || (file.exposed != null && !Objects.equals(next.exposed, file.exposed))
          || !Objects.equals(next.metrics.sinks, file.metrics.sinks)
          || !next.storage.equals(file.storage)) {
        LOG.log(
            System.Logger.Level.WARNING,
            "listen, port, database and phoenix change only at a restart");
      }
      file = next;
      warnIfMute();
      configured = false;
    }
    if (!configured) {
      configure();
    }
  }

  /** It is tried again until it has worked, since the store may be away just now. */
  private synchronized void configure() {
    scanner.obey(orders(scanner.leading()));
    configured = true;
    scanning.wake();
  }

  public String url() {
    return "http://"
        + (file.main.host().contains(":") ? "[" + file.main.host() + "]" : file.main.host())
        + ":"
        + ports.api.port();
  }

  /** 0 if there is none. */
  public int publicPort() {
    return ports.publicPort;
  }

  /** 0 if there is none. */
  public int sinkPort() {
    return ports.sinkPort;
  }

  public Backend backend() {
    return backend;
  }

  public Set<String> routes() {
    return ports.api.routes();
  }

  @Override
  public void close() {
    ports.close();
    loops.forEach(Loop::close);
    scanning.close();
    Stream.of(pollers, examiners, senders).forEach(Crew::close);
    leadership.resign();
    probe.close();
    data.close();
  }
}
