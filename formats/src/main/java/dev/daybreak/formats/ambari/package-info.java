/** Samples as the sinks of Ambari Metrics post them. */
@NullMarked
package dev.daybreak.formats.ambari;

import org.jspecify.annotations.NullMarked;
