/** The services that Daybreak sends messages through, one package for each. */
@NullMarked
package dev.daybreak.channels;

import org.jspecify.annotations.NullMarked;
