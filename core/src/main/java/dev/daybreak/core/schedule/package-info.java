/** Which cycles of a task are expected, and which upstream runs a run waits for. */
@NullMarked
package dev.daybreak.core.schedule;

import org.jspecify.annotations.NullMarked;
