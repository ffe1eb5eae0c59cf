package dev.daybreak.watch.check;

import dev.daybreak.messages.Text;
import java.util.List;

/**
 * One kind of gap in what Daybreak can see.
 *
 * @param advice what follows from it, and what to do
 */
public record BlindSpot(Text title, Text advice, List<Text> cases) {}
