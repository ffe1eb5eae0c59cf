package dev.daybreak.watch.people;

import dev.daybreak.core.input.BadInputException;
import dev.daybreak.core.settings.Deadline;
import dev.daybreak.core.settings.Settings;
import dev.daybreak.messages.CommandPhrase;
import dev.daybreak.messages.Text;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** The teams that a list is narrowed to; none for all deadlines. */
public record TeamFilter(Set<String> teams) implements Predicate<Deadline> {
  public static final TeamFilter ALL = new TeamFilter(Set.of());

  /** What a person types for all teams. No team can have this name. */
  public static final String EVERY_TEAM = "all";

  /** Reads a team's name, or a part of one. Empty text means the person's own teams. */
  public static TeamFilter of(String typed, Person person, Settings settings) {
    if (typed.isEmpty() || typed.equalsIgnoreCase(EVERY_TEAM) || settings.teams().isEmpty()) {
      return typed.isEmpty() ? new TeamFilter(person.access().teams()) : ALL;
    }
    List<String> like =
        settings.teams().stream()
            .filter(
                team ->
                    settings.teams().contains(typed)
                        ? team.equals(typed)
                        : team.toLowerCase(Locale.ROOT).contains(typed.toLowerCase(Locale.ROOT)))
            .toList();
    if (like.size() != 1) {
      throw new BadInputException(
          CommandPhrase.WHICH_TEAM.text(Text.quote(typed), String.join(", ", settings.teams())));
    }
    return new TeamFilter(Set.copyOf(like));
  }

  @Override
  public boolean test(Deadline deadline) {
    return teams.isEmpty() || teams.contains(deadline.team());
  }

  public String names() {
    return teams.stream().sorted().collect(Collectors.joining(", "));
  }

  /** A line that says that a reply leaves other teams out; empty if it does not. */
  public Text note(String verb) {
    return teams.isEmpty() ? Text.EMPTY : CommandPhrase.ONLY_TEAMS.text(names(), verb);
  }
}
