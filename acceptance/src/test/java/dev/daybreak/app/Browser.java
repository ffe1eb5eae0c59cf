package dev.daybreak.app;

import static org.assertj.core.api.Assertions.assertThat;

import dev.daybreak.testing.Outside;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.logging.Level;
import org.openqa.selenium.By;
import org.openqa.selenium.NoSuchElementException;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.StaleElementReferenceException;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.logging.LogType;

/** Debian's Chromium, which can reach nothing but loopback. */
public final class Browser implements AutoCloseable {
  private static final Path PICTURES = Path.of("target", "screenshots");

  public final ChromeDriver driver;

  public Browser() {
    ChromeOptions options =
        new ChromeOptions()
            .setBinary(Outside.program("chromium").toFile())
            .addArguments(
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--disable-dev-shm-usage",
                "--hide-scrollbars",
                "--lang=en-GB",
                "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1");
    if (System.getProperty("user.name").equals("root")) {
      options.addArguments("--no-sandbox");
    }
    options.setCapability("goog:loggingPrefs", Map.of(LogType.BROWSER, "ALL"));
    driver =
        new ChromeDriver(
            new ChromeDriverService.Builder()
                .usingDriverExecutable(Outside.program("chromedriver").toFile())
                .build(),
            options);
    resize(1280, 800);
  }

  public void resize(int width, long height) {
    driver.executeCdpCommand(
        "Emulation.setDeviceMetricsOverride",
        Map.of("width", width, "height", height, "deviceScaleFactor", 1, "mobile", false));
  }

  public void dark(boolean dark) {
    driver.executeCdpCommand(
        "Emulation.setEmulatedMedia",
        Map.of(
            "features",
            List.of(Map.of("name", "prefers-color-scheme", "value", dark ? "dark" : "light"))));
  }

  public String text() {
    return String.valueOf(driver.executeScript("return document.body?.innerText"));
  }

  /** The page changes by itself, so this waits for the test's own timeout. */
  public void await(String words) throws InterruptedException {
    while (!text().contains(words)) {
      try {
        Thread.sleep(100);
      } catch (InterruptedException e) {
        throw new InterruptedException("no " + words + " in " + text());
      }
    }
  }

  public void click(String xpath) throws InterruptedException {
    while (true) {
      try {
        driver.findElement(By.xpath(xpath)).click();
        return;
      } catch (NoSuchElementException | StaleElementReferenceException e) {
        Thread.sleep(100);
      }
    }
  }

  public void type(String field, String keys) {
    driver
        .findElement(By.cssSelector("input[name=" + field + "]:not([type=hidden])"))
        .sendKeys(keys);
  }

  public List<String> errors() {
    return driver.manage().logs().get(LogType.BROWSER).getAll().stream()
        .filter(line -> line.getLevel().intValue() >= Level.WARNING.intValue())
        .map(Object::toString)
        .toList();
  }

  /** Checks that the page fits a phone and a desk, and leaves a picture of each. */
  public void look(String name) throws IOException {
    for (int width : new int[] {375, 1280}) {
      resize(width, 500);
      assertThat((Long) driver.executeScript("return document.documentElement.scrollWidth"))
          .as(name)
          .isLessThanOrEqualTo(width);
      assertThat(
              (List<?>)
                  driver.executeScript(
                      "return [...document.querySelectorAll('.scroll, .strip')].filter(one => one.scrollWidth > one.clientWidth + 1).map(one => one.scrollWidth + ' ' + one.innerText.slice(0, 80))"))
          .as("tables and strips that do not fit %s at %d", name, width)
          .isEmpty();
      resize(
          width,
          Math.min(
              4000, (Long) driver.executeScript("return document.documentElement.scrollHeight")));
      Files.write(
          Files.createDirectories(PICTURES).resolve(name + "-" + width + ".png"),
          driver.getScreenshotAs(OutputType.BYTES));
    }
    resize(1280, 800);
  }

  @Override
  public void close() {
    driver.quit();
  }

  public Object run(String script) {
    return driver.executeScript(script);
  }
}
