package dev.daybreak.watch.outbox;

import dev.daybreak.core.outbox.Call;
import dev.daybreak.core.outbox.Delivery;
import dev.daybreak.core.outbox.Posted;
import dev.daybreak.core.outbox.Traits;
import dev.daybreak.core.store.Batch;
import dev.daybreak.core.store.NightStore;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One batch of events, deliveries and calls, read together with what is stored already. */
final class Outbox {
  /** The {@code person} is empty for a channel's group. */
  record Address(String channel, String person) {
    static Address of(Delivery delivery) {
      return new Address(delivery.channel(), delivery.person());
    }
  }

  final Batch batch = new Batch();
  final NightStore store;
  final Audience audience;
  final long now;
  private final Map<String, NavigableMap<Integer, Call>> calls = new HashMap<>();
  private final Map<String, List<Delivery>> deliveries = new HashMap<>();
  private final Map<Long, Set<String>> byTrouble = new HashMap<>();
  private final Map<String, Posted> events = new HashMap<>();

  Outbox(NightStore store, Audience audience, long now) {
    this.store = store;
    this.audience = audience;
    this.now = now;
  }

  private NavigableMap<Integer, Call> byNumber(String incident) {
    return calls.computeIfAbsent(
        incident,
        same -> {
          NavigableMap<Integer, Call> stored = new TreeMap<>();
          store.calls().of(incident).forEach(call -> stored.put(call.number(), call));
          return stored;
        });
  }

  /** In order. */
  List<Call> calls(String incident) {
    return List.copyOf(byNumber(incident).values());
  }

  int lastNumber(String incident) {
    return byNumber(incident).isEmpty() ? 0 : byNumber(incident).lastKey();
  }

  /** A call as it stands after this batch's changes. */
  Call current(Call call) {
    return byNumber(call.incident()).getOrDefault(call.number(), call);
  }

  /** The other calls that are about the same trouble. */
  List<Call> alongside(Call call) {
    if (call.trouble() == 0) {
      return List.of();
    }
    Set<String> incidents = incidentsAbout(call.trouble());
    return incidents.stream()
        .flatMap(incident -> calls(incident).stream())
        .filter(
            other ->
                other.trouble() == call.trouble()
                    && !other.name().equals(call.name())
                    && hold(other).equals(hold(call)))
        .toList();
  }

  private Set<String> incidentsAbout(long trouble) {
    return byTrouble.computeIfAbsent(
        trouble,
        same ->
            store.calls().about(trouble).stream()
                .map(Call::incident)
                .collect(Collectors.toCollection(TreeSet::new)));
  }

  private String hold(Call call) {
    return page(call).map(page -> page.event().hold()).orElse("");
  }

  void save(Call call) {
    byNumber(call.incident()).put(call.number(), call);
    if (call.trouble() != 0) {
      incidentsAbout(call.trouble()).add(call.incident());
    }
    batch.calls.add(call);
  }

  void add(Posted posted) {
    events.put(posted.id(), posted);
    batch.events.add(posted);
  }

  /** Empty if it is past keeping. */
  Optional<Posted> page(Call call) {
    return Optional.ofNullable(events.computeIfAbsent(call.page(), store::event));
  }

  List<Delivery> deliveries(String incident) {
    return deliveries.computeIfAbsent(
        incident, same -> new ArrayList<>(store.deliveries(incident)));
  }

  Stream<Delivery> deliveries(Call call) {
    return deliveries(call.incident()).stream()
        .filter(one -> one.posted().id().equals(call.page()));
  }

  void deliver(Posted posted, Address to, int round, boolean summary) {
    if (!audience.shadow()) {
      Delivery delivery = Delivery.pending(posted, to.channel(), to.person(), round, summary, now);
      deliveries(posted.event().incident()).add(delivery);
      batch.deliveries.add(delivery);
    }
  }

  boolean rings(Delivery delivery) {
    Traits traits = audience.channels().get(delivery.channel());
    return traits != null && traits.rings();
  }
}
