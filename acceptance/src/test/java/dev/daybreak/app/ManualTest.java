package dev.daybreak.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import dev.daybreak.app.config.DemoParts;
import dev.daybreak.app.config.ServerFile;
import dev.daybreak.testing.Outside;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ManualTest {
  private static List<Path> pages() throws IOException {
    try (Stream<Path> docs = Files.list(Outside.ROOT.resolve("docs"))) {
      return Stream.concat(
              Stream.of("README.md", "README.zh.md").map(Outside.ROOT::resolve),
              docs.filter(page -> page.toString().endsWith(".md")))
          .toList();
    }
  }

  private static Stream<MatchResult> all(String pattern, String text) {
    return Pattern.compile(pattern).matcher(text).results();
  }

  /** An example may leave out the two keys that every file needs. */
  @ParameterizedTest
  @MethodSource("pages")
  void everyConfigurationExampleLoads(Path page, @TempDir Path folder) throws IOException {
    for (String example :
        all("(?s)```yaml\n(.*?)```", Files.readString(page))
            .map(block -> block.group(1))
            .toList()) {
      Map<String, String> secrets =
          all("\\$\\{(\\w+)}", example)
              .map(name -> name.group(1))
              .distinct()
              .collect(
                  Collectors.toMap(
                      name -> name,
                      name ->
                          name.matches(".*(URL|WEBHOOK)")
                              ? "http://127.0.0.1/x"
                              : (name.replace("_", "") + "x".repeat(43)).substring(0, 43)));
      Files.writeString(
          Files.createDirectories(folder.resolve("teams")).resolve("team.yaml"), "people: []\n");
      Path file =
          Files.writeString(
              folder.resolve("daybreak.yaml"),
              example
                  + (all("(?m)^timezone:", example).findAny().isPresent() ? "" : "timezone: UTC\n")
                  + (all("(?m)^deadlines:", example).findAny().isPresent()
                      ? ""
                      : "deadlines: []\n"));
      assertThatCode(
              () ->
                  new ServerFile(file, secrets, InstantSource.system(), () -> null, DemoParts.NONE))
          .as(example)
          .doesNotThrowAnyException();
    }
  }

  @ParameterizedTest
  @MethodSource("pages")
  void everyLinkLeadsSomewhere(Path page) throws IOException {
    for (MatchResult link :
        all("]\\((?!https?:)([^)#]*)#?([^)]*)\\)", Files.readString(page)).toList()) {
      Path target = link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1));
      assertThat(target).exists();
      if (!link.group(2).isEmpty()) {
        assertThat(
                all("(?m)^#+ (.*)", Files.readString(target))
                    .map(
                        heading ->
                            heading
                                .group(1)
                                .toLowerCase(Locale.ROOT)
                                .replaceAll("[^\\w -]", "")
                                .replace(' ', '-')))
            .as(target.toString())
            .contains(link.group(2));
      }
    }
  }
}
