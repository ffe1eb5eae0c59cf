package dev.daybreak.web;

import static dev.daybreak.core.time.Times.DAY;
import static dev.daybreak.core.time.Times.NONE;
import static java.util.Objects.requireNonNullElse;

import dev.daybreak.core.BadInputException;
import dev.daybreak.core.graph.Edge;
import dev.daybreak.core.graph.Graph;
import dev.daybreak.core.graph.Task;
import dev.daybreak.core.outbox.Call;
import dev.daybreak.core.paging.Decider;
import dev.daybreak.core.paging.Decision;
import dev.daybreak.core.paging.Incident;
import dev.daybreak.core.run.Attempt;
import dev.daybreak.core.run.Runs;
import dev.daybreak.core.settings.Deadline;
import dev.daybreak.core.settings.Naming;
import dev.daybreak.core.settings.Policy;
import dev.daybreak.core.shape.DiagnosisShapes;
import dev.daybreak.core.shape.Shapes;
import dev.daybreak.core.source.Layout;
import dev.daybreak.core.store.NightStore;
import dev.daybreak.core.time.WallClock;
import dev.daybreak.sources.text.Stamps;
import dev.daybreak.watch.metric.Breach;
import io.javalin.http.Context;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tells what the server knows. */
record ReadRoutes(Backend backend) {
  private static final int MOST_ROWS = 100_000;

  void addTo(Routes routes) {
    routes.read("/api/v1/deadlines", request -> deadlines());
    routes.read("/api/v1/runs", this::runs);
    routes.read(
        "/api/v1/tasks",
        request ->
            graph(graph -> Layout.of(graph).tasks().stream().map(ReadRoutes::task).toList()));
    routes.read(
        "/api/v1/edges",
        request ->
            graph(graph -> Layout.of(graph).edges().stream().map(ReadRoutes::edge).toList()));
    routes.read(
        "/api/v1/diagnoses",
        request ->
            backend.diagnoses().examiners().stream()
                .map(
                    one ->
                        new TreeMap<>(
                            Map.of(
                                "engine",
                                one.name(),
                                "error",
                                one.look().error(),
                                "diagnoses",
                                one.look().diagnoses().stream()
                                    .map(DiagnosisShapes::whole)
                                    .toList())))
                .toList());
    routes.read("/api/v1/events", this::events);
    routes.read("/api/v1/incidents", request -> incidents());
    routes.read("/api/v1/forecasts", this::forecasts);
  }

  private Object deadlines() {
    return backend
        .scanner()
        .look(
            (situation, ledger) -> {
              Policy policy = situation.settings().paging().policy();
              Decision decision = Decider.decide(situation, policy, ledger);
              Shapes shapes = new Shapes(situation.settings());
              return situation.forecasts(policy, List.of()).stream()
                  .map(
                      one -> {
                        Map<String, @Nullable Object> json =
                            shapes.of(one, decision.reason(one.occurrence()).en());
                        backend
                            .diagnoses()
                            .of(one.culprit())
                            .ifPresent(
                                diagnosis ->
                                    json.put("diagnosis", DiagnosisShapes.brief(diagnosis)));
                        return json;
                      })
                  .toList();
            });
  }

  private Object graph(Function<Graph, Object> shape) {
    return shape.apply(
        backend.scanner().look((situation, ledger) -> situation.fit().model().graph()));
  }

  private static Map<String, @Nullable Object> task(Task task) {
    Map<String, @Nullable Object> json = new LinkedHashMap<>();
    json.put("task", task.name());
    json.put("owner", task.owner());
    json.put("scheduled", task.schedule() == null ? null : task.schedule().text());
    json.put("timezone", task.zone() == null ? null : task.zone().getId());
    json.put("retries", task.retries());
    json.put("url", task.url());
    json.put("kind", task.sensor() ? "sensor" : "work");
    json.put("rule", Shapes.lower(task.rule()));
    return json;
  }

  private static Map<String, String> edge(Edge edge) {
    return new TreeMap<>(
        Map.of(
            "upstream",
            edge.upstream(),
            "downstream",
            edge.downstream(),
            "offset",
            edge.offset().text(),
            "span",
            edge.span().text()));
  }

  private Object runs(Context request) {
    String task = required(request, "task");
    int limit = limit(request);
    Naming naming = backend.scanner().orders().naming();
    Stream<String> names =
        Stream.concat(
            Stream.of(task),
            naming.renamed().keySet().stream()
                .filter(old -> task.equals(naming.renamed().get(old))));
    List<Attempt> rows =
        Runs.winners(
            names
                .flatMap(name -> backend.runs().newest(name, limit).stream())
                .map(row -> row.withTask(task))
                .toList());
    return rows.stream()
        .sorted(
            Comparator.<Attempt>comparingLong(row -> row.cycle().second())
                .thenComparingInt(Attempt::number)
                .thenComparingLong(Attempt::start)
                .reversed())
        .limit(limit)
        .map(backend.shapes()::of)
        .toList();
  }

  private Object events(Context request) {
    Shapes shapes = backend.shapes();
    return backend
        .nights()
        .events(requireNonNullElse(request.queryParam("incident"), ""), limit(request))
        .stream()
        .map(
            posted -> {
              Map<String, @Nullable Object> json = shapes.of(posted);
              json.put(
                  "deliveries",
                  backend.nights().deliveries(posted.event().incident()).stream()
                      .filter(one -> one.posted().id().equals(posted.id()))
                      .map(
                          one ->
                              Map.of(
                                  "channel",
                                  one.channel(),
                                  "person",
                                  one.person(),
                                  "progress",
                                  Shapes.lower(one.progress()),
                                  "outcome",
                                  Shapes.lower(one.receipt().outcome()),
                                  "tries",
                                  one.tries(),
                                  "error",
                                  one.error()))
                      .toList());
              return json;
            })
        .toList();
  }

  private Object incidents() {
    Stream<Map<String, @Nullable Object>> rules =
        Breach.open(backend.nights()).stream()
            .map(
                breach ->
                    new TreeMap<>(
                        Map.of(
                            "incident",
                            breach.incident(),
                            "opened",
                            backend.settings().clock().iso(breach.opened()),
                            "rule",
                            breach.rule(),
                            "state",
                            breach.state(),
                            "deadlines",
                            List.of())));
    return Stream.concat(
            backend.nights().ledger().byId().values().stream().map(this::incident), rules)
        .toList();
  }

  /** It counts as acknowledged only when the calls on all its routes are. */
  private Map<String, @Nullable Object> incident(List<Incident> parts) {
    Shapes shapes = backend.shapes();
    Incident first = parts.get(0);
    List<Call> calls = backend.nights().calls().of(first.id()).stream().filter(Call::open).toList();
    boolean acknowledged =
        !calls.isEmpty()
            && calls.stream().allMatch(call -> call.stage() == Call.Stage.ACKNOWLEDGED);
    Map<String, @Nullable Object> json = new LinkedHashMap<>();
    json.put("incident", first.id());
    json.put("opened", shapes.time(first.openedAt()));
    json.put(
        "called", shapes.time(parts.stream().mapToLong(Incident::calledAt).max().orElse(NONE)));
    json.put(
        "acknowledged_by",
        acknowledged
            ? calls.stream().map(Call::by).distinct().collect(Collectors.joining(", "))
            : null);
    json.put("culprit", first.culprit() == null ? null : first.culprit().task());
    json.put(
        "deadlines",
        parts.stream().flatMap(part -> part.nights().keySet().stream()).map(shapes::of).toList());
    json.put(
        "calls",
        calls.stream()
            .map(
                call ->
                    new TreeMap<>(
                        Map.of(
                            "id",
                            call.name(),
                            "stage",
                            Shapes.lower(call.stage()),
                            "by",
                            call.by(),
                            "deadlines",
                            parts.stream()
                                .filter(part -> part.part().route() == call.route())
                                .flatMap(part -> part.pagedNights().stream())
                                .map(shapes::of)
                                .toList())))
            .toList());
    return json;
  }

  private Object forecasts(Context request) {
    String deadline = required(request, "deadline");
    WallClock clock =
        backend.settings().deadlines().stream()
            .filter(one -> one.name().equals(deadline))
            .map(Deadline::clock)
            .findFirst()
            .orElse(backend.settings().clock());
    String date = request.queryParam("date");
    long day =
        date == null
            ? clock.day(backend.now())
            : new Stamps(clock.zone(), () -> null).parse(date).date().toEpochDay();
    return backend
        .nights()
        .forecasts(deadline, clock.instant(day * DAY), clock.instant((day + 1) * DAY) - 1)
        .stream()
        .map(NightStore.Kept::shape)
        .toList();
  }

  private static String required(Context request, String name) {
    String value = request.queryParam(name);
    if (value == null || value.isEmpty()) {
      throw new BadInputException("name the " + name + ", as in ?" + name + "=NAME");
    }
    return value;
  }

  private static int limit(Context request) {
    String text = requireNonNullElse(request.queryParam("limit"), "1000");
    if (!text.matches("[1-9]\\d{0,5}") || Integer.parseInt(text) > MOST_ROWS) {
      throw new BadInputException("limit must be a whole number from 1 to 100,000");
    }
    return Integer.parseInt(text);
  }
}
