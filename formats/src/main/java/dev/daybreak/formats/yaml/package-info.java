/** Reads YAML, and keeps line numbers for errors. */
@NullMarked
package dev.daybreak.formats.yaml;

import org.jspecify.annotations.NullMarked;
