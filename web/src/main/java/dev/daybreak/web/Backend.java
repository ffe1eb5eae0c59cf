package dev.daybreak.web;

import dev.daybreak.core.outbox.Delivery;
import dev.daybreak.core.people.Person;
import dev.daybreak.core.people.Role;
import dev.daybreak.core.settings.Settings;
import dev.daybreak.core.shape.Shapes;
import dev.daybreak.core.store.NightStore;
import dev.daybreak.core.store.RunStore;
import dev.daybreak.core.text.Language;
import dev.daybreak.metrics.Metrics;
import dev.daybreak.probe.Probe;
import dev.daybreak.watch.command.Asker;
import dev.daybreak.watch.command.Commands;
import dev.daybreak.watch.diagnosis.Diagnoses;
import dev.daybreak.watch.intake.Intake;
import dev.daybreak.watch.outbox.DeliveryCounts;
import dev.daybreak.watch.scan.Scanner;
import java.time.InstantSource;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/**
 * What the routes work on. The suppliers give what the configuration now says.
 *
 * @param configurationError why the file was last refused, or empty
 */
public record Backend(
    Scanner scanner,
    Intake intake,
    RunStore runs,
    NightStore nights,
    Commands commands,
    Metrics metrics,
    SampleRoutes samples,
    Probe probe,
    DeliveryCounts deliveryCounts,
    InstantSource clock,
    Supplier<Tokens> tokens,
    Supplier<String> configurationError) {
  public Settings settings() {
    return scanner.orders().settings();
  }

  public Diagnoses diagnoses() {
    return scanner.orders().diagnoses();
  }

  Shapes shapes() {
    return new Shapes(settings());
  }

  public long now() {
    return clock.instant().getEpochSecond();
  }

  /**
   * A token that is bound to a person has that person's roles, if it can operate. One that is not
   * has them all.
   */
  Asker asker(Tokens.Holder holder, String via) {
    Person bound = scanner.orders().audience().roster().people().get(holder.person());
    boolean operates = holder.may(Tokens.Right.OPERATE);
    return new Asker(
        new Person(
            bound != null && operates ? bound.name() : "token " + holder.name(),
            "",
            "",
            Map.of(),
            bound == null ? Language.EN : bound.language(),
            !operates ? Set.of() : bound != null ? bound.roles() : EnumSet.allOf(Role.class),
            Set.of()),
        via);
  }

  /** Every channel, with the messages that wait for it. */
  public Map<String, List<Delivery>> pendingByChannel() {
    Map<String, List<Delivery>> pending =
        nights.pending().stream()
            .collect(Collectors.groupingBy(Delivery::channel, TreeMap::new, Collectors.toList()));
    scanner
        .orders()
        .audience()
        .channels()
        .keySet()
        .forEach(channel -> pending.putIfAbsent(channel, List.of()));
    return pending;
  }
}
