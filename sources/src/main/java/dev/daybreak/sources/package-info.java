/** The schedulers that Daybreak reads, one package for each. */
@NullMarked
package dev.daybreak.sources;

import org.jspecify.annotations.NullMarked;
