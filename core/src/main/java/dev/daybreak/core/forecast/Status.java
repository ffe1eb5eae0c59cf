package dev.daybreak.core.forecast;

import dev.daybreak.messages.ForecastPhrase;
import dev.daybreak.messages.Text;
import java.util.List;

/** The status of an occurrence. */
public enum Status {
  LANDED,
  ON_TRACK,
  AT_RISK,
  LATE,
  HELD,
  UNKNOWN,
  /** A person said that the data was delivered some other way. */
  DELIVERED,
  /** A person said that it is not needed. */
  SKIPPED;

  public static final List<Status> WORST_FIRST =
      List.of(LATE, AT_RISK, HELD, UNKNOWN, ON_TRACK, DELIVERED, SKIPPED, LANDED);

  public boolean needsAttention() {
    return this == LATE || this == AT_RISK || this == HELD || this == UNKNOWN;
  }

  /** The status as it is shown to people. */
  public Text words() {
    return switch (this) {
      case LANDED -> ForecastPhrase.STATUS_LANDED.text();
      case ON_TRACK -> ForecastPhrase.STATUS_ON_TRACK.text();
      case AT_RISK -> ForecastPhrase.STATUS_AT_RISK.text();
      case LATE -> ForecastPhrase.STATUS_LATE.text();
      case HELD -> ForecastPhrase.STATUS_HELD.text();
      case DELIVERED -> ForecastPhrase.STATUS_DELIVERED.text();
      case SKIPPED -> ForecastPhrase.STATUS_SKIPPED.text();
      case UNKNOWN -> ForecastPhrase.STATUS_UNKNOWN.text();
    };
  }
}
