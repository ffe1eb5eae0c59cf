/** Samples in Prometheus remote write. */
@NullMarked
package dev.daybreak.formats.prometheus;

import org.jspecify.annotations.NullMarked;
