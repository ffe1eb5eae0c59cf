/** A graph, its attempts and the settings, as one value. */
@NullMarked
package dev.daybreak.core.history;

import org.jspecify.annotations.NullMarked;
