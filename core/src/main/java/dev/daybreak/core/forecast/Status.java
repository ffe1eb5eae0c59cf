package dev.daybreak.core.forecast;

import dev.daybreak.core.text.Text;
import java.util.List;

/** Where a night stands. */
public enum Status {
  LANDED,
  ON_TRACK,
  AT_RISK,
  LATE,
  HELD,
  UNKNOWN,
  /** A person said that it went out some other way. */
  DELIVERED,
  /** A person said that it is not needed. */
  SKIPPED;

  public static final List<Status> WORST_FIRST =
      List.of(LATE, AT_RISK, HELD, UNKNOWN, ON_TRACK, DELIVERED, SKIPPED, LANDED);

  public boolean needsAttention() {
    return this == LATE || this == AT_RISK || this == HELD || this == UNKNOWN;
  }

  /** What needs attention stands out in plain text too. */
  public Text words() {
    return switch (this) {
      case LANDED -> Text.of("landed", "已产出");
      case ON_TRACK -> Text.of("on track", "正常");
      case AT_RISK -> Text.of("AT RISK", "【有风险】");
      case LATE -> Text.of("LATE", "【已延迟】");
      case HELD -> Text.of("HELD", "【待审批】");
      case DELIVERED -> Text.of("delivered", "已交付");
      case SKIPPED -> Text.of("skipped", "已跳过");
      case UNKNOWN -> Text.of("UNKNOWN", "【未知】");
    };
  }
}
