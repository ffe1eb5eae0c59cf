package dev.daybreak.app.config;

import static dev.daybreak.core.time.Times.DAY;
import static dev.daybreak.core.time.Times.MINUTE;

import dev.daybreak.core.BadInputException;
import dev.daybreak.core.graph.Edge;
import dev.daybreak.core.graph.Task;
import dev.daybreak.core.outbox.Channel;
import dev.daybreak.core.settings.Deadline;
import dev.daybreak.core.settings.Timing;
import dev.daybreak.core.shape.Shapes;
import dev.daybreak.core.source.Source;
import dev.daybreak.core.source.Steering;
import dev.daybreak.core.text.Language;
import dev.daybreak.core.time.Shift;
import dev.daybreak.sources.airflow.Airflow;
import dev.daybreak.sources.airflow.AirflowSteering;
import dev.daybreak.sources.dolphinscheduler.DolphinScheduler;
import dev.daybreak.sources.dolphinscheduler.DolphinSteering;
import dev.daybreak.sources.polling.Access;
import dev.daybreak.sources.text.Stamps;
import dev.daybreak.sources.text.Vocabulary;
import dev.daybreak.watch.intake.Layouts;
import dev.daybreak.watch.outbox.Audience;
import dev.daybreak.watch.scan.Orders;
import dev.daybreak.web.Tokens;
import java.net.URI;
import java.nio.file.Path;
import java.time.InstantSource;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The keys of a configuration that only a server reads. */
public final class ServerFile {
  static final String KEYS =
      "listen port public sources channels people rotas routes escalation language shadow tokens edges heartbeat keep evening roll_call metrics engines database";
  public static final int DEFAULT_PORT = 8484;

  private static final String LOOPBACK = "127.0.0.1";
  private static final int SHORTEST_TOKEN = 16;

  /** The schedulers that can be polled. */
  public enum SourceType {
    AIRFLOW,
    DOLPHINSCHEDULER;

    public Source open(Access access) {
      return switch (this) {
        case AIRFLOW -> new Airflow(access);
        case DOLPHINSCHEDULER -> new DolphinScheduler(access);
      };
    }

    Steering steer(Access access) {
      return switch (this) {
        case AIRFLOW -> new AirflowSteering(access);
        case DOLPHINSCHEDULER -> new DolphinSteering(access);
      };
    }
  }

  /** A source, and how it is polled. Lengths are seconds. */
  public record Polled(Supplier<Source> source, long every, long staleAfter) {}

  /** Where a port listens. */
  public record Address(String host, int port) {}

  public final SettingsFile folderKeys;
  public final Address main;
  public final @Nullable Address exposed;
  public final String publicUrl;
  public final long keep;
  public final Orders.Routine routine;
  public final Audience audience;
  public final @Nullable URI heartbeat;
  public final Map<String, Keyed<Polled>> sources;
  public final EngineKeys engines;
  public final Map<String, Steering> steerings = new HashMap<>();
  public final Map<String, Keyed<Channel>> channels;
  public final Map<String, Tokens.Holder> tokens = new HashMap<>();
  public final List<Edge> edges;
  public final MetricKeys metrics;
  public final Storage storage;
  private final Secrets secrets;

  /** The {@code shapes} are those of whichever configuration is in force. */
  public ServerFile(
      Path file,
      Map<String, String> environment,
      InstantSource clock,
      Supplier<Shapes> shapes,
      Fixtures fixtures) {
    secrets = new Secrets(environment);
    folderKeys = new SettingsFile(file);
    YamlValue root = folderKeys.root();
    main = address(root, DEFAULT_PORT);
    YamlValue second = root.get("public").only("listen port url");
    exposed = second.present() ? address(second, DEFAULT_PORT + 1) : null;
    publicUrl =
        second.present()
            ? secrets
                .url(second.required("url", "https://daybreak.example.com"))
                .toString()
                .replaceFirst("/+$", "")
            : "";
    keep = root.get("keep").lengthAtLeast(7 * DAY, 400 * DAY);
    routine =
        new Orders.Routine(
            time(root.get("evening"), LocalTime.of(18, 0)),
            time(root.get("roll_call"), afterTheMorningsReports()),
            folderKeys.steps());
    heartbeat = root.get("heartbeat").present() ? secrets.url(root.get("heartbeat")) : null;
    sources =
        root.get("sources")
            .named(item -> new Keyed<>(folderKeys.settings().zone() + item.whole(), source(item)));
    engines = new EngineKeys(root.get("engines"), secrets, folderKeys.settings().zone());
    sources.putAll(engines.sources);
    Language language = root.get("language").orElse(PeopleKeys::language, Language.EN);
    ChannelKeys keys = new ChannelKeys(secrets, language, publicUrl, clock, shapes);
    channels =
        root.get("channels")
            .named(item -> new Keyed<>(language + publicUrl + item.whole(), keys.read(item)));
    sources.putAll(fixtures.sources());
    steerings.putAll(fixtures.steerings());
    engines.engines.putAll(fixtures.engines());
    engines.ties.putAll(fixtures.ties());
    Optional.ofNullable(fixtures.chat())
        .ifPresent(chat -> channels.put("chat", new Keyed<>("", chat)));
    audience =
        new Audience(
            new PeopleKeys(folderKeys, each(Function.identity()), language).roster,
            each(Channel::traits),
            root.get("shadow").flag(false));
    storage = Storage.of(root, secrets);
    metrics = new MetricKeys(root.get("metrics"), folderKeys.settings().zone());
    root.get("tokens").items().forEach(this::addToken);
    edges = root.get("edges").items().stream().map(ServerFile::edge).toList();
  }

  public Map<String, Channel> channels() {
    return each(Function.identity());
  }

  private <T> Map<String, T> each(Function<Channel, T> part) {
    Map<String, T> all = new LinkedHashMap<>();
    channels.forEach((name, entry) -> all.put(name, part.apply(entry.value())));
    return all;
  }

  static Address address(YamlValue keys, int port) {
    return new Address(
        keys.get("listen").orElse(Function.identity(), LOOPBACK),
        keys.get("port").integer(0, 65_535, port));
  }

  private static @Nullable LocalTime time(YamlValue value, LocalTime otherwise) {
    return value.present() && value.text().matches("(?i)off|false|never")
        ? null
        : value.orElse(SettingsFile::clock, otherwise);
  }

  /** Nine o'clock, or a quarter of an hour after the last report that is due before noon. */
  private LocalTime afterTheMorningsReports() {
    return folderKeys.settings().deadlines().stream()
        .filter(Deadline::onceADay)
        .map(deadline -> ((Timing.Due) deadline.timing()).clocks().get(0))
        .filter(LocalTime.NOON::isAfter)
        .map(due -> due.plusMinutes(15))
        .reduce(LocalTime.of(9, 0), BinaryOperator.maxBy(Comparator.naturalOrder()));
  }

  private Polled source(YamlValue item) {
    item.only(
        "name type url username password token steer timezone prefix offsets every stale_after requests_per_minute history");
    if (!Layouts.polled(item.get("name").text())) {
      throw item.get("name")
          .error(
              "Daybreak uses that name itself; choose another. OpenLineage and the API need no entry here");
    }
    SourceType type =
        item.required("type", "airflow")
            .parse(Vocabulary.of("source type", SourceType.class)::parse);
    if (item.get("steer").present()) {
      steerings.put(
          item.get("name").text(),
          type.steer(access(type, item, item.get("steer").only("username password token"))));
    }
    long every = item.get("every").lengthAtLeast(1, type == SourceType.AIRFLOW ? 10 : 20);
    Access access = access(type, item, item);
    return new Polled(
        () -> type.open(access),
        every,
        item.get("stale_after").lengthAtLeast(2 * every, Math.max(2 * MINUTE, 4 * every)));
  }

  private Access access(SourceType type, YamlValue item, YamlValue account) {
    boolean byPassword =
        type == SourceType.AIRFLOW
            && (account.get("username").present() || account.get("password").present());
    String secret =
        byPassword
            ? secrets.required(account, "password")
            : secrets.header(
                type == SourceType.AIRFLOW
                    ? account.get("token")
                    : account.required("token", "\"${DOLPHINSCHEDULER_TOKEN}\""));
    ZoneId zone = folderKeys.settings().zone();
    Map<String, Shift> offsets = new HashMap<>();
    item.get("offsets")
        .entries()
        .forEach((sensor, offset) -> offsets.put(sensor, offset.parse(Shift::parse)));
    return new Access(
        secrets.url(item.required("url", "http://127.0.0.1:8080")),
        byPassword ? secrets.text(account.required("username", "monitor")) : "",
        secret,
        item.get("requests_per_minute").integer(10, 60_000, Access.REQUESTS_PER_MINUTE),
        item.get("prefix").orElse(Function.identity(), ""),
        List.of(item.get("timezone").orElse(Stamps::zoneNamed, zone), zone, ZoneId.of("UTC")),
        offsets,
        (int) (item.get("history").lengthAtLeast(DAY, Access.HISTORY_DAYS * DAY) / DAY));
  }

  private void addToken(YamlValue item) {
    item.only("name token can person");
    String token = secrets.header(item.required("token", "\"${PIPELINE_TOKEN}\""));
    if (token.length() < SHORTEST_TOKEN) {
      throw item.get("token").error("a token must have at least " + SHORTEST_TOKEN + " characters");
    }
    String person = item.get("person").orElse(Function.identity(), "");
    if (!person.isEmpty() && !audience.roster().people().containsKey(person)) {
      throw item.get("person")
          .error(
              "unknown person "
                  + BadInputException.quote(person)
                  + "; name one listed under people");
    }
    Set<Tokens.Right> rights =
        item.required("can", "[write]").items().stream()
            .map(right -> right.parse(Vocabulary.of("right", Tokens.Right.class)::parse))
            .collect(Collectors.toSet());
    if (tokens.put(
            token,
            new Tokens.Holder(
                item.get("name").orElse(Function.identity(), "" + (tokens.size() + 1)),
                rights,
                person))
        != null) {
      throw item.error("this token is listed twice; list all its rights in one entry");
    }
  }

  private static Edge edge(YamlValue item) {
    item.only("upstream downstream offset span");
    Function<String, String> name =
        key -> item.required(key, "ingest.publish").parse(text -> Task.named(text).name());
    return new Edge(
        name.apply("upstream"),
        name.apply("downstream"),
        item.get("offset").orElse(Shift::parse, Shift.ZERO),
        new Shift(0, item.get("span").length(0)));
  }
}
