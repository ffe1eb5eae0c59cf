/** The record of how each occurrence went: writing it, and reading it. */
@NullMarked
package dev.daybreak.watch.outcome;

import org.jspecify.annotations.NullMarked;
