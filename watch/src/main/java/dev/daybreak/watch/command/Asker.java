package dev.daybreak.watch.command;

import static dev.daybreak.core.time.Times.NONE;

import dev.daybreak.core.people.Person;
import dev.daybreak.core.people.Role;
import dev.daybreak.core.shape.Shapes;
import dev.daybreak.core.store.Paper;
import java.util.Locale;

/**
 * Who gives a command, and by which way.
 *
 * @param givenAt when, if it is being run again after a crash; else {@link Times#NONE}
 */
public record Asker(Person person, String via, long givenAt) {
  public Asker(Person person, String via) {
    this(person, via, NONE);
  }

  String name() {
    return person.name();
  }

  void require(Role role) {
    if (!person.may(role)) {
      throw new Refusal(
          "That needs the role {0}, which {1} lacks.",
          "此操作需要 {0} 角色，{1} 没有该角色。", Shapes.lower(role), name());
    }
  }

  /** A line of the audit trail. */
  Paper did(String what, String outcome, long now) {
    return Paper.of(
        Commands.AUDIT,
        String.format(Locale.ROOT, "%016x-%s", System.nanoTime(), Commands.code()),
        now,
        false,
        "who",
        name(),
        "via",
        via,
        "what",
        what,
        "outcome",
        outcome);
  }
}
