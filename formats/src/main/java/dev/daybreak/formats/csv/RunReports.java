package dev.daybreak.formats.csv;

import static dev.daybreak.core.time.Times.NONE;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.daybreak.core.input.BadInputException;
import dev.daybreak.core.run.Attempt;
import dev.daybreak.messages.ApiPhrase;
import dev.daybreak.watch.ingest.ReportedRuns;

/**
 * Reads the body of a request that reports runs. Its fields are the columns of runs.csv, but
 * attempt and cycle may be "auto".
 */
public final class RunReports {
  private static final String AUTO = "auto";

  private RunReports() {}

  public static ReportedRuns.Sent read(JsonRows rows, JsonNode item) {
    boolean toNumber = item.path("attempt").asText().equals(AUTO);
    boolean toDate = item.path("cycle").asText().equals(AUTO);
    if (toNumber) {
      ((ObjectNode) item).remove("attempt");
    }
    if (toDate) {
      // The parser requires a cycle, so use a placeholder. The real one is worked out later from
      // the start.
      ((ObjectNode) item).put("cycle", "2000-01-01");
    }
    Attempt row = rows.attempt(item);
    if ((toNumber || toDate) && row.start() == NONE) {
      throw new BadInputException(ApiPhrase.AUTO_NEEDS_START.text());
    }
    return new ReportedRuns.Sent(row, toNumber, toDate, item.path("by_clock").asBoolean());
  }
}
