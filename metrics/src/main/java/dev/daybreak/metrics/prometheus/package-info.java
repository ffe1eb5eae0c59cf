/** Answering Prometheus from the metric history. */
@NullMarked
package dev.daybreak.metrics.prometheus;

import org.jspecify.annotations.NullMarked;
