package dev.daybreak.app.server;

import static dev.daybreak.core.time.Times.DAY;
import static dev.daybreak.core.time.Times.MINUTE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.daybreak.app.Browser;
import dev.daybreak.app.Cli;
import dev.daybreak.core.forecast.WhatIf;
import dev.daybreak.core.settings.Policy;
import dev.daybreak.formats.json.Json;
import dev.daybreak.http.HttpTransport;
import dev.daybreak.testing.Outside;
import java.io.IOException;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(150)
class PagesTest extends OnBench {
  private static final String HOSTILE = "<script>alert(1)</script>";
  private static final String VIEWER =
      "tokens: [{name: wall, token: viewer-viewer-viewer, can: [read]}, {token: writer-writer-writer, can: [write]}]\n";

  private void signIn(Browser browser) throws InterruptedException {
    browser.driver.get(bench.server.url());
    browser.type("token", Bench.TOKEN + "\n");
    browser.await("Sign out");
  }

  private void open(Browser browser, String path, String liveHistory) throws IOException {
    browser.driver.get(bench.server.url() + path);
    browser.look(liveHistory);
  }

  @Test
  void aFirstStartSaysWhatToDoAndAHostileNameStaysTextEverywhere() throws Exception {
    String name = HttpTransport.encode(HOSTILE);
    bench
        .start(
            "timezone: UTC\ndeadlines: [{name: \"%1$s\", tasks: [\"%1$s\"], due: \"03:00\", steps: {\"%1$s\": \"%1$s\"}}]\nengines: [{name: \"%1$s\", type: probe, tasks: {\"%1$s\": \"%1$s\"}}]\n"
                .formatted(HOSTILE))
        .runTo("00:01");
    try (Browser browser = new Browser()) {
      open(browser, "/", "sign-in");
      signIn(browser);
      assertThat(browser.text()).contains("no source has reported a task named", "sources:");
      browser.look("first-start");

      bench.api.commit(
          "tasks",
          List.of(Map.of("task", HOSTILE, "owner", HOSTILE, "url", "javascript:alert(1)")));
      bench.api.commit(
          "runs",
          IntStream.rangeClosed(0, 28)
              .mapToObj(
                  ago ->
                      Bench.row(
                          HOSTILE,
                          ago,
                          ago == 0 ? "failed" : "success",
                          "01:00",
                          ago == 0 ? "01:10" : "02:" + (58 - 3 * ago / 2)))
              .toList());
      while (bench.now < Bench.at("03:05")) {
        bench.pass(5 * MINUTE);
        bench.api.send(
            "POST",
            "/ws/v1/timeline/metrics",
            Json.text(
                    Map.of(
                        "metrics",
                        Map.of("started", 5, "pending", 1, "totalStartLatency", 200_000)
                            .entrySet()
                            .stream()
                            .map(
                                one ->
                                    Map.of(
                                        "metricname",
                                        "probe.executor." + one.getKey(),
                                        "appid",
                                        HOSTILE,
                                        "instanceid",
                                        HOSTILE,
                                        "hostname",
                                        HOSTILE,
                                        "metrics",
                                        Map.of(
                                            (bench.now - 10) * 1000,
                                            0,
                                            bench.now * 1000,
                                            one.getValue() * (1 + bench.now % DAY / 900))))
                            .toList()))
                .getBytes(UTF_8));
        bench.server.step();
      }
      bench.api.commit(
          "holds",
          Map.of("name", HOSTILE, "task", HOSTILE, "cycle", "2026-02-17", "summary", HOSTILE));
      for (String page :
          List.of(
              "?",
              "deadline?name=" + name,
              "task?name=" + name,
              "incidents",
              "incident?id=" + hook.events("page").get(0).path("incident").asText(),
              "reports",
              "scorecard",
              "search?q=" + name,
              "series?metric=task.duration&from=30d&host=" + name,
              "health",
              "deadline?name=" + name + "&date=2026-02-10")) {
        open(
            browser,
            "/" + page,
            "hostile-" + page.replaceFirst("\\?.*", "") + (page.contains("date=") ? "-past" : ""));
        assertThat(browser.text()).as(page).contains(HOSTILE);
        assertThat(
                browser.driver.executeScript(
                    "return document.scripts.length + document.querySelectorAll('[href^=javascript]').length"))
            .as(page)
            .isEqualTo(1L);
      }
      assertThat(browser.text()).contains("Slack is shrinking", "Landed");
      assertThat(browser.errors()).isEmpty();
    }
    assertThat(bench.api.send("GET", "/scorecard", new byte[0]).body())
        .contains("Warned in time</dt><dd>1 (100%)", "never landed");
    assertThat(bench.api.send("GET", "/task?name=" + name, new byte[0]).body())
        .contains("Tasks waiting", "Seconds in the queue");
  }

  private HttpResponse<String> send(String path, String cookie, String form, String... headers)
      throws Exception {
    return new Client(bench.server.url(), "none")
        .send(
            form.isEmpty() ? "GET" : "POST",
            path,
            form.getBytes(UTF_8),
            Stream.concat(
                    Stream.of(
                        "Cookie", cookie, "Content-Type", "application/x-www-form-urlencoded"),
                    Stream.of(headers))
                .toArray(String[]::new));
  }

  private String session(String token) throws Exception {
    return send("/login", "a=b", "token=" + token)
        .headers()
        .firstValue("Set-Cookie")
        .orElse("")
        .split(";", -1)[0];
  }

  private String proof(String cookie) throws Exception {
    return send("/", cookie, "")
        .body()
        .replaceFirst("(?s).*name=\"proof\" value=\"(\\w+).*", "proof=$1");
  }

  @ParameterizedTest
  @ValueSource(strings = {"Asia/Shanghai", "UTC", "America/New_York"})
  void withNoRunsEveryPageAndQuestionIsAnsweredAndAnOverdueReportShows(String zone)
      throws Exception {
    String due =
        LocalTime.ofInstant(bench.instant().plusSeconds(5 * MINUTE), ZoneId.of(zone)).toString();
    bench.start(Bench.REPORT.replace("UTC", zone).replace("06:00", due)).runTo("00:06");
    assertThat(hook.events("page"))
        .singleElement()
        .asString()
        .contains("Cause: no source has reported a task named publish");
    String operator = session(Bench.TOKEN);
    for (String page : List.of("/", "/deadline?name=report")) {
      assertThat(send(page, operator, "").body())
          .contains("no source has reported a task named publish", ">Acknowledge<");
    }
    for (String page :
        List.of(
            "/incidents",
            "/reports",
            "/reports.csv",
            "/scorecard",
            "/search?q=",
            "/series",
            "/health")) {
      assertThat(send(page, operator, "").statusCode()).as(page).isEqualTo(200);
    }
    for (String question : List.of("status", "why report", "reports", "blame", "blame 200")) {
      assertThat(bench.api.post("commands", Map.of("text", question)).statusCode())
          .as(question)
          .isEqualTo(200);
    }
  }

  @Test
  void aServerWithNoDeadlineSaysWhatToDoAndAWrongAddressGetsAPage() throws Exception {
    bench.start("timezone: UTC\ndeadlines: []\n");
    String operator = session(Bench.TOKEN);
    assertThat(send("/", operator, "").body()).contains("Nothing to watch yet");
    for (String path : List.of("/nope", "/do")) {
      HttpResponse<String> reply = send(path, operator, "", "Accept", "text/html");
      assertThat(reply.statusCode() + reply.body())
          .startsWith("404<!")
          .contains("There is no such page");
    }
    assertThat(send("/api/v1/health", operator, "", "Accept", "text/html").statusCode())
        .isEqualTo(401);
  }

  @Test
  void addedTimeMovesATaskThatHasLongOverrunByThatMuch() throws Exception {
    bench
        .start(Bench.REPORT)
        .withHistory()
        .api
        .commit("runs", List.of(Bench.row("load", 0, "running", "01:00", "")));
    bench.now = Bench.at("03:00");
    Function<String, Long> landing =
        takes ->
            bench
                .server
                .backend()
                .views()
                .current()
                .situation()
                .forecasts(
                    Policy.FORECAST,
                    takes.isEmpty() ? List.of() : List.of(WhatIf.parse("load", takes)))
                .get(0)
                .estimate()
                .p50();
    assertThat(landing.apply("+20m") - landing.apply("")).isCloseTo(20 * MINUTE, within(2L));
    assertThat(landing.apply("3h")).isCloseTo(Bench.at("04:05"), within(MINUTE));
  }

  @Test
  void onlyAnOperatorsOwnFormChangesAnything() throws Exception {
    bench
        .start(Bench.REPORT + VIEWER)
        .withHistory()
        .api
        .commit("runs", List.of(Bench.row("load", 0, "failed", "01:00", "01:01")));
    bench.now = Bench.at("05:30");
    bench.server.step();
    assertThat(Stream.of("/", "/task?name=load", "/reports.csv", "/health"))
        .allSatisfy(
            page -> assertThat(send(page, "daybreak=guess", "").statusCode()).isEqualTo(303));
    assertThat(List.of(session("wrong"), session("writer-writer-writer"))).containsOnly("");
    assertThat(send("/login?token=" + Bench.TOKEN, "a=b", "").headers().firstValue("Set-Cookie"))
        .isEmpty();
    assertThat(
            send("/login", "a=b", "back=//elsewhere.example&token=" + Bench.TOKEN)
                .headers()
                .firstValue("Location"))
        .contains("/");
    String viewer = session("viewer-viewer-viewer");
    String operator = session(Bench.TOKEN);
    assertThat(send("/", viewer, "").body()).contains("At risk").doesNotContain(">Acknowledge<");
    assertThat(send("/", viewer, "").headers().firstValue("Content-Security-Policy").orElseThrow())
        .startsWith("default-src 'none'")
        .doesNotContain("unsafe");
    assertThat(send("/do", viewer, proof(viewer) + "&command=ack").body())
        .contains("Nothing was done");
    assertThat(send("/do", operator, proof(viewer) + "&command=ack").statusCode()).isEqualTo(403);
    assertThat(
            send("/do", operator, proof(operator) + "&command=ack", "Sec-Fetch-Site", "same-site")
                .statusCode())
        .isEqualTo(403);
    assertThat(send("/api/v1/commands", operator, "{\"text\":\"ack\"}").statusCode())
        .isEqualTo(401);
    assertThat(send("/", viewer, "").body()).contains("not acknowledged");
    assertThat(send("/do", operator, proof(operator) + "&command=ack").body())
        .contains("has acknowledged");

    bench.pass(5 * MINUTE);
    assertThat(send("/", viewer, "").body()).contains("has not decided since 05:30");
    send("/logout", operator, proof(operator));
    bench.start(Bench.REPORT);
    assertThat(List.of(send("/", operator, ""), send("/", viewer, "")))
        .extracting(HttpResponse::statusCode)
        .containsOnly(303);
  }

  @Test
  void aRealGraphAndACrowdOfUpstreamTasksStayLegible() throws Exception {
    List<String[]> edges =
        Files.readAllLines(Outside.shared("real/mozilla/edges.csv")).stream()
            .skip(1)
            .map(line -> line.split(",", -1))
            .toList();
    Map<String, List<String>> inputs =
        edges.stream()
            .collect(
                Collectors.groupingBy(
                    edge -> edge[1], Collectors.mapping(edge -> edge[0], Collectors.toList())));
    List<String> tasks =
        edges.stream().flatMap(edge -> Stream.of(edge[0], edge[1])).distinct().toList();
    Map<String, Integer> depths = new HashMap<>();
    for (int pass = 0; pass < 40; pass++) {
      tasks.forEach(
          task ->
              depths.put(
                  task,
                  inputs.getOrDefault(task, List.of()).stream()
                      .mapToInt(input -> depths.getOrDefault(input, 0) + 1)
                      .max()
                      .orElse(0)));
    }
    String deepest = Collections.max(tasks, Comparator.comparing(depths::get));
    String hub =
        Collections.max(
                edges.stream()
                    .collect(Collectors.groupingBy(edge -> edge[0], Collectors.counting()))
                    .entrySet(),
                Map.Entry.comparingByValue())
            .getKey();
    bench.now = Bench.at("02:00");
    bench.start(
        "timezone: UTC\ndeadlines: [{name: deepest, tasks: [" + deepest + "], due: \"05:00\"}]\n");
    bench.api.commit(
        "edges",
        Stream.concat(
                edges.stream(), tasks.stream().limit(500).map(task -> new String[] {task, "mart"}))
            .map(edge -> Map.of("upstream", edge[0], "downstream", edge[1]))
            .toList());
    bench.api.commit(
        "runs",
        IntStream.range(0, 4)
            .boxed()
            .flatMap(
                ago ->
                    tasks.stream()
                        .map(
                            task ->
                                Bench.row(
                                    task,
                                    ago,
                                    "success",
                                    LocalTime.of(1, 0)
                                        .plusMinutes(8L * depths.get(task))
                                        .toString(),
                                    LocalTime.of(1, 7)
                                        .plusMinutes(8L * depths.get(task))
                                        .toString())))
            .toList());
    bench.server.step();
    try (Browser browser = new Browser()) {
      signIn(browser);
      for (Map.Entry<String, String> page :
          Map.of(
                  "path",
                  "/deadline?name=deepest",
                  "hub",
                  "/task?name=" + hub,
                  "crowd",
                  "/task?name=mart")
              .entrySet()) {
        open(browser, page.getValue(), "mozilla-" + page.getKey());
        assertThat(
                (Long) browser.driver.executeScript("return document.documentElement.scrollHeight"))
            .as(page.getKey())
            .isLessThan(2400);
      }
    }
  }

  @Test
  void aBacktestsReportIsOneFileThatAsksForNoOther() throws Exception {
    Path report = folder.resolve("report.html");
    assertThat(Cli.run("backtest", Cli.EXAMPLE, "--html", report).exit()).isZero();
    assertThat(Files.readString(report))
        .contains("Fixed rules", "Warned in time", "finance-daily")
        .doesNotContain("href=", "src=", "<script");
    try (Browser browser = new Browser()) {
      browser.driver.get(report.toUri().toString());
      browser.look("backtest");
      assertThat(browser.errors()).isEmpty();
    }
  }
}
