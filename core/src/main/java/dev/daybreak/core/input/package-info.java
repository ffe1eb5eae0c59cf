/** The refusal of bad input. */
@NullMarked
package dev.daybreak.core.input;

import org.jspecify.annotations.NullMarked;
