/** Scores calls and forecasts against what happened. */
@NullMarked
package dev.daybreak.watch.scorecard;

import org.jspecify.annotations.NullMarked;
