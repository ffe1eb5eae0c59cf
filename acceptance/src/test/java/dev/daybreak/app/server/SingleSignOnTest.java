package dev.daybreak.app.server;

import static dev.daybreak.core.time.Times.HOUR;
import static dev.daybreak.core.time.Times.MINUTE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.daybreak.app.Browser;
import dev.daybreak.testing.Outside;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Signs in with Chromium, through the OpenID provider in src/test/oidc. */
@Timeout(150)
class SingleSignOnTest extends OnBench {
  private Process provider;
  private String issuer;

  @BeforeEach
  void startProvider() throws Exception {
    Path home = Outside.ROOT.resolve("acceptance/src/test/oidc");
    Outside.require(
        Files.isDirectory(home.resolve("node_modules/oidc-provider")),
        "npm install in acceptance/src/test/oidc");
    bench.port = Outside.freePort();
    int port = Outside.freePort();
    issuer = "http://127.0.0.1:" + port;
    provider =
        new ProcessBuilder(
                Outside.program("node").toString(),
                home.resolve("provider.mjs").toString(),
                "" + port,
                "http://127.0.0.1:" + bench.port)
            .redirectErrorStream(true)
            .start();
    assertThat(provider.inputReader().lines().anyMatch("listening"::equals)).isTrue();
    new TeamScheduler()
        .start(
            bench,
            TeamScheduler.YAML
                + hook.yaml()
                + """
        people: [{name: banker, email: banker@example.com}]
        sso:
          issuer: %s
          client_id: daybreak
          client_secret: "s3cret+/&"
          url: http://127.0.0.1:%d
          groups:
            finance: {roles: [operator], teams: [finance]}
            sales: {roles: [operator, approver], teams: [sales]}
            staff: {}
        """
                    .formatted(issuer, bench.port));
    bench.api.commit(
        "runs",
        List.of(
            Bench.row("ledger", 0, "failed", "01:00", "01:01"),
            Bench.row("sales", 0, "running", "01:00", "")));
    bench.server.step();
  }

  @AfterEach
  void stopProvider() {
    if (provider != null) {
      provider.destroy();
    }
  }

  private void begin(Browser browser) throws InterruptedException {
    browser.driver.executeCdpCommand("Network.clearBrowserCookies", Map.of());
    browser.driver.get(bench.server.url() + "/incidents");
    browser.click("//a[contains(., 'company account')]");
    browser.await("Sign-in");
  }

  private void finish(Browser browser, String login, String expected) throws InterruptedException {
    browser.type("login", login);
    browser.type("password", "any\n");
    browser.click("//button[text()='Continue']");
    browser.await(expected);
  }

  private void assertSignedOut(Browser browser) {
    browser.driver.get(bench.server.url());
    assertThat(browser.driver.getCurrentUrl()).contains("/login");
  }

  @Test
  void groupsGiveRolesAndTeamsAndABadReplyGivesNothing() throws Exception {
    try (Browser browser = new Browser()) {
      begin(browser);
      finish(browser, "sales+staff", "Sign out");
      assertThat(browser.driver.getCurrentUrl()).endsWith("/incidents");
      assertThat(browser.text())
          .contains("sso banker@example.com", "finance-daily")
          .doesNotContain("Acknowledge\n", "Retry\n");
      browser.run(
          "const form = document.querySelector('footer form'); form.action = '/do'; form.insertAdjacentHTML('beforeend', '<input name=command value=\"retry ledger\">'); form.submit()");
      browser.await("only for some teams");

      begin(browser);
      String cookie =
          browser.driver.manage().getCookies().stream()
              .filter(one -> one.getName().endsWith("-sso"))
              .map(one -> one.getName() + "=" + one.getValue())
              .findFirst()
              .orElseThrow();
      finish(browser, "finance+verified", "Sign out");
      browser.click("//button[text()='Acknowledge']");
      browser.await("Acknowledged by banker");
      String callback = new Client(issuer, "").send("GET", "/last-callback", new byte[0]).body();
      for (String held : List.of(cookie, "none=1")) {
        HttpResponse<String> replayed =
            new Client(callback, "").send("GET", "", new byte[0], "Cookie", held);
        assertThat(replayed.statusCode() + replayed.body())
            .startsWith("403")
            .contains("has been used");
        assertThat(replayed.headers().allValues("Set-Cookie")).isEmpty();
      }
      bench.pass(12 * HOUR + 1);
      assertSignedOut(browser);

      for (Map.Entry<String, String> bad :
          Map.of(
                  "finance+wrong-audience",
                  "audience",
                  "finance+expired",
                  "Expired",
                  "finance+wrong-issuer",
                  "issuer",
                  "finance+wrong-nonce",
                  "nonce",
                  "finance+wrong-key",
                  "signature",
                  "visitors",
                  "in no group")
              .entrySet()) {
        begin(browser);
        finish(browser, bad.getKey(), bad.getValue());
        assertSignedOut(browser);
      }
      begin(browser);
      bench.pass(11 * MINUTE);
      finish(browser, "finance", "too old");
      browser.look("sign-in-refused");
      assertSignedOut(browser);

      begin(browser);
      finish(browser, "staff", "Sign out");
      Files.writeString(bench.config, Files.readString(bench.config).replace("staff:", "other:"));
      IntStream.range(0, 2).forEach(step -> bench.server.step());
      assertSignedOut(browser);
    }
  }
}
