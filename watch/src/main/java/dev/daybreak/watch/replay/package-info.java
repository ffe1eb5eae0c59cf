/** Plays a history forward in time, so that a decision sees only what was known then. */
@NullMarked
package dev.daybreak.watch.replay;

import org.jspecify.annotations.NullMarked;
