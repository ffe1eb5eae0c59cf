package dev.daybreak.watch.people;

import dev.daybreak.messages.Text;
import java.util.List;

/** The shifts that a calendar feed last gave. They stay as they are while it cannot be read. */
public final class RotaFeed {
  private volatile List<Rota.Shift> shifts = List.of();
  private volatile Text problem = Text.EMPTY;

  public List<Rota.Shift> shifts() {
    return shifts;
  }

  public void setShifts(List<Rota.Shift> newShifts) {
    shifts = List.copyOf(newShifts);
  }

  /** What is wrong with the feed, as a sentence; empty if nothing is. */
  public Text problem() {
    return problem;
  }

  public void setProblem(Text newProblem) {
    problem = newProblem;
  }
}
