package dev.daybreak.formats.csv;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.daybreak.core.history.History;
import dev.daybreak.core.input.BadInputException;
import dev.daybreak.core.run.Attempt;
import dev.daybreak.core.settings.Settings;
import dev.daybreak.core.settings.TaskRenames;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class HistoryFilesTest {
  private static final ZoneId ZONE = ZoneId.of("Asia/Shanghai");
  private static final String CLEAN =
      """
      task,cycle,state,start,end
      订单汇总,2026-01-13,success,2026-01-13 01:00:00,2026-01-13 01:30:00
      publish,2026-01-13,running,2026-01-13 01:31:00,
      """;

  @TempDir Path folder;
  private final List<String> warnings = new ArrayList<>();

  private HistoryFiles read(byte[] runs, TaskRenames naming) throws IOException {
    Files.write(folder.resolve("runs.csv"), runs);
    Files.writeString(folder.resolve("edges.csv"), "upstream,downstream\n订单汇总,publish\n");
    return HistoryFiles.read(
        folder,
        StandardCharsets.UTF_8,
        ZONE,
        null,
        naming,
        warning -> warnings.add(warning.english()));
  }

  private List<Attempt> read(String runs) throws IOException {
    return read(runs.getBytes(UTF_8), TaskRenames.AS_WRITTEN).attempts();
  }

  static Stream<String> savedOtherwise() {
    return Stream.of(
        "\ufeff" + CLEAN,
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace(',', ';'),
        CLEAN.replace(',', '\t'),
        CLEAN.replace(",", " , "),
        CLEAN.replace("task,cycle,state", "Task,CYCLE, State").replace("success", "SUCCESS"),
        CLEAN.replace("\n", ",note\n"),
        CLEAN.replace("\n", "\n\n,,,,\n"),
        "Nightly runs, exported in January\n\n" + CLEAN,
        CLEAN.replace("2026-01-13", "1/13/2026"),
        CLEAN.replace("2026-01-13", "13.01.2026"),
        CLEAN.replace("-13,", "-13 00:00:00,"),
        CLEAN.replace(",\n", ",NULL\n"),
        CLEAN.replace(":00,", ":00+08,"),
        CLEAN.replaceAll("(?m)^([^,]+),([^,]+)", "$2,$1"),
        CLEAN + "(2 rows)\n");
  }

  @ParameterizedTest
  @MethodSource("savedOtherwise")
  void aFileAsPeopleSaveItGivesTheCleanFilesResult(String text) throws IOException {
    assertThat(read(text)).hasSize(2).isEqualTo(read(CLEAN));
  }

  @Test
  void excelsUnicodeTextIsReadAndAnotherEncodingIsNamed() throws IOException {
    assertThat(
            read(("\ufeff" + CLEAN).getBytes(StandardCharsets.UTF_16LE), TaskRenames.AS_WRITTEN)
                .attempts())
        .isEqualTo(read(CLEAN));
    assertThatThrownBy(() -> read(CLEAN.getBytes(Charset.forName("GBK")), TaskRenames.AS_WRITTEN))
        .hasMessageContainingAll("runs.csv", "UTF-8");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      running    | runing     | line 3: column state: unknown state "runing"; did you mean "running"?
      2026-01-13 | 01/02/2026 | line 2: column cycle: the date "01/02/2026" is ambiguous
      ,state     | ,status    | line 1: there is no column state
      publish    | "publish   | line 3: a quoted cell is not closed
      publish    | ''         | line 3: the task name is empty
      """)
  void badInputNamesTheFileTheLineAndTheCause(String good, String bad, String message) {
    assertThatThrownBy(() -> read(CLEAN.replace(good, bad)))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("runs.csv, " + message);
  }

  @Test
  void aNamePastTheLimitIsRefused() {
    assertThatThrownBy(() -> read(CLEAN.replace("publish", "p".repeat(1001))))
        .hasMessageContaining("limit of 1,000");
  }

  @Test
  void anEndBeforeItsStartIsOnlyAWarning() throws IOException {
    assertThat(read(CLEAN.replace("01:30:00", "00:30:00"))).hasSize(2);
    assertThat(warnings).singleElement().asString().contains("line 2", "ends before it starts");
  }

  @Test
  void aRenamedTaskKeepsItsHistoryAndARetiredOneLeavesTheGraph() throws IOException {
    HistoryFiles files =
        read(CLEAN.getBytes(UTF_8), new TaskRenames(Map.of("publish", "send"), Set.of("订单汇总")));
    assertThat(files.graph().names()).containsExactly("send");
    assertThat(files.attempts()).extracting(Attempt::task).containsExactly("send");
  }

  @Test
  void whatIsWrittenReadsBackTheSame() throws IOException {
    HistoryFiles files =
        read(CLEAN.replace("publish", "\"#a, \"\"b\"\"\"").getBytes(UTF_8), TaskRenames.AS_WRITTEN);
    HistoryWriter.write(
        folder, new History(Settings.of(ZONE, List.of()), files.graph(), files.attempts()));
    HistoryFiles again =
        HistoryFiles.read(
            folder,
            StandardCharsets.UTF_8,
            ZONE,
            null,
            TaskRenames.AS_WRITTEN,
            warning -> warnings.add(warning.english()));
    assertThat(again.attempts()).isEqualTo(files.attempts());
    assertThat(again.graph().names()).isEqualTo(files.graph().names());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      publish,2026-01-13 | publish,2062-01-13  | line 3: the attempt starts over a week before its cycle
      publish,           | publisj,            | "publish" has no runs; did you mean "publisj"?
      """)
  void whatIsProbablyAMistakeIsAWarning(String good, String bad, String warning)
      throws IOException {
    read(CLEAN.replace(good, bad));
    assertThat(warnings).singleElement().asString().contains(warning);
  }
}
