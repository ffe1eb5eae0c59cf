package dev.daybreak.core.time;

import static dev.daybreak.core.time.Times.DAY;
import static dev.daybreak.core.time.Times.HOUR;
import static dev.daybreak.core.time.Times.MINUTE;

import dev.daybreak.messages.Text;
import dev.daybreak.messages.TimePhrase;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.format.TextStyle;
import java.util.Locale;

/** Times and lengths of time, as messages show them. */
public final class TimeText {
  private TimeText() {}

  /** A clock time, with its date unless that is the date of {@code near}. */
  public static Text at(WallClock clock, long instant, long near) {
    return clock.day(instant) == clock.day(near)
        ? Text.computed(language -> clock.clock(instant))
        : dated(clock, instant);
  }

  public static Text dated(WallClock clock, long instant) {
    LocalDate date = LocalDate.ofEpochDay(clock.day(instant));
    return TimePhrase.DATED.text(weekday(date.getDayOfWeek()), date, clock.clock(instant));
  }

  public static Text weekday(DayOfWeek day) {
    return Text.computed(
        language -> day.getDisplayName(TextStyle.SHORT, Locale.forLanguageTag(language.tag())));
  }

  /** A length such as 45s, 12m or 1h05m. */
  public static Text length(long seconds) {
    long size = Math.abs(seconds);
    long minutes = (size + 30) / MINUTE;
    Text text;
    if (size < MINUTE) {
      text = TimePhrase.SECONDS.text(size);
    } else if (minutes < 60) {
      text = TimePhrase.MINUTES.text(minutes);
    } else if (minutes < 48 * 60) {
      text =
          TimePhrase.HOURS_AND_MINUTES.text(
              minutes / 60, String.format(Locale.ROOT, "%02d", minutes % 60));
    } else if (size < 10 * DAY && size % DAY >= HOUR) {
      text = TimePhrase.DAYS_AND_HOURS.text(size / DAY, size % DAY / HOUR);
    } else {
      text = TimePhrase.DAYS.text(size / DAY);
    }
    return seconds < 0 ? Text.plain("-").plus(text) : text;
  }
}
