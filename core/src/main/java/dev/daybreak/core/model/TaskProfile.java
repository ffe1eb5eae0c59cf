package dev.daybreak.core.model;

import static dev.daybreak.core.time.Times.NONE;

import dev.daybreak.core.schedule.TaskSchedule;
import org.jspecify.annotations.Nullable;

/** What history says about one task, or about some hours of a frequent task. */
public final class TaskProfile {
  @Nullable UsualTimes usual;
  long notBefore = NONE;
  long origin;
  double level;
  double follows;
  double noise;
  CalendarEffects calendar = CalendarEffects.NONE_FOUND;
  float[] waits = {};
  float[] ratios = {};
  float[] failures = {};

  /** The part of each ratio that was lost to failed attempts; empty if none was. */
  float[] setbacks = {};

  long usualWait;
  long longWait;
  long longestRun;
  int runs;
  long p10Duration;
  int p10Parts;
  double skipShare;
  boolean isLoadIndicator;

  /** For a frequent task, the level as it was fitted, from which later runs go on. */
  @Nullable DurationLevel fittedLevel;

  /** The cycle of the newest run that it was learned from. */
  long lastCycle = NONE;

  TaskProfile() {}

  TaskProfile copy() {
    TaskProfile copy = new TaskProfile();
    copy.usual = usual;
    copy.notBefore = notBefore;
    copy.origin = origin;
    copy.level = level;
    copy.follows = follows;
    copy.noise = noise;
    copy.calendar = calendar;
    copy.waits = waits;
    copy.ratios = ratios;
    copy.failures = failures;
    copy.setbacks = setbacks;
    copy.usualWait = usualWait;
    copy.longWait = longWait;
    copy.longestRun = longestRun;
    copy.runs = runs;
    copy.p10Duration = p10Duration;
    copy.p10Parts = p10Parts;
    copy.skipShare = skipShare;
    copy.isLoadIndicator = isLoadIndicator;
    return copy;
  }

  /** The time before which a run never starts, or {@link Times#NONE}. */
  long notBefore(TaskSchedule schedule, long cycle) {
    return notBefore != NONE
        ? schedule.at(cycle, notBefore)
        : schedule.waitsForFiring() ? schedule.at(cycle, 0) : NONE;
  }

  /** Null if it has never succeeded on schedule. */
  public @Nullable UsualTimes usual() {
    return usual;
  }

  /** How many past runs it was learned from. With none, its figures are a wide guess. */
  public int runs() {
    return runs;
  }

  /** The seconds of work to expect on a cycle's date under a load. */
  public double duration(long cycleDay, double load) {
    return Math.max(
        0, Math.exp(level + calendar.on(cycleDay) + follows * load) - TaskSeries.PADDING);
  }

  /** The log of how much longer a run took than expected under a load. */
  public double surprise(long seconds, long cycleDay, double load) {
    return Math.log(seconds + TaskSeries.PADDING) - level - calendar.on(cycleDay) - follows * load;
  }

  /** How strongly its log duration follows load; 1 for the median task. */
  public double follows() {
    return follows;
  }

  /** The standard deviation of its log duration on ordinary days. */
  public double noise() {
    return noise;
  }

  /** The seconds from being able to start to starting, on a past day. */
  public float waitOn(int night) {
    return waits[night];
  }

  /**
   * On a past day, the time from first start to success, divided by the expected duration; 0 if
   * skipped.
   */
  public float ratioOn(int night) {
    return ratios[night];
  }

  /**
   * Whether a past day's ratio includes recovery from an attempt that failed within this many
   * seconds.
   */
  public boolean failedWithin(int night, float seconds) {
    return night < failures.length && failures[night] > 0 && failures[night] <= seconds;
  }

  public long usualWait() {
    return usualWait;
  }

  /** The 90th percentile of its waits, in seconds. */
  public long longWait() {
    return longWait;
  }

  /** The longest attempt that went on to succeed. */
  public long longestRun() {
    return longestRun;
  }

  public boolean mostlySkipped() {
    return skipShare > 0.5;
  }

  /** Whether it has enough history to show that it is hardly ever skipped. */
  public boolean seldomSkipped() {
    return runs >= 3 && skipShare < 0.1;
  }

  /** The 10th percentile of its successful durations, in seconds. */
  public long p10Duration() {
    return p10Duration;
  }

  /** The 10th percentile of its number of mapped parts. */
  public int p10Parts() {
    return p10Parts;
  }

  /** Whether it has enough runs, and they are long enough, to help measure the shared load. */
  public boolean isLoadIndicator() {
    return isLoadIndicator;
  }
}
