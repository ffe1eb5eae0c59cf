/** The loop that a background thread runs. */
@NullMarked
package dev.daybreak.watch.worker;

import org.jspecify.annotations.NullMarked;
