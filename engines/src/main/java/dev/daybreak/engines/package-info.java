/** The systems that tasks run in, which Daybreak can look inside. There is one package for each. */
@NullMarked
package dev.daybreak.engines;

import org.jspecify.annotations.NullMarked;
