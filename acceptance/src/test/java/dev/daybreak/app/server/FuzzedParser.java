package dev.daybreak.app.server;

import static dev.daybreak.core.time.Times.DAY;
import static dev.daybreak.core.time.Times.MINUTE;
import static dev.daybreak.core.time.Times.NONE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.daybreak.app.config.DemoParts;
import dev.daybreak.app.config.ServerFile;
import dev.daybreak.core.graph.Schedule;
import dev.daybreak.core.input.BadInputException;
import dev.daybreak.core.metric.LabelQuery;
import dev.daybreak.core.run.Attempt;
import dev.daybreak.core.run.AttemptState;
import dev.daybreak.core.run.Cycle;
import dev.daybreak.core.run.Runs;
import dev.daybreak.core.run.Timeline;
import dev.daybreak.core.run.Trigger;
import dev.daybreak.core.schedule.Recurrence;
import dev.daybreak.core.settings.TaskRenames;
import dev.daybreak.core.time.TimeOffset;
import dev.daybreak.core.time.Times;
import dev.daybreak.core.time.WallClock;
import dev.daybreak.formats.csv.HistoryFiles;
import dev.daybreak.formats.ical.RotaCalendar;
import dev.daybreak.formats.prometheus.RemoteRead;
import dev.daybreak.formats.prometheus.RemoteWrite;
import dev.daybreak.formats.text.DateOrder;
import dev.daybreak.formats.text.ScheduleParser;
import dev.daybreak.formats.text.TimeParser;
import dev.daybreak.formats.text.WrittenTime;
import dev.daybreak.messages.Language;
import dev.daybreak.watch.command.Requester;
import dev.daybreak.watch.ingest.SourceGraphs;
import dev.daybreak.watch.people.Access;
import dev.daybreak.watch.people.Person;
import dev.daybreak.watch.people.Role;
import dev.daybreak.watch.port.source.SourceUpdate;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.InstantSource;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.xerial.snappy.Snappy;

/**
 * The parsers that are fuzzed, each with inputs to begin from. Any exception but a refusal is a
 * fault.
 */
public enum FuzzedParser {
  TIMES(
      "2026-03-29T02:30:00.5+02:00",
      "29/03/2026 2:30 PM",
      "1774751400000",
      "20260329",
      "2026年3月29日 02:30",
      "07:30") {
    @Override
    void read(byte[] input) {
      TimeParser.orderShownBy(text(input));
      TimeParser.clock(text(input));
      WrittenTime writtenTime = new TimeParser(ZONE, () -> DateOrder.DMY).parse(text(input));
      assertThat(writtenTime.date()).isNotNull();
      assertThat(WallClock.of(ZONE).iso(writtenTime.instant(WallClock.of(ZONE)))).isNotEmpty();
    }
  },
  LENGTHS("45m", "-1d", "1h30m", "1.5 hours", "PT15M", "-1mo", "2 days") {
    @Override
    void read(byte[] input) {
      TimeOffset shift = TimeOffset.parse(text(input));
      assertThat(TimeOffset.parse(shift.text())).isEqualTo(shift);
      assertThat(TimeOffset.parseLength(text(input))).isNotNegative();
    }
  },
  SCHEDULES(
      "*/15 2-6 * * mon-fri",
      "0 6 L * *",
      "0 0 * * 5L",
      "0 0 2 ? * 2#1 *",
      "@daily",
      "02:30",
      "6h",
      "0 0 31 2 *") {
    @Override
    void read(byte[] input) {
      Schedule schedule = new ScheduleParser().parse(text(input));
      assertThat(new ScheduleParser().parse(schedule.text()).text()).isEqualTo(schedule.text());
      if (schedule instanceof Schedule.Cron cron) {
        long next = new Recurrence.Wall(cron, WallClock.of(ZONE)).after(Bench.at("00:00"));
        assertThat(next == NONE || next > Bench.at("00:00")).isTrue();
      }
    }
  },
  CSV_ROWS(
      "task,cycle,attempt,state,start,end,trigger,part\na,2026-01-05,1,failed,2026-01-05 01:00,2026-01-05 01:10,scheduled,0\n",
      "Runs\n\nTask;Cycle;State;Queued;Start;End;Observed\n\"b\";13.01.2026;SUCCESS;;13.01.2026 01:00;NULL;1768266000\n") {
    @Override
    void read(byte[] input) throws IOException {
      Files.writeString(folder().resolve("edges.csv"), "upstream,downstream\na,b\n");
      Files.write(folder().resolve("runs.csv"), input);
      HistoryFiles files =
          HistoryFiles.read(
              folder(), UTF_8, ZONE, null, new TaskRenames(Map.of(), Set.of()), warning -> {});
      new Timeline(files.attempts()).play(0, Long.MAX_VALUE, new Runs());
    }
  },
  CONFIGURATION(
      """
      timezone: Europe/Berlin
      calendars: {office: {weekdays: mon-fri, holidays: [2026-01-01]}}
      deadlines:
        - &a {name: a, tasks: [t], due: "07:30", days: office, working_day: -1, steps: {x: t}}
        - {name: b, tasks: [t], within: 45m, warning: 10m}
        - {name: c, tasks: [t], due: "40 * * * *"}
      paging: {<<: {lead: 20m}, certain: 0.9}
      maintenance: [{from: 2026-01-05 01:00, until: 2026-01-05 03:00}]
      """,
      """
      timezone: UTC
      deadlines: [{name: a, tasks: [t], fresh: 6h}]
      public: {port: 0, url: "https://daybreak.example.com"}
      channels: [{name: ops, type: webhook, url: "http://127.0.0.1:1/"}, {name: p, type: twilio, account: A, token: t, from: "+15005550006"}]
      people: [{name: one, phone: "+15005550001", roles: [operator]}]
      rotas: [{name: r, people: [one], start: 2026-01-05 10:00}]
      routes: [{deadlines: [a], call: [r], channels: [ops]}]
      escalation: {redial_after: 5m}
      edges: [{upstream: s, downstream: t, offset: -1d}]
      """) {
    @Override
    void read(byte[] input) throws IOException {
      Path file = Files.write(folder().resolve("daybreak.yaml"), input);
      ServerFile read =
          new ServerFile(file, Map.of(), InstantSource.system(), () -> null, DemoParts.NONE);
      assertThat(read.folderKeys.text()).isNotEmpty();
    }
  },
  REMOTE_WRITE(
      "\n\u001e\n\u000e\n\b__name__\u0012\u0002up\u0012\u000b\t\0\0\0\0\0\0\0\0\u0010\u0001") {
    /** Few random bytes are valid Snappy, so each input is also tried compressed. */
    @Override
    void read(byte[] input) throws IOException {
      for (byte[] body : List.of(Snappy.compress(input), input)) {
        if (RemoteWrite.size(body) <= 32 << 20) {
          RemoteWrite.read(body);
        }
      }
    }
  },
  REMOTE_READ("\n\u0016\b\u0001\u0010\u0002\u001a\u0010\b\u0002\u0012\b__name__\u001a\u0002u.") {
    @Override
    void read(byte[] input) throws IOException {
      for (LabelQuery query : RemoteRead.queries(Snappy.compress(input))) {
        assertThat(List.of(query.from(), query.until(), query.step(), query.range()))
            .allMatch(millis -> millis >= 0);
        assertThat(query.matchers().values().stream().map(matcher -> matcher.test("up")))
            .doesNotContainNull();
      }
    }
  },
  ROTA_FEEDS(
      """
      UID:a
      DTSTART;TZID=Europe/Berlin:20260105T220000
      DURATION:PT8H
      RRULE:FREQ=WEEKLY;BYDAY=MO,TU;INTERVAL=2
      EXDATE:20260324T210000Z
      SUMMARY:one
      """,
      """
      UID:b
      DTSTART;VALUE=DATE:20260216
      DTEND;VALUE=DATE:20260223
      RRULE:FREQ=MONTHLY;BYMONTHDAY=1;BYSETPOS=-1;COUNT=9
      ATTENDEE;PARTSTAT=ACCEPTED:mailto:one@example.com
      """) {
    @Override
    void read(byte[] input) {
      String feed = "BEGIN:VCALENDAR\nBEGIN:VEVENT\n" + text(input) + "END:VEVENT\nEND:VCALENDAR\n";
      assertThat(
              RotaCalendar.read(
                      feed,
                      List.of(Person.named("one", Language.ENGLISH, Access.READ_ONLY)),
                      ZONE,
                      Bench.at("00:00"))
                  .shifts())
          .allMatch(shift -> shift.person().equals("one") && shift.until() > Bench.at("00:00"));
    }
  },
  CHAT_COMMANDS(
      "status",
      "why rep",
      "delay load",
      "runs publish 2026-02-18",
      "snooze report 30m",
      "ack 20260218-010100-1/1",
      "retry load 2026-02-18T01:00:00Z",
      "blame 2026-02-01 2026-02-18",
      "blame 7d",
      "approve abcdef",
      "info load",
      "confirm abc",
      "reports") {
    @Override
    void prepare() throws IOException {
      bench =
          new Bench(folder())
              .start(
                  Bench.REPORT + "shadow: true\nedges: [{upstream: load, downstream: publish}]\n");
      bench.now = Bench.at("05:30");
      // Jazzer takes any connection for a fault, so the rows do not go through the API.
      List<Attempt> rows = new ArrayList<>(List.of(row("load", 0, AttemptState.FAILED, "01:00")));
      for (int ago = 1; ago <= 10; ago++) {
        rows.addAll(
            List.of(
                row("load", ago, AttemptState.SUCCESS, "01:00"),
                row("publish", ago, AttemptState.SUCCESS, "01:10")));
      }
      bench.server.backend().context().ingest().accept(SourceGraphs.API, SourceUpdate.of(rows));
      bench.server.step();
    }

    @Override
    void read(byte[] input) {
      Person person =
          Person.named("one", Language.ENGLISH, Access.unlimited(EnumSet.allOf(Role.class)));
      assertThat(
              bench
                  .server
                  .backend()
                  .watch()
                  .commands
                  .run(new Requester(person, "test"), text(input))
                  .text()
                  .english())
          .isNotEmpty();
    }
  };

  private static final ZoneId ZONE = ZoneId.of("Europe/Berlin");
  private static Bench bench;

  private final String seeds;

  FuzzedParser(String... seeds) {
    this.seeds = String.join("\f", seeds);
  }

  List<String> seeds() {
    return List.of(seeds.split("\f", -1));
  }

  void prepare() throws IOException {}

  abstract void read(byte[] input) throws Exception;

  private static Attempt row(String task, int daysAgo, AttemptState state, String start) {
    long began = Bench.at(start) - daysAgo * DAY;
    return new Attempt(
        task,
        Cycle.of(LocalDate.ofEpochDay(Times.day(began))),
        1,
        "",
        state,
        Trigger.SCHEDULED,
        NONE,
        began,
        began + 10 * MINUTE,
        NONE);
  }

  private static String text(byte[] input) {
    return new String(input, UTF_8);
  }

  private static Path folder() {
    return Path.of(System.getProperty("folder"));
  }

  /** Jazzer calls this and the next, in a process of its own. */
  public static void fuzzerInitialize() throws IOException {
    valueOf(System.getProperty("parser")).prepare();
  }

  public static void fuzzerTestOneInput(byte[] input) throws Exception {
    try {
      valueOf(System.getProperty("parser")).read(input);
    } catch (BadInputException refusal) {
      assertThat(refusal.getMessage()).isNotBlank();
    }
  }
}
