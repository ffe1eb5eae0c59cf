/** Turns OpenLineage events into tasks, edges and attempts. */
@NullMarked
package dev.daybreak.formats.openlineage;

import org.jspecify.annotations.NullMarked;
