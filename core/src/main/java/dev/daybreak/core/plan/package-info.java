/** The runs that the open occurrences depend on, and how far each has come. */
@NullMarked
package dev.daybreak.core.plan;

import org.jspecify.annotations.NullMarked;
