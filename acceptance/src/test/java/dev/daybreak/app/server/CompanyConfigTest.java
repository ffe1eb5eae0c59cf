package dev.daybreak.app.server;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.networknt.schema.InputFormat;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.daybreak.app.Cli;
import dev.daybreak.app.config.SettingsFile;
import dev.daybreak.core.settings.Deadline;
import dev.daybreak.formats.json.Json;
import dev.daybreak.testing.Outside;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** A configuration that is kept in git, in many files. */
class CompanyConfigTest extends OnBench {
  private static final String MAIN = "timezone: UTC\ninclude: [teams/*.yaml]\n";

  /** Writes 200 deadlines in 15 files. Each team has a person, a rota and a route. */
  static void writeTeams(Path folder) throws IOException {
    Files.createDirectories(folder.resolve("teams"));
    for (int team = 0; team < 15; team++) {
      StringBuilder yaml = new StringBuilder("deadlines:\n");
      for (int i = team; i < 200; i += 15) {
        yaml.append(
            "  - {name: report-%d, tasks: [task-%1$d], due: \"06:00\", team: team-%d, target: 99%%}\n"
                .formatted(i, team));
      }
      Files.writeString(
          folder.resolve("teams/team-" + team + ".yaml"),
          yaml
              + "people: [{name: person-N, teams: [team-N]}]\nrotas: [{name: rota-N, people: [person-N]}]\nroutes: [{teams: [team-N], call: [rota-N]}]\n"
                  .replace("-N", "-" + team));
    }
  }

  private void edit(String file, String from, String to) throws IOException {
    Files.writeString(
        folder.resolve(file), Files.readString(folder.resolve(file)).replace(from, to));
    settle();
  }

  private void settle() {
    IntStream.range(0, 3).forEach(step -> bench.server.step());
  }

  private List<String> deadlines() {
    return bench.server.backend().settings().deadlines().stream().map(Deadline::name).toList();
  }

  @Test
  void fifteenFilesLoadAndReloadAndABrokenOneChangesNothing() throws Exception {
    writeTeams(folder);
    bench.start(MAIN);
    assertThat(deadlines()).hasSize(200);
    edit("teams/team-7.yaml", "report-22,", "renamed,");
    assertThat(deadlines()).hasSize(200).contains("renamed");

    edit("teams/team-7.yaml", "task-37], due: \"06:00", "task-37], due: \"26:00");
    edit("teams/team-1.yaml", "report-1,", "waits,");
    assertThat(deadlines()).hasSize(200).contains("renamed").doesNotContain("waits");
    assertThat(hook.events("notice")).first().asString().contains("team-7.yaml", "line 4", "26:00");
    edit("teams/team-7.yaml", "26:00", "07:00");
    assertThat(deadlines()).contains("waits");

    Files.writeString(
        folder.resolve("teams/new.yaml"), "deadlines: [{name: added, tasks: [x], due: \"06:00\"");
    settle();
    edit("teams/new.yaml", "\"06:00\"", "\"06:00\"}]");
    assertThat(deadlines()).hasSize(201);

    Files.move(folder.resolve("teams"), folder.resolve("unmounted"));
    settle();
    assertThat(deadlines()).hasSize(201);
    assertThat(bench.server.backend().configurationError().get().english())
        .contains("no file matches");
    assertThat(Cli.run("export", folder.resolve("out"), "--data", bench.data).exit()).isZero();
    assertThat(new SettingsFile(folder.resolve("out/daybreak.yaml")).settings().deadlines())
        .hasSize(201);
  }

  @Test
  void checkListsEveryMistakeWithItsFileAndLineAndNeedsNoSecrets() throws Exception {
    writeTeams(folder);
    Files.writeString(
        bench.config,
        MAIN
            + "channels: [{name: ops, type: slack, url: \"${UNSET}\"}]\ntokens: [{token: \"${ALSO_UNSET}\", can: [read]}]\n");
    assertThat(Cli.run("check", "--config", bench.config).out())
        .startsWith("No errors. Deadlines: 200.");
    Files.writeString(
        folder.resolve("teams/z.yaml"),
        """
        deadlines:
          - {name: report-3, tasks: [a], due: "06:00"}
          - {name: bad-due, tasks: [a], due: soon}
          - {name: two, tasks: [a], due: "06:00", target: 110%, runbok: x}
        people:
          - {name: p, phone: "123"}
        routes:
          - {teams: [taem-1], call: [nobody], deadlines: [bad-due]}
        timezone: UTC
        """);
    Cli check = Cli.run("check", "--config", bench.config);
    assertThat(check.exit()).isEqualTo(2);
    assertThat(check.err().lines().map(line -> line.replaceFirst(".*?z\\.yaml\\D+(\\d+).*", "$1")))
        .containsExactlyInAnyOrder("2", "3", "4", "4", "6", "8", "8", "9");
    assertThat(check.err()).contains("team-3.yaml");
  }

  @Test
  void checkSaysWhoWouldBeCalledAndRefusesAFolderThatServeWould() throws Exception {
    String yaml =
        """
        timezone: UTC
        deadlines: [{name: report, tasks: [publish], due: "06:00", team: finance}]
        channels: [{name: phone, type: twilio, account: "${A}", token: "${B}", from: "+15005550006"}]
        people: [{name: one, phone: "+15005550001"}, {name: two, phone: "+15005550002"}]
        rotas: [{name: nights, people: [one, two], start: 2026-02-02 10:00}]
        routes: [{teams: [finance], call: [nights]}]
        """;
    Files.writeString(bench.config, yaml);
    assertThat(
            Cli.run(
                    "check",
                    "--config",
                    bench.config,
                    "--who",
                    "report",
                    "--at",
                    "2026-02-09 09:59")
                .out())
        .contains("1. one (phone)")
        .doesNotContain("two");
    assertThat(
            Cli.run(
                    "check",
                    "--config",
                    bench.config,
                    "--who",
                    "report",
                    "--at",
                    "2026-02-09 10:00")
                .out())
        .contains("1. two (phone)");
    Files.writeString(
        folder.resolve("daybreak.yaml"), yaml.replace("call: [nights]", "call: [night]"));
    assertThat(Cli.run("check", folder).err()).contains("line 6", "nights");
  }

  @Test
  void thePublishedSchemaIsCurrentAndAgreesWithTheManual() throws Exception {
    String text = Files.readString(Outside.ROOT.resolve("docs/daybreak.schema.json"));
    assertThat(Cli.run("schema").out())
        .as("run ./daybreak schema > docs/daybreak.schema.json")
        .isEqualTo(text);
    Schema schema = SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_7).getSchema(text);
    try (Stream<Path> pages = Files.list(Outside.ROOT.resolve("docs"))) {
      for (Path page : pages.filter(one -> one.toString().endsWith(".md")).toList()) {
        Pattern.compile("(?s)```yaml\n(timezone.*?)```")
            .matcher(Files.readString(page))
            .results()
            .forEach(
                block ->
                    assertThat(schema.validate(block.group(1), InputFormat.YAML))
                        .as(block.group(1))
                        .isEmpty());
      }
    }
    for (String wrong :
        List.of(
            "deadlines: [{name: a, runbok: x}]",
            "channels: [{name: a, type: slack, routing_key: x}]",
            "escalation: {rounds: 0}",
            "sso: {groups: {data: {role: x}}}")) {
      assertThat(schema.validate(wrong, InputFormat.YAML)).as(wrong).isNotEmpty();
    }
    // An unknown type's error lists the known ones, and the schema must have them all.
    for (String list : List.of("channels", "sources", "engines")) {
      Files.writeString(bench.config, Bench.REPORT + list + ": [{name: a, type: qqqqqqqq}]");
      assertThat(Cli.run("check", "--config", bench.config).err())
          .contains(
              " "
                  + Json.items(
                          Json.MAPPER
                              .readTree(text)
                              .at("/properties/" + list + "/items/properties/type/enum"))
                      .map(JsonNode::asText)
                      .collect(Collectors.joining(", ")));
    }
  }
}
