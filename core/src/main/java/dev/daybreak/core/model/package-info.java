/**
 * What is learned from past runs: usual durations and starts, overruns, repairs and shared load.
 */
@NullMarked
package dev.daybreak.core.model;

import org.jspecify.annotations.NullMarked;
