package dev.daybreak.sources.text;

import dev.daybreak.core.BadInputException;
import dev.daybreak.core.graph.Rule;
import dev.daybreak.core.run.State;
import dev.daybreak.core.run.Trigger;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** The spellings of a few values, matched whatever their letter case and separators. */
public final class Vocabulary<T> {
  /** The states of attempts. */
  public static final Vocabulary<State> STATES =
      new Vocabulary<State>("state")
          .with(
              State.WAITING,
              "waiting none no_status pending created blocked not_started upstream_failed serial_wait wait_to_run delay_execution late 等待 等待中")
          .with(
              State.QUEUED,
              "queued scheduled submitted submitted_success dispatch requested accepted 排队 排队中")
          .with(
              State.RUNNING,
              "running running_execution in_progress started start executing deferred up_for_reschedule sensing ready_pause ready_stop 运行中 正在运行")
          .with(
              State.RETRYING,
              "retrying retry up_for_retry awaiting_retry restarting need_fault_tolerance failover 重试 重试中")
          .with(
              State.SUCCESS,
              "success succeeded successful complete completed finished done ok passed forced_success 成功 强制成功")
          .with(
              State.FAILED,
              "failed failure fail error crashed timed_out timeout startup_failure 失败")
          .with(
              State.KILLED,
              "killed kill cancelled canceled aborted abort stop stopped shutdown terminated 停止 终止")
          .with(State.SKIPPED, "skipped skip removed omitted 跳过")
          .with(State.PAUSED, "paused pause suspended 暂停");

  /** What starts an attempt. */
  public static final Vocabulary<Trigger> TRIGGERS =
      new Vocabulary<Trigger>("trigger")
          .with(
              Trigger.SCHEDULED,
              "scheduled schedule scheduler cron asset_triggered dataset_triggered")
          .with(
              Trigger.MANUAL,
              "manual rerun start_process repeat_running start_failure_task_process workflow_dispatch")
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
  public static final Vocabulary<Rule> RULES =
      of("rule", Rule.class)
          .with(Rule.ALWAYS, "always dummy")
          .with(
              Rule.NONE_FAILED_MIN_ONE_SUCCESS,
              "none_failed_min_one_success none_failed_or_skipped");

  private final String what;
  private final Map<String, T> bySpelling = new HashMap<>();
  private final Set<String> names = new LinkedHashSet<>();

  private Vocabulary(String what) {
    this.what = what;
  }

  /** An enum's constants, spelt as their names. */
  public static <E extends Enum<E>> Vocabulary<E> of(String what, Class<E> type) {
    Vocabulary<E> vocabulary = new Vocabulary<>(what);
    EnumSet.allOf(type)
        .forEach(value -> vocabulary.with(value, value.name().toLowerCase(Locale.ROOT)));
    return vocabulary;
  }

  /** The first of the spellings, which spaces separate, is the one that messages suggest. */
  private Vocabulary<T> with(T value, String spellings) {
    List<String> all = List.of(spellings.split(" ", -1));
    names.add(all.get(0));
    all.forEach(spelling -> bySpelling.put(plain(spelling), value));
    return this;
  }

  /** A success that a person declared, which is no evidence of how long the task takes. */
  public static boolean forcedSuccess(String state) {
    return Set.of("forcedsuccess", "强制成功").contains(plain(state));
  }

  public static String plain(String text) {
    return text.toLowerCase(Locale.ROOT).replace("_", "").replace("-", "").replace(" ", "");
  }

  /** For a scheduler's own words, which a newer version may add to. */
  public T orElse(String text, T otherwise) {
    return bySpelling.getOrDefault(plain(text), otherwise);
  }

  public T parse(String text) {
    T value = bySpelling.get(plain(text));
    if (value == null) {
      String hint = Nearest.hint(text, names, "");
      throw new BadInputException(
          "unknown "
              + what
              + " "
              + BadInputException.quote(text)
              + "; "
              + (hint.isEmpty() ? "use" : hint + " Use")
              + " one of "
              + String.join(", ", names));
    }
    return value;
  }
}
