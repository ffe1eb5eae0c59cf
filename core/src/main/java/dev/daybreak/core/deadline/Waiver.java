package dev.daybreak.core.deadline;

import dev.daybreak.core.plan.RunKey;
import dev.daybreak.core.text.Text;
import org.jspecify.annotations.Nullable;

/**
 * A person's word that an occurrence needs no more calls.
 *
 * @param run the occurrence's {@link Occurrence#lastRun}
 */
public record Waiver(
    Occurrence.Key occurrence, @Nullable RunKey run, Kind kind, String by, long at) {
  /** Why it needs none. */
  public enum Kind {
    /** It went out some other way. */
    DELIVERED,
    /** It is not needed. */
    SKIPPED
  }

  /** With the deadline as its subject. */
  public Text words() {
    return kind == Kind.DELIVERED
        ? Text.of("was marked as delivered by {0}", "已由 {0} 标记为已交付", by)
        : Text.of("was skipped by {0}", "已由 {0} 跳过", by);
  }
}
