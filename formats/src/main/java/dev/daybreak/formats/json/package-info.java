/** The public JSON, as records, and the reading of JSON within limits. */
@NullMarked
package dev.daybreak.formats.json;

import org.jspecify.annotations.NullMarked;
