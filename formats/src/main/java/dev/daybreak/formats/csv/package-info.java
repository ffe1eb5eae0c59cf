/** The files of a history folder, and the same rows as JSON. */
@NullMarked
package dev.daybreak.formats.csv;

import org.jspecify.annotations.NullMarked;
