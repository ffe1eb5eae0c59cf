package dev.daybreak.web.page;

import static dev.daybreak.core.time.Times.MINUTE;
import static dev.daybreak.core.time.Times.NONE;
import static dev.daybreak.web.page.Tag.tag;

import dev.daybreak.core.deadline.Occurrence;
import dev.daybreak.core.forecast.Forecast;
import dev.daybreak.core.forecast.Status;
import dev.daybreak.core.run.State;
import dev.daybreak.core.shape.Shapes;
import dev.daybreak.core.text.Text;
import dev.daybreak.core.time.WallClock;
import dev.daybreak.sources.polling.Rest;
import java.time.LocalDate;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The small pieces that pages share. */
final class Parts {
  static final Text DEADLINE = Text.of("Deadline", "报表");
  static final Text TASK = Text.of("Task", "任务");
  static final Text DUE = Text.of("Due", "截止");
  static final Text CULPRIT = Text.of("Culprit", "原因任务");
  static final Text OWNER = Text.of("Owner", "负责人");
  static final Text ACT_BY = Text.of("Act by", "最晚处理");
  static final Text STATE = Text.of("State", "状态");

  private Parts() {}

  /** The parameters are names and values in turn. One that is empty is left out. */
  static String url(String path, Object... parameters) {
    StringJoiner query = new StringJoiner("&", path + "?", "").setEmptyValue(path);
    for (int i = 0; i < parameters.length; i += 2) {
      if (!parameters[i + 1].toString().isEmpty()) {
        query.add(parameters[i] + "=" + Rest.encode(parameters[i + 1].toString()));
      }
    }
    return query.toString();
  }

  static Tag link(String href, Object words) {
    return tag("a", words).with("href", href);
  }

  static Tag task(String name) {
    // A long name breaks after its dots and underscores, not inside a word.
    return link(
        url("/task", "name", name),
        Stream.of(name.split("(?<=[._])(?![._])", -1)).map(part -> List.of(part, tag("wbr"))));
  }

  static Tag occurrence(Occurrence occurrence, Object words) {
    return link(
        url("/deadline", "name", occurrence.deadline().name(), "due", occurrence.due()), words);
  }

  /** Only a web address, since a task's url could be a script. */
  static @Nullable Tag log(String url) {
    return url.matches("(?is)https?://.*")
        ? link(url, Text.of("Log", "日志")).with("rel", "noreferrer")
        : null;
  }

  static Tag hidden(String name, Object value) {
    return tag("input").with("type", "hidden", "name", name, "value", value);
  }

  static Tag field(Text label, String name, Object value) {
    return tag("label", label, tag("input").with("name", name, "value", value));
  }

  static Tag dateField(Text label, String name, LocalDate value) {
    return tag("label", label, tag("input").with("type", "date", "name", name, "value", value));
  }

  static Tag time(WallClock clock, long instant, long near) {
    return instant == NONE
        ? tag("span", "–")
        : tag("time", Text.time(clock, instant, near))
            .with(
                "datetime", clock.iso(instant), "title", clock.dated(instant) + " " + clock.zone());
  }

  static Text minutes(long seconds) {
    return Text.length(
        Math.abs(seconds) < MINUTE
            ? Math.abs(seconds)
            : Math.round(Math.abs(seconds) / 60.0) * MINUTE);
  }

  static Text signed(long seconds) {
    return Math.abs(seconds) < MINUTE
        ? Text.same("0")
        : Text.same(seconds > 0 ? "+" : "−").plus(minutes(seconds));
  }

  static String percent(double share) {
    return Double.isNaN(share) ? "–" : Math.round(share * 100) + "%";
  }

  static Tag card(Text title, @Nullable Object... children) {
    return tag("section.card", tag("h2", title), children);
  }

  static Tag note(Text words) {
    return tag("p.dim", words);
  }

  static Tag fact(Text label, Object... value) {
    return tag("div", tag("dt", label), tag("dd", (Object) value));
  }

  static Tag list(Stream<?> items) {
    return tag("ul.list", items.map(item -> tag("li", item)));
  }

  static Tag table(List<Text> header, Stream<? extends List<?>> rows) {
    return tag(
            "div.scroll",
            tag(
                "table",
                tag(
                    "thead",
                    tag("tr", header.stream().map(title -> tag("th", title).with("scope", "col")))),
                tag(
                    "tbody",
                    rows.map(row -> tag("tr", row.stream().map(cell -> tag("td", cell)))))))
        .with("tabindex", "0");
  }

  /**
   * A sign and a word, so that the colour is never alone. The {@code tone} is a status, or good or
   * bad.
   */
  static Tag badge(String tone, Text words) {
    String sign =
        switch (tone) {
          case "late", "bad" -> "✕";
          case "at_risk" -> "▲";
          case "held" -> "‖";
          case "on_track" -> "●";
          case "running" -> "▸";
          case "idle" -> "○";
          case "unknown" -> "?";
          default -> "✓";
        };
    return tag("span.badge." + tone, tag("span", sign + " ").with("aria-hidden", "true"), words);
  }

  static Tag badge(boolean well, Text good, Text bad) {
    return badge(well ? "good" : "bad", well ? good : bad);
  }

  /** A night that landed after due is never green. */
  static String tone(Forecast forecast) {
    return forecast.landed() > forecast.occurrence().due()
        ? "late"
        : forecast.status() == Status.DELIVERED || forecast.status() == Status.SKIPPED
            ? "idle"
            : Shapes.lower(forecast.status());
  }

  static Tag badge(Forecast forecast) {
    return badge(
        tone(forecast),
        forecast.landed() > forecast.occurrence().due()
            ? Text.of("Landed late", "延迟产出")
            : words(forecast.status()));
  }

  static Text words(Status status) {
    Text words = status.words();
    return new Text(
        words.en().substring(0, 1).toUpperCase(Locale.ROOT)
            + words.en().substring(1).toLowerCase(Locale.ROOT),
        words.zh().replaceAll("[【】]", ""));
  }

  static Tag badge(State state) {
    return badge(
        state.failure()
            ? "bad"
            : state == State.SUCCESS ? "good" : state == State.RUNNING ? "running" : "idle",
        state.words());
  }

  static Text sentence(Text words) {
    return words.isEmpty() ? words : Text.of("{0}.", "{0}。", words);
  }
}
