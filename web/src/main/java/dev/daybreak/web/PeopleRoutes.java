package dev.daybreak.web;

import static dev.daybreak.core.time.Times.DAY;

import com.fasterxml.jackson.databind.JsonNode;
import dev.daybreak.core.BadInputException;
import dev.daybreak.core.chat.Reply;
import dev.daybreak.core.outbox.Button;
import dev.daybreak.core.run.Cycle;
import dev.daybreak.core.shape.Shapes;
import dev.daybreak.core.text.Language;
import dev.daybreak.core.time.WallClock;
import dev.daybreak.sources.files.Spreadsheet;
import dev.daybreak.sources.json.Json;
import dev.daybreak.sources.text.Nearest;
import dev.daybreak.sources.text.Stamp;
import dev.daybreak.sources.text.Stamps;
import dev.daybreak.sources.text.Vocabulary;
import dev.daybreak.watch.command.Approvals;
import dev.daybreak.watch.command.Asker;
import dev.daybreak.watch.command.Commands;
import dev.daybreak.watch.outbox.Audience;
import dev.daybreak.watch.outbox.TestAlert;
import dev.daybreak.watch.report.Attribution;
import dev.daybreak.watch.report.Blame;
import dev.daybreak.watch.scan.Hold;
import io.javalin.http.Context;
import java.time.LocalDate;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Commands, holds, the test alert, attribution and the audit trail. */
record PeopleRoutes(Backend backend, Bodies bodies) {
  private static final int LONGEST_SUMMARY = 4000;

  void addTo(Routes routes) {
    routes.add(
        "POST",
        "/api/v1/commands",
        Tokens.Right.READ,
        request -> answer(request, body -> command(request, body)));
    routes.add("POST", "/api/v1/holds", Tokens.Right.WRITE, request -> answer(request, this::hold));

    routes.read("/api/v1/holds", request -> approvals().open().stream().map(this::shape).toList());
    routes.add(
        "POST", "/api/v1/test-alert", Tokens.Right.OPERATE, request -> answer(request, this::test));
    routes.read(
        "/api/v1/audit",
        request ->
            backend
                .nights()
                .papers(
                    Commands.AUDIT,
                    backend
                        .settings()
                        .clock()
                        .instant(date(backend, request, "from", 6).toEpochDay() * DAY),
                    Long.MAX_VALUE)
                .stream()
                .map(
                    paper -> {
                      Map<String, String> json = new TreeMap<>(paper.fields());
                      json.put("at", backend.settings().clock().iso(paper.at()));
                      return json;
                    })
                .toList());
    routes.add(
        "GET",
        "/api/v1/attribution.csv",
        Tokens.Right.READ,
        request -> attribution(backend, request));
  }

  static void attribution(Backend backend, Context request) {
    request
        .contentType("text/csv; charset=utf-8")
        .result(
            Spreadsheet.of(
                new Blame(
                        Attribution.of(
                            backend.scanner(),
                            backend.nights(),
                            date(backend, request, "from", 6),
                            date(backend, request, "to", 0)))
                    .rows()));
  }

  private Approvals approvals() {
    return backend.commands().approvals();
  }

  private static LocalDate date(Backend backend, Context request, String name, int daysAgo) {
    String text = request.queryParam(name);
    return text == null
        ? LocalDate.ofEpochDay(backend.settings().clock().day(backend.now()) - daysAgo)
        : new Stamps(backend.settings().zone(), () -> null).parse(text).date();
  }

  private void answer(Context request, Function<JsonNode, Object> work) {
    bodies.read(request, body -> Routes.reply(request, work.apply(Json.object(body))));
  }

  private Object command(Context request, JsonNode body) {
    Asker asker = backend.asker(backend.tokens().get().require(request, Tokens.Right.READ), "api");
    Language language =
        body.has("language")
            ? Vocabulary.of("language", Language.class).parse(body.path("language").asText())
            : asker.person().language();
    Reply reply = backend.commands().run(asker, body.path("text").asText());
    return Map.of(
        "text",
        reply.text().in(language),
        "refused",
        reply.refused(),
        "commands",
        reply.buttons().stream().map(Button::command).toList());
  }

  private Object hold(JsonNode body) {
    Stream.of("name", "task", "cycle")
        .filter(field -> Json.first(body, field).isBlank())
        .findFirst()
        .ifPresent(
            field -> {
              throw new BadInputException("the field " + field + " is missing; add it");
            });
    String id = body.has("id") ? body.path("id").asText() : Commands.code();
    if (!id.matches("[a-z0-9]{6,32}")) {
      throw new BadInputException("the id must be 6 to 32 small letters and digits");
    }
    if (body.path("summary").asText().length() > LONGEST_SUMMARY
        || body.path("name").asText().length() > 200) {
      throw new BadInputException(
          "the summary is past the limit of 4,000 characters, or the name past that of 200");
    }
    Stamp stamp =
        new Stamps(backend.settings().zone(), () -> null).parse(Json.first(body, "cycle"));
    Cycle cycle =
        stamp.hasTime()
            ? Cycle.at(stamp.instant(backend.settings().clock()))
            : Cycle.of(stamp.date());
    return shape(
        approvals()
            .open(
                new Approvals.Request(
                    id,
                    Json.first(body, "name"),
                    Json.first(body, "task"),
                    cycle,
                    Json.first(body, "summary"),
                    body.path("stops_tasks").asBoolean(),
                    Math.max(0, body.path("wait_seconds").asLong(Hold.LONGEST_OPEN)))));
  }

  private Object shape(Hold hold) {
    WallClock clock = backend.settings().clock();
    return new TreeMap<>(
        Map.of(
            "id",
            hold.id(),
            "name",
            hold.name(),
            "task",
            hold.run().task(),
            "cycle",
            hold.run().cycle().text(clock),
            "summary",
            hold.summary(),
            "since",
            clock.iso(hold.since()),
            "state",
            Shapes.lower(hold.stage()),
            "by",
            hold.by(),
            "deadlines",
            approvals().deadlines(hold)));
  }

  private Object test(JsonNode body) {
    Audience audience = backend.scanner().orders().audience();
    String person = known(body, "person", audience.roster().people().keySet());
    String channel = known(body, "channel", audience.channels().keySet());
    TestAlert test = TestAlert.of(audience, Commands.code(), backend.now());
    backend.scanner().dispatch(dispatch -> test.post(dispatch, person, channel));
    return Map.of("incident", test.page().incident(), "shadow", audience.shadow());
  }

  private static @Nullable String known(JsonNode body, String field, Set<String> names) {
    String name = Json.first(body, field);
    if (!name.isEmpty() && !names.contains(name)) {
      throw new BadInputException(
          "unknown "
              + field
              + " "
              + BadInputException.quote(name)
              + "; "
              + Nearest.hint(name, names, "name one from the configuration"));
    }
    return name.isEmpty() ? null : name;
  }
}
