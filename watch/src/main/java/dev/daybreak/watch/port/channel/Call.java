package dev.daybreak.watch.port.channel;

import dev.daybreak.core.paging.Event;

/**
 * One page, and the progress of its escalation.
 *
 * @param number which of its incident's pages it is, from 1
 * @param route which of its incident's routes it is for
 * @param trouble equal in the calls that are about the same cause; 0 if no other call shares its
 *     cause
 * @param page the event's id
 * @param by who acknowledged or snoozed it; several have commas between them
 */
public record Call(
    String incident,
    int number,
    int route,
    long trouble,
    String page,
    long at,
    CallState stage,
    Turn turn,
    String by) {
  /** The id prefix of test incidents, which only check that people can be reached. */
  public static final String TEST = "test-";

  /** Only a ringing or snoozed one calls again. */
  public enum CallState {
    RINGING,
    SNOOZED,
    ACKNOWLEDGED,
    UNANSWERED,
    /** It was made in shadow mode, or with no channel, and is sent when it can be. */
    UNSENT,
    OVER
  }

  /**
   * Whose turn it is.
   *
   * @param step how many turns have been taken or passed over since it began, or since a snooze
   * @param round how many have been taken in all
   * @param next when the next one is, or when the call was acknowledged
   * @param rung false if another call about the same cause was already ringing the person
   */
  public record Turn(int step, int round, long next, String person, boolean rung) {}

  public static Call of(StoredEvent page) {
    Event event = page.event();
    return new Call(
        event.incident(),
        page.calls(),
        event.callScope().route(),
        event.callScope().trouble(),
        page.id(),
        event.at(),
        CallState.RINGING,
        new Turn(0, 0, event.at(), "", false),
        "");
  }

  /** How a button names it, so that it cannot answer any other. */
  public String name() {
    return incident + "/" + number;
  }

  public boolean test() {
    return incident.startsWith(TEST);
  }

  public boolean open() {
    return stage != CallState.OVER;
  }

  /** Whether a person has acknowledged it, also if it has ended since. */
  public boolean acknowledgedBy(String person) {
    return (stage == CallState.ACKNOWLEDGED || stage == CallState.OVER)
        && (", " + by + ", ").contains(", " + person + ", ");
  }

  public Call at(CallState newStage, String newBy) {
    return new Call(incident, number, route, trouble, page, at, newStage, turn, newBy);
  }

  public Call acknowledged(String person, long now) {
    return ringing(new Turn(turn.step(), turn.round(), now, turn.person(), turn.rung()))
        .at(CallState.ACKNOWLEDGED, person);
  }

  public Call over() {
    return at(CallState.OVER, stage == CallState.ACKNOWLEDGED ? by : "");
  }

  public Call ringing(Turn newTurn) {
    return new Call(incident, number, route, trouble, page, at, CallState.RINGING, newTurn, "");
  }

  public Call snoozed(String person, long until) {
    return ringing(new Turn(0, turn.round(), until, "", false)).at(CallState.SNOOZED, person);
  }
}
