package dev.daybreak.core.diagnosis;

import static java.util.Objects.requireNonNullElse;

import org.jspecify.annotations.Nullable;

/**
 * How one subtask spent its time between two readings. Times are milliseconds per second, and
 * record counts are per second.
 *
 * @param measured false where only its back pressure and records are known, as for Flink's legacy
 *     sources
 */
public record Subtask(
    int index,
    boolean measured,
    double busy,
    double backPressured,
    double idle,
    double in,
    double out) {
  /**
   * Totals since it started, in milliseconds and records. The {@code busy} is null where it is not
   * measured.
   */
  public record Totals(
      int index, @Nullable Double busy, double backPressured, double idle, double in, double out) {
    /**
     * The subtask's elapsed milliseconds. The totals carry no timestamp, so this adds up the three
     * times.
     */
    public double clock() {
      return requireNonNullElse(busy, 0.0) + backPressured + idle;
    }

    /**
     * The rates since an earlier reading. Differences are kept at 0 or above, because busy time can
     * fall a little without a restart. {@code millis} is the elapsed time to use if busy time is
     * not measured.
     */
    public Subtask since(Totals before, double millis) {
      double pressed = Math.max(0, backPressured - before.backPressured);
      double waiting = Math.max(0, idle - before.idle);
      double working = busy == null || before.busy == null ? 0 : Math.max(0, busy - before.busy);
      double seconds =
          Math.max(
                  1,
                  busy == null ? Math.max(millis, pressed + waiting) : working + pressed + waiting)
              / 1000;
      return new Subtask(
          index,
          busy != null,
          working / seconds,
          pressed / seconds,
          waiting / seconds,
          Math.max(0, in - before.in) / seconds,
          Math.max(0, out - before.out) / seconds);
    }
  }

  boolean moving() {
    return in > 0 || out > 0;
  }
}
