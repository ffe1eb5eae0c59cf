package dev.daybreak.app.print;

import static org.assertj.core.api.Assertions.assertThat;

import dev.daybreak.core.diagnosis.Diagnosis;
import dev.daybreak.core.diagnosis.Subtask;
import dev.daybreak.core.diagnosis.Vertex;
import dev.daybreak.messages.Language;
import dev.daybreak.messages.Text;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import org.junit.jupiter.api.Test;

class DiagnosisTextTest {
  @Test
  void barsShowHowEachSubtaskSpendsItsTime() {
    Vertex source =
        new Vertex(
            "a", "source", List.of(), 128, List.of(new Subtask(0, true, 0, 1000, 0, 0, 100)));
    Vertex hot =
        new Vertex(
            "b",
            "per-key",
            List.of("a"),
            128,
            List.of(
                new Subtask(0, true, 1000, 0, 0, 92, 0), new Subtask(1, true, 100, 0, 900, 8, 0)));
    Diagnosis skew =
        new Diagnosis(
            "orders",
            Diagnosis.DiagnosisVerdict.SKEW,
            hot,
            0,
            Text.plain("one key is hot"),
            Text.EMPTY,
            List.of(source, hot),
            List.of());
    StringWriter text = new StringWriter();
    new DiagnosisText(new Terminal(new PrintWriter(text), Language.ENGLISH)).print(List.of(skew));
    assertThat(text.toString())
        .contains("one key is hot", "#".repeat(30), ">".repeat(30), "<- skew");
  }
}
