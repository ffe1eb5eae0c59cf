package dev.daybreak.formats.text;

import dev.daybreak.core.graph.TriggerRule;
import dev.daybreak.core.input.BadInputException;
import dev.daybreak.core.run.AttemptState;
import dev.daybreak.core.run.Trigger;
import dev.daybreak.messages.FormatPhrase;
import dev.daybreak.messages.Phrase;
import dev.daybreak.messages.Text;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** The spellings of a few values, matched whatever their letter case and separators. */
public final class Vocabulary<T> {
  /** The states of attempts. */
  public static final Vocabulary<AttemptState> STATES =
      new Vocabulary<AttemptState>("state")
          .with(
              AttemptState.WAITING,
              "waiting none no_status pending created blocked not_started upstream_failed serial_wait wait_to_run delay_execution late 等待 等待中")
          .with(
              AttemptState.QUEUED,
              "queued scheduled submitted submitted_success dispatch requested accepted 排队 排队中")
          .with(
              AttemptState.RUNNING,
              "running running_execution in_progress started start executing deferred up_for_reschedule sensing ready_pause ready_stop 运行中 正在运行")
          .with(
              AttemptState.RETRYING,
              "retrying retry up_for_retry awaiting_retry restarting need_fault_tolerance failover 重试 重试中")
          .with(
              AttemptState.SUCCESS,
              "success succeeded successful complete completed finished done ok passed forced_success 成功 强制成功")
          .with(
              AttemptState.FAILED,
              "failed failure fail error crashed timed_out timeout startup_failure 失败")
          .with(
              AttemptState.KILLED,
              "killed kill cancelled canceled aborted abort stop stopped shutdown terminated 停止 终止")
          .with(AttemptState.SKIPPED, "skipped skip removed omitted 跳过")
          .with(AttemptState.PAUSED, "paused pause suspended 暂停");

  /** What starts an attempt. */
  public static final Vocabulary<Trigger> TRIGGERS =
      new Vocabulary<Trigger>("trigger")
          .with(
              Trigger.SCHEDULED,
              "scheduled schedule scheduler cron asset_triggered dataset_triggered")
          .with(
              Trigger.MANUAL,
              "manual rerun operator_triggered asset_materialization start_process repeat_running start_failure_task_process workflow_dispatch")
          .with(Trigger.BACKFILL, "backfill complement_data");

  /** Whether a kind of task is a sensor. */
  public static final Vocabulary<Boolean> KINDS =
      new Vocabulary<Boolean>("kind").with(false, "work").with(true, "sensor dependent");

  /** Whether a kind of day is a day off. */
  public static final Vocabulary<Boolean> DAYS_OFF =
      new Vocabulary<Boolean>("kind")
          .with(true, "holiday off 休 休息 假期 节假日 放假")
          .with(false, "workday work working_day 班 上班 补班 工作日");

  /** Trigger rules, with the names that older Airflow gave two of them. */
  public static final Vocabulary<TriggerRule> RULES =
      of("rule", TriggerRule.class)
          .with(TriggerRule.ALWAYS, "always dummy")
          .with(
              TriggerRule.NONE_FAILED_MIN_ONE_SUCCESS,
              "none_failed_min_one_success none_failed_or_skipped");

  private final Text what;
  private final Map<String, T> bySpelling = new HashMap<>();
  private final Set<String> names = new LinkedHashSet<>();

  /** The {@code what} is the key or column that holds the value. */
  private Vocabulary(Object what) {
    this.what = Text.ofValue(what);
  }

  /** An enum's constants, spelt as their names. */
  public static <E extends Enum<E>> Vocabulary<E> of(String what, Class<E> type) {
    Vocabulary<E> vocabulary = new Vocabulary<>(what);
    EnumSet.allOf(type)
        .forEach(value -> vocabulary.with(value, value.name().toLowerCase(Locale.ROOT)));
    return vocabulary;
  }

  /** Some values by their names. */
  public static <T> Vocabulary<T> of(Phrase what, Map<String, T> values) {
    Vocabulary<T> vocabulary = new Vocabulary<>(what);
    new TreeMap<>(values).forEach((name, value) -> vocabulary.with(value, name));
    return vocabulary;
  }

  /** Adds a value with its space-separated spellings. Error messages suggest the first one. */
  private Vocabulary<T> with(T value, String spellings) {
    List<String> all = List.of(spellings.split(" ", -1));
    names.add(all.get(0));
    all.forEach(spelling -> bySpelling.put(plain(spelling), value));
    return this;
  }

  /**
   * Whether a state is a success that a person declared. Such a run says nothing about how long the
   * task takes.
   */
  public static boolean forcedSuccess(String state) {
    return Set.of("forcedsuccess", "强制成功").contains(plain(state));
  }

  public static String plain(String text) {
    return text.toLowerCase(Locale.ROOT).replace("_", "").replace("-", "").replace(" ", "");
  }

  /** Parses with a fallback, for a scheduler's own words, since a newer version may add more. */
  public T orElse(String text, T otherwise) {
    return bySpelling.getOrDefault(plain(text), otherwise);
  }

  public T parse(String text) {
    T value = bySpelling.get(plain(text));
    if (value == null) {
      Text hint = SpellingHints.hint(text, names, Text.EMPTY);
      Phrase error =
          hint.isEmpty() ? FormatPhrase.UNKNOWN_WORD : FormatPhrase.UNKNOWN_WORD_WITH_HINT;
      throw new BadInputException(
          error.text(what, Text.quote(text), String.join(", ", names), hint));
    }
    return value;
  }
}
