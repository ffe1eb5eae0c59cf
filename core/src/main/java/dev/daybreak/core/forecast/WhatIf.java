package dev.daybreak.core.forecast;

import dev.daybreak.core.time.TimeOffset;

/**
 * Supposes a duration for a task's unfinished runs.
 *
 * @param added whether the seconds are added to the expected duration, or replace it
 */
public record WhatIf(String task, long seconds, boolean added) {
  /**
   * A length with a sign, such as +20m, is added to the duration. One without a sign replaces it. A
   * bare number is minutes.
   */
  public static WhatIf parse(String task, String length) {
    String plain = TimeOffset.plainSpelling(length);
    return new WhatIf(
        task,
        TimeOffset.parse(plain.matches("[+-]? ?\\d+") ? plain + "m" : length).nominal(),
        plain.startsWith("+") || plain.startsWith("-"));
  }
}
