package dev.daybreak.core.model;

import dev.daybreak.core.run.Cycle;

/** A task's duration has changed for good, as its last two runs show. Durations are seconds. */
public record LastingChange(String task, Cycle cycle, long from, long to) {}
