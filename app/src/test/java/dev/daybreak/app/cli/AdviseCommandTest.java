package dev.daybreak.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AdviseCommandTest {
  @TempDir Path folder;

  @Test
  void theJsonHasTheContractsFieldsAndAMisspeltPoolIsReported() throws IOException {
    StringBuilder runs = new StringBuilder("task,cycle,state,start,end\n");
    for (int day = 10; day < 30; day++) {
      runs.append(
          "load,2026-03-DD,success,2026-03-DDT01:00Z,2026-03-DDT0H:30Z\n"
              .replace("DD", "" + day)
              .replace("H", day % 4 == 1 ? "2" : "1"));
    }
    Files.writeString(
        folder.resolve("runs.csv"),
        runs + "load,2026-03-30,success,2026-03-30T01:00Z,2026-03-30T01:30Z\n");
    Files.writeString(folder.resolve("edges.csv"), "upstream,downstream\n");
    Files.writeString(
        folder.resolve("daybreak.yaml"),
        "timezone: UTC\npools: {elt: 4}\ndeadlines: [{name: report, tasks: [load], due: '02:00'}]");
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    assertThat(
            Daybreak.run(
                new PrintWriter(out),
                new PrintWriter(err),
                InstantSource.system(),
                Map.of(),
                "advise",
                folder.toString(),
                "--json"))
        .isZero();
    assertThat(out.toString())
        .startsWith(
            "[{\"kind\":\"speed_up\",\"task\":\"load\",\"pool\":null,\"deadlines\":[\"report\"],\"late_saved\":5,\"minutes_saved\":300,\"text\":");
    assertThat(err.toString()).contains("pool \"elt\", but no task is in it");
  }
}
