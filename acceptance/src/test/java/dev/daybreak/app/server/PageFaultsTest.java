package dev.daybreak.app.server;

import static dev.daybreak.core.time.Times.DAY;
import static dev.daybreak.core.time.Times.HOUR;
import static dev.daybreak.core.time.Times.MINUTE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.daybreak.app.Browser;
import dev.daybreak.app.Cli;
import dev.daybreak.app.cli.Daybreak;
import dev.daybreak.core.run.Cycle;
import dev.daybreak.formats.json.Json;
import dev.daybreak.http.HttpTransport;
import dev.daybreak.messages.PagePhrase;
import dev.daybreak.testing.Outside;
import dev.daybreak.watch.hold.HoldService;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.openqa.selenium.WindowType;

/** Each test takes steps in a browser after which a page once misled its reader. */
@Timeout(90)
class PageFaultsTest extends OnBench {
  private static Browser browser;

  @BeforeAll
  static void openBrowser() {
    browser = new Browser();
  }

  @AfterAll
  static void closeBrowser() {
    if (browser != null) {
      browser.close();
    }
  }

  private void signIn(String url, String token) throws InterruptedException {
    browser.driver.get(url + "/login");
    browser.type("token", token + "\n");
    browser.await("Sign out");
  }

  private String open(String path) throws InterruptedException {
    browser.driver.get(bench.server.url() + path);
    if (browser.driver.getCurrentUrl().contains("/login")) {
      signIn(bench.server.url(), Bench.TOKEN);
      browser.driver.get(bench.server.url() + path);
    }
    return browser.text();
  }

  /** Does at once what the page's timer would do in a few seconds. */
  private void refresh() {
    browser.driver.executeAsyncScript("refresh().then(arguments[0])");
  }

  @Test
  void aWhatIfGoesOnUpdatingAndKeepsWhatIsTypedAndScrolled() throws Exception {
    bench
        .start(Bench.REPORT)
        .withHistory()
        .api
        .commit("runs", List.of(Bench.row("load", 0, "running", "01:00", "")));
    bench.now = Bench.at("01:10");
    browser.resize(150, 700);
    assertThat(open("/deadline?name=report&task=load&takes=1h")).contains("On track", "02:05");
    browser.type("takes", "3");
    browser.run("document.querySelector('#what-if .scroll').scrollLeft = 20");
    assertThat(browser.run("return Number(document.body.dataset.refresh)")).isEqualTo(5000L);
    bench.now = Bench.at("06:01");
    bench.server.step();
    refresh();
    assertThat(browser.run("return document.querySelector('.toned .badge').innerText").toString())
        .contains("Late");
    assertThat(
            browser.run(
                "return [document.activeElement.value, document.querySelector('#what-if .scroll').scrollLeft]"))
        .isEqualTo(List.of("1h3", 20L));
    browser.resize(1280, 800);
  }

  @Test
  void aWhatIfIsAboutTheNightThatIsShownAndReadsWhatPeopleType() throws Exception {
    bench
        .start(Bench.REPORT)
        .withHistory()
        .api
        .commit("runs", List.of(Bench.row("load", 0, "running", "01:00", "")));
    bench.now = Bench.at("01:35");
    String page = "/deadline?name=report&task=load&due=" + (Bench.at("06:00") + DAY) + "&takes=";
    for (Map.Entry<String, String> typed :
        Map.of(
                "30",
                "01:3[45]",
                "30分钟",
                "01:3[45]",
                "３０ｍ",
                "01:3[45]",
                "−5m",
                "01:(39|40)",
                "＋1小时",
                "02:4[45]")
            .entrySet()) {
      open(page + HttpTransport.encode(typed.getKey()));
      assertThat(
              browser
                  .run("return document.querySelectorAll('#what-if td time')[1].dateTime")
                  .toString())
          .as(typed.getKey())
          .matches("2026-02-19T" + typed.getValue() + ".*");
    }
    assertThat(open(page + "soon")).contains("Critical path");
    assertThat(browser.run("return document.querySelector('#what-if .hint').innerText").toString())
        .contains("soon");
  }

  private String link(String person, String title) {
    String url =
        hook.posts.stream()
            .filter(post -> post.path("recipient").asText().equals(person))
            .flatMap(post -> post.findParents("title").stream())
            .filter(action -> action.path("title").asText().equals(title))
            .findFirst()
            .orElseThrow()
            .path("url")
            .asText();
    return "http://127.0.0.1:" + bench.server.publicPort() + URI.create(url).getPath();
  }

  private String follow(String link) {
    browser.driver.get(link);
    return browser.text();
  }

  private TeamScheduler startWithPeople() throws Exception {
    return new TeamScheduler()
        .start(
            bench,
            TeamScheduler.YAML
                + """
        public: {port: 0, url: "https://daybreak.example.com"}
        channels: [{name: chat, type: msteams, direct_url: "%s"}]
        people: [{name: one, chat: {chat: one}, roles: [operator, approver]}, {name: two, chat: {chat: two}, roles: [approver]}]
        tokens: [{token: approver-approver-approver, can: [operate], person: two}]
        """
                    .formatted(hook.url()));
  }

  @Test
  void aLinkSaysWhoDecidedWhatAndWhenUntilItExpires() throws Exception {
    startWithPeople();
    bench.api.commit(
        "runs",
        List.of(
            Bench.row("ledger", 0, "failed", "01:00", "01:01"),
            Bench.row("sales", 0, "running", "01:00", "")));
    bench.api.commit(
        "holds", Map.of("id", "hold01", "name", "totals", "task", "sales", "cycle", "2026-02-17"));
    bench.runTo("01:04");
    open("/incidents");
    String pageTab = browser.driver.getWindowHandle();
    browser.run("fetch = () => new Promise(() => {})");
    browser.driver.switchTo().newWindow(WindowType.TAB);
    follow(link("one", "Approve"));
    browser.look("link");
    browser.click("//button");
    browser.await("one approved");
    bench.pass(10 * MINUTE);
    browser.driver.navigate().refresh();
    assertThat(
            List.of(browser.text(), follow(link("one", "Approve")), follow(link("two", "Reject"))))
        .allSatisfy(
            text ->
                assertThat(text)
                    .contains("one approved", "at 01:04")
                    .doesNotContain("Reject", "xpired"));
    bench.api.commit("commands", Map.of("text", "ack finance"));
    assertThat(follow(link("one", "Acknowledge")))
        .contains("01:14", "token admin has acknowledged");
    assertThat(browser.run("return document.forms.length")).isEqualTo(0L);
    browser.driver.close();
    browser.driver.switchTo().window(pageTab);
    browser.click("//button[text()='Approve']");
    browser.await("one approved");
    assertThat(browser.text()).contains("at 01:04").doesNotContain("Nothing was done");
    bench.pass(12 * HOUR);
    assertThat(follow(link("two", "Reject"))).contains("has expired").doesNotContain("totals");
  }

  @Test
  void onlyButtonsThatWillWorkAreShownAndNothingBadLooksGreen() throws Exception {
    TeamScheduler scheduler = startWithPeople();
    bench.api.commit(
        "runs",
        List.of(
            Bench.row("ledger", 0, "failed", "01:00", "01:01"),
            Bench.row("sales", 0, "running", "01:00", "")));
    bench.api.commit(
        "holds", Map.of("id", "hold01", "name", "totals", "task", "sales", "cycle", "2026-02-17"));
    bench.server.step();
    Supplier<Object> buttons =
        () ->
            browser.run(
                "return [...document.querySelectorAll('main button')].map(button => button.innerText).join()");
    signIn(bench.server.url(), "approver-approver-approver");
    open("/incidents");
    assertThat(buttons.get()).isEqualTo("Approve,Reject");
    browser.click("//button[text()='Reject']");
    browser.await("two rejected");
    open("/incident?id=hold-hold01");
    assertThat(
            browser.run(
                "return document.querySelector('li:last-child .badge').className + document.querySelector('li:last-child .badge').innerText"))
        .isEqualTo("badge bad✕ Rejected");

    signIn(bench.server.url(), Bench.TOKEN);
    browser.click("//button[text()='Retry']");
    browser.click("//button[text()='Confirm']");
    browser.await("asked by");
    open("/");
    assertThat(buttons.get()).isEqualTo("");

    scheduler.broken = true;
    bench.pass(20);
    bench.server.step();
    assertThat(open("/health"))
        .contains("the scheduler answered HTTP 500")
        .doesNotContainIgnoringCase("fresh");
  }

  @Test
  void tabsShareASignOutAndTwoServersDoNotShareACookie() throws Exception {
    bench.start(Bench.REPORT);
    try (Bench other =
        new Bench(Files.createDirectory(folder.resolve("other"))).start(Bench.REPORT)) {
      open("/reports");
      String first = browser.driver.getWindowHandle();
      browser.driver.switchTo().newWindow(WindowType.TAB);
      signIn(other.server.url(), Bench.TOKEN);
      browser.driver.get(bench.server.url());
      assertThat(browser.text()).contains("Sign out");
      browser.click("//button[text()='Sign out']");
      browser.await("Sign in");
      signIn(bench.server.url(), Bench.TOKEN);
      browser.driver.close();
      browser.driver.switchTo().window(first);
      browser.click("//button[text()='Sign out']");
      browser.await("Sign in with");
      assertThat(follow(bench.server.url())).contains("Sign in with");
      assertThat(follow(other.server.url())).contains("Sign out");
    }
  }

  @Test
  void reportsListTheCostliestFirstAndAllOfThemAndItsFormExplainsBadDates() throws Exception {
    bench.now = Bench.at("12:00");
    bench.start(
        "timezone: UTC\ndeadlines:\n"
            + IntStream.range(0, 23)
                .mapToObj(i -> "  - {name: r" + i + ", tasks: [t" + i + "], due: \"02:00\"}\n")
                .collect(Collectors.joining()));
    bench.api.commit(
        "runs",
        IntStream.range(0, 23)
            .boxed()
            .flatMap(
                i ->
                    IntStream.range(0, 30)
                        .mapToObj(
                            ago ->
                                Bench.row(
                                    "t" + i,
                                    ago,
                                    i == 22 && ago == 0 ? "failed" : "success",
                                    "01:00",
                                    i == 21 && ago == 1
                                        ? "07:00"
                                        : i < 21 && (ago == 1 || ago == 4) ? "02:05" : "01:30")))
            .toList());
    open("/reports");
    assertThat(
            (List<?>)
                browser.run(
                    "return [...document.querySelectorAll('main section:last-of-type td a')].map(link => link.textContent)"))
        .hasSize(23)
        .extracting(Object::toString)
        .startsWith("t22", "t21");
    assertThat(browser.text()).contains("10h00m", "5h00m", "3 more");

    browser.run(
        "document.querySelector('[name=from]').value = '2026-02-17'; document.querySelector('[name=to]').value = '2026-02-17'");
    assertThat(
            browser
                .driver
                .executeAsyncScript(
                    "const button = document.querySelector('[formaction]'); fetch(button.formAction.split('#')[0] + '?' + new URLSearchParams(new FormData(button.form))).then(reply => reply.text()).then(arguments[0])")
                .toString())
        .contains("deadline,r21,1,1,");
    for (String button : List.of("Show", "CSV")) {
      open("/reports");
      browser.run("document.querySelector('[name=from]').value = '2026-02-19'");
      browser.click("//button[text()='" + button + "']");
      browser.await("the first day must not be after the last");
      assertThat(browser.run("return document.querySelector('[name=from]').value"))
          .isEqualTo("2026-02-19");
    }
  }

  private void sample(String metric, String app, long second, double value) throws Exception {
    bench.api.send(
        "POST",
        "/ws/v1/timeline/metrics",
        Json.text(
                Map.of(
                    "metrics",
                    List.of(
                        Map.of(
                            "metricname",
                            metric,
                            "appid",
                            app,
                            "hostname",
                            "h",
                            "metrics",
                            Map.of(second * 1000, value)))))
            .getBytes(UTF_8));
  }

  @Test
  void plotsNameTheirSeriesAndSpanAndEveryMetricCanBeFound() throws Exception {
    bench.start(Bench.REPORT);
    sample("queue size", "orders", bench.now - 30, 1_234_567.125);
    sample("queue size", "billing", bench.now - 30, 2);
    for (int i = 100; i < 220; i++) {
      sample("m" + i, "orders", bench.now - 30, 1);
    }
    bench.pass(DAY + HOUR);
    IntStream.range(0, 3).forEach(step -> bench.server.step());
    assertThat(open("/series?metric=queue+size&from=7d"))
        .contains(
            "orders",
            "billing",
            "1234567.125",
            "2026-02-12 01:00 to Thu 2026-02-19 01:00",
            "Tue 2026-02-17 23:");
    assertThat(
            Double.parseDouble(
                browser
                    .run("return document.querySelector('circle').getAttribute('cx')")
                    .toString()
                    .replace("%", "")))
        .isBetween(83.0, 86.0);
    assertThat(browser.text()).contains("1 to 100 of 12").doesNotContain("m219");
    browser.click("//a[text()='Next']");
    browser.await("m219");
    assertThat(open("/series?find=" + HttpTransport.encode("size　ｑｕｅｕｅ"))).contains("queue size");
    bench.withHistory();
    assertThat(open("/search?q=" + HttpTransport.encode("pub　lish"))).contains("publish");
  }

  @Test
  void aBacktestMarksTheBetterFigureWhoeverHasIt() throws Exception {
    Path report = folder.resolve("report.html");
    // With so wide a margin the fixed rules page on every finding, and so give more notice.
    Path data = Files.createDirectory(folder.resolve("eager"));
    for (String file : List.of("runs.csv", "edges.csv", "tasks.csv")) {
      Files.copy(Cli.EXAMPLE.resolve(file), data.resolve(file));
    }
    Files.writeString(
        data.resolve("daybreak.yaml"),
        Files.readString(Cli.EXAMPLE.resolve("daybreak.yaml"))
            + "paging: {classic_margin: 6h, lead: 5m, certain: 1}\n");
    Cli.run("backtest", data, "--html", report);
    follow(report.toUri().toString());
    List<?> rows =
        (List<?>)
            browser.run(
                "return [...document.querySelector('tbody').rows].map(row => [...row.cells].map(cell => cell.innerText).join('|'))");
    for (Object row : rows) {
      String[] cells = row.toString().split("\\|", -1);
      if (cells[0].matches("Mean notice|Forecast error|Needless calls")) {
        double lead =
            (Double.parseDouble(cells[1].split(" ", -1)[0])
                    - Double.parseDouble(cells[2].split(" ", -1)[0]))
                * (cells[0].equals("Mean notice") ? 1 : -1);
        assertThat(List.of(cells[1].contains("✓"), cells[2].contains("✓")))
            .as("%s", row)
            .containsExactly(lead > 0, lead < 0);
      }
    }
    assertThat(rows)
        .as("a figure that the fixed rules win")
        .anyMatch(row -> row.toString().endsWith("✓"));
  }

  @Test
  void theFirstScreensThreeStepsWorkAsPrinted() throws Exception {
    bench.environment.clear();
    Files.writeString(bench.config, "timezone: UTC\ndeadlines: []\n");
    bench.restart().server.start();
    signIn(bench.server.url(), Files.readString(bench.data.resolve("token")).strip());
    IntFunction<List<String>> printed =
        step ->
            ((List<?>)
                    browser.run(
                        "return [...document.querySelectorAll('#step-"
                            + step
                            + " pre')].map(block => block.innerText)"))
                .stream().map(Object::toString).toList();
    String command = printed.apply(3).get(1);
    // Only the two addresses are changed, to stay on loopback.
    Files.writeString(
        bench.config,
        ("timezone: UTC\n"
                + printed.apply(2).get(0)
                + "\n"
                + printed.apply(1).get(0)
                + "\n"
                + printed.apply(3).get(0))
            .replace("http://airflow:8080", "http://127.0.0.1:" + Outside.freePort())
            .replaceFirst("https://hooks[^\"]+", hook.url()));
    while (bench.server.backend().config().recipients().channels().isEmpty()) {
      refresh();
      assertThat(bench.server.backend().configurationError().get().english()).isEmpty();
    }
    String daybreak =
        Outside.java(Daybreak.class).command().stream()
            .map(word -> "'" + word + "'")
            .collect(Collectors.joining(" "));
    assertThat(Outside.output("sh", "-c", command.replace("./daybreak ", daybreak + " ")))
        .contains("ops: accepted");
    assertThat(open("/")).contains("finance-daily");
  }

  @Test
  void everyPageFitsAPhoneInBothLanguagesAndTonightStaysShortWithTwoHundredDeadlines()
      throws Exception {
    CompanyConfigTest.writeTeams(folder);
    bench.now = Bench.at("01:20");
    bench.start(
        "timezone: UTC\ninclude: [teams/*.yaml]\nstatus_pages: [{name: Reports, key: abcdefghijabcdefghij, teams: [team-0]}]\n");
    bench.api.commit(
        "runs",
        IntStream.range(0, 200)
            .boxed()
            .flatMap(
                i ->
                    IntStream.range(0, 6)
                        .mapToObj(
                            ago ->
                                Bench.row(
                                    "task-" + i,
                                    ago,
                                    ago > 0 ? "success" : i % 20 == 0 ? "failed" : "running",
                                    "01:00",
                                    ago > 0
                                        ? (i == 0 && ago % 2 == 1 ? "06:30" : "01:40")
                                        : i % 20 == 0 ? "01:10" : "")))
            .toList());
    bench.server.step();
    String incident = bench.api.get("incidents").get(0).path("incident").asText();
    open("/");
    try {
      for (String language : List.of("zh", "en")) {
        open("/language?to=" + language);
        for (String page :
            List.of(
                "/?team=all",
                "/?team=team-0",
                "/deadline?name=report-1&task=task-1&takes=1h",
                "/task?name=task-0",
                "/incidents",
                "/incident?id=" + incident,
                "/reports",
                "/advice",
                "/scorecard",
                "/search?q=task",
                "/series?metric=task.duration&from=7d",
                "/health",
                "/status?key=abcdefghijabcdefghij",
                "/nope")) {
          open(page);
          browser.look(
              "company-"
                  + language
                  + page.replaceAll("key=.*|&.*|id=.*", "").replaceAll("\\W+", "-"));
        }
        follow(bench.server.url() + "/login");
        browser.look("company-" + language + "-login");
      }
    } finally {
      browser.driver.executeCdpCommand("Network.clearBrowserCookies", Map.of());
    }
    assertThat(open("/")).contains("10 of 200 reports need attention");
    assertThat(
            browser.run(
                "return new Set([...document.querySelectorAll('main a')].map(link => link.textContent).filter(name => name.startsWith('report-'))).size"))
        .isEqualTo(200L);
    assertThat((Long) browser.run("return document.documentElement.scrollHeight")).isLessThan(4000);
  }

  @Test
  void aTeamsFilterSurvivesSigningInAndAChangeOfLanguage() throws Exception {
    bench.start(Bench.REPORT.replace("}]", ", team: hr}]")).withHistory().server.step();
    browser.driver.get(bench.server.url() + "/?team=hr");
    browser.type("token", "wrong\n");
    browser.await(PagePhrase.TOKEN_REFUSED.text().english());
    browser.type("token", Bench.TOKEN + "\n");
    browser.await("Sign out");
    assertThat(browser.driver.getCurrentUrl()).endsWith("/?team=hr");
    browser.click("//a[text()='中文']");
    browser.await("English");
    assertThat(browser.driver.getCurrentUrl()).endsWith("/?team=hr");
    browser.click("//a[text()='English']");
    browser.await("Sign out");
  }

  @Test
  void theLastFirstStepStaysUntilATestHasBeenSent() throws Exception {
    bench.start(Bench.REPORT).withHistory().server.step();
    assertThat(open("/")).contains("test-alert");
    bench.api.commit("test-alert", Map.of());
    assertThat(open("/")).doesNotContain("test-alert");
  }

  @Test
  void aPinnedOccurrenceSaysWhenANewerOneIsLate() throws Exception {
    bench.start(Bench.REPORT).withHistory().runTo("00:01");
    assertThat(open("/deadline?name=report&due=" + (Bench.at("06:00") - 3 * DAY)))
        .doesNotContain("A newer one");
    bench.now = Bench.at("06:01");
    bench.server.step();
    refresh();
    assertThat(browser.text()).contains("A newer one is late");
  }

  @Test
  void aFailedTaskStaysTheCulpritWhileItIsRerun() throws Exception {
    bench.now = Bench.at("05:51");
    bench
        .start(Bench.REPORT)
        .withHistory()
        .api
        .commit(
            "runs",
            List.of(
                Bench.row("load", 0, "failed", "01:00", "01:01"),
                Bench.row("load", 0, "running", "05:50", "")));
    for (String time : List.of("05:52", "06:29")) {
      bench.now = Bench.at(time);
      bench.server.step();
      assertThat(open("/"))
          .containsPattern("Culprit\\s+load")
          .doesNotContainIgnoringCase("no single task");
    }
  }

  @Test
  void aHeldReportKeepsItsButtonsOnceItIsLate() throws Exception {
    bench.now = Bench.at("01:30");
    bench
        .start(Bench.REPORT)
        .withHistory()
        .api
        .commit("runs", List.of(Bench.row("load", 0, "running", "01:00", "")));
    bench.server.step();
    bench
        .server
        .backend()
        .holds()
        .open(
            new HoldService.HoldRequest(
                "abcdef",
                "rows",
                "load",
                Cycle.of(LocalDate.of(2026, 2, 18)),
                "half the rows",
                false,
                DAY));
    bench.now = Bench.at("06:05");
    bench.server.step();
    assertThat(open("/")).contains("Late", "half the rows", "Approve", "Reject");
  }
}
