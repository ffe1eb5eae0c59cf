/** The decision loop, and the history that it keeps in memory. */
@NullMarked
package dev.daybreak.watch.scan;

import org.jspecify.annotations.NullMarked;
