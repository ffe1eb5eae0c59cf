/** Dates, times, schedules and words, as people type them. */
@NullMarked
package dev.daybreak.formats.text;

import org.jspecify.annotations.NullMarked;
