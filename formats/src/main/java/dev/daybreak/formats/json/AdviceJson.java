package dev.daybreak.formats.json;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import dev.daybreak.core.advice.AdviceReport;
import dev.daybreak.messages.Names;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One piece of advice. {@code task} and {@code pool} are null where they do not apply. */
public record AdviceJson(
    String kind,
    @JsonInclude(JsonInclude.Include.ALWAYS) @Nullable String task,
    @JsonInclude(JsonInclude.Include.ALWAYS) @Nullable String pool,
    List<String> deadlines,
    @JsonProperty("late_saved") int lateSaved,
    @JsonProperty("minutes_saved") long minutesSaved,
    String text) {
  public static List<AdviceJson> of(AdviceReport report) {
    return report.advice().stream()
        .map(
            one ->
                new AdviceJson(
                    Names.lower(one.kind()),
                    one.task(),
                    one.pool(),
                    one.deadlines(),
                    one.lateSaved(),
                    one.minutesSaved(),
                    one.text().english()))
        .toList();
  }
}
