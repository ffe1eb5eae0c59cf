/** Reads what dbt leaves in its target folder, and turns it into tasks and attempts. */
@NullMarked
package dev.daybreak.formats.dbt;

import org.jspecify.annotations.NullMarked;
