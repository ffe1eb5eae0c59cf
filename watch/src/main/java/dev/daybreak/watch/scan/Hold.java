package dev.daybreak.watch.scan;

import static dev.daybreak.core.time.Times.DAY;
import static dev.daybreak.core.time.Times.MINUTE;

import dev.daybreak.core.plan.Conditions;
import dev.daybreak.core.plan.RunKey;
import dev.daybreak.core.store.Paper;

/**
 * A data check's request for approval.
 *
 * @param by who decided it
 * @param until when its check stops waiting
 * @param stopsTasks whether the check stops the tasks after it, which an approval then reruns
 */
public record Hold(
    String id,
    String name,
    RunKey run,
    String summary,
    boolean stopsTasks,
    long since,
    Stage stage,
    String by,
    long decidedAt,
    long until) {
  public static final String KIND = "hold";

  /**
   * After an approval, its runs get this long to be seen going on before their state is a finding
   * again.
   */
  public static final long GRACE = 5 * MINUTE;

  public static final long LONGEST_OPEN = 3 * DAY;

  /** Where it stands. */
  public enum Stage {
    OPEN,
    APPROVED,
    REJECTED,
    /** Its check has stopped waiting, or its attempt is no longer the current one. */
    LAPSED
  }

  public static Hold of(Paper paper) {
    return new Hold(
        paper.id(),
        paper.text("name"),
        paper.run(),
        paper.text("summary"),
        paper.flag("stops_tasks"),
        paper.at(),
        Stage.valueOf(paper.text("stage")),
        paper.text("by"),
        paper.number("decided"),
        paper.text("until").isEmpty() ? paper.at() + LONGEST_OPEN : paper.number("until"));
  }

  /** The paper stays open while the hold still bears on findings. */
  public Paper paper(long now) {
    return Paper.of(
        KIND,
        id,
        since,
        bears(now),
        "name",
        name,
        "task",
        run.task(),
        "cycle",
        run.cycle().second(),
        "dated",
        run.cycle().dated(),
        "summary",
        summary,
        "stops_tasks",
        stopsTasks,
        "stage",
        stage,
        "by",
        by,
        "decided",
        decidedAt,
        "until",
        until);
  }

  public boolean bears(long now) {
    return stage == Stage.OPEN
        || (stage == Stage.APPROVED && now - decidedAt < GRACE)
        || (stage == Stage.REJECTED && now - decidedAt < DAY);
  }

  public Hold decided(Stage outcome, String who, long now) {
    return new Hold(id, name, run, summary, stopsTasks, since, outcome, who, now, until);
  }

  public String incident() {
    return "hold-" + id;
  }

  public Conditions.Hold condition() {
    return new Conditions.Hold(
        id, name, run, since, stage == Stage.OPEN, stage == Stage.REJECTED ? by : "", stopsTasks);
  }
}
