package dev.daybreak.core.paging;

import dev.daybreak.core.deadline.Occurrence;
import dev.daybreak.core.plan.RunKey;
import dev.daybreak.core.text.Text;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Something to tell people.
 *
 * @param culprit null when no task is to blame
 * @param owner the culprit's owner, or empty
 * @param url the link to the culprit's log, or empty
 * @param hold the id of the hold that it asks a decision on, or empty
 */
public record Event(
    Type type,
    long at,
    String incident,
    @Nullable RunKey culprit,
    String owner,
    String url,
    List<Occurrence.Key> nights,
    Text words,
    String hold,
    Calling calling) {

  /**
   * How an event bears on its incident's calls.
   *
   * @param route which of the incident's routes it is for, from 0; -1 if it is for none
   * @param trouble equal in two pages if they are about the same trouble; 0 if no other page is
   * @param ends whether nothing is left that the route's call was made for
   */
  public record Calling(int route, long trouble, boolean ends) {
    public static final Calling NONE = new Calling(-1, 0, false);
  }

  /** A page that is made so is for its incident's only route. */
  public Event(
      Type type,
      long at,
      String incident,
      @Nullable RunKey culprit,
      String owner,
      String url,
      List<Occurrence.Key> nights,
      Text words,
      String hold) {
    this(
        type,
        at,
        incident,
        culprit,
        owner,
        url,
        nights,
        words,
        hold,
        type == Type.PAGE ? new Calling(0, 0, false) : Calling.NONE);
  }

  /** Only a page wakes anyone. */
  public enum Type {
    PAGE,
    /** More nights joined an incident that has already paged. */
    JOINED,
    NOTICE,
    /** A hold asks its approvers. */
    APPROVAL,
    ACKNOWLEDGED,
    RESOLVED;

    public Text words() {
      return switch (this) {
        case PAGE -> Text.of("PAGE", "紧急");
        case JOINED -> Text.of("Also affected", "影响扩大");
        case NOTICE -> Text.of("Notice", "通知");
        case APPROVAL -> Text.of("Approval needed", "待审批");
        case ACKNOWLEDGED -> Text.of("Acknowledged", "已确认");
        case RESOLVED -> Text.of("Resolved", "已解决");
      };
    }
  }

  /** One that is about no run and no night. */
  public static Event plain(Type type, long at, String incident, Text words) {
    return new Event(type, at, incident, null, "", "", List.of(), words, "");
  }

  /** A later word on the same matter, which goes the same way. */
  public Event followedBy(Type newType, long newAt, Text newWords) {
    return new Event(newType, newAt, incident, culprit, owner, "", nights, newWords, "", calling);
  }

  public Event with(Calling newCalling) {
    return new Event(type, at, incident, culprit, owner, url, nights, words, hold, newCalling);
  }

  public Event with(List<Occurrence.Key> newNights, Text newWords) {
    return new Event(type, at, incident, culprit, owner, url, newNights, newWords, hold, calling);
  }

  public List<String> deadlines() {
    return nights.stream().map(Occurrence.Key::deadline).distinct().toList();
  }

  /** In English. */
  public String text() {
    return words.en();
  }
}
