/** Checks a history for gaps in what Daybreak can see, and for how well its deadlines were met. */
@NullMarked
package dev.daybreak.watch.check;

import org.jspecify.annotations.NullMarked;
