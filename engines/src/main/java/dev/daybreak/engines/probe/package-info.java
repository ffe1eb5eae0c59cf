/** Java jobs that push their figures with the probe library. */
@NullMarked
package dev.daybreak.engines.probe;

import org.jspecify.annotations.NullMarked;
