package dev.daybreak.core.schedule;

/**
 * One cycle of a pipeline, and when it is meant to begin.
 *
 * @param cycle the name that its runs have or, if none has appeared, will probably have
 * @param scheduled the time in the schedule that it stands for, or its own if it is an extra one
 * @param actual when it was, or will be, really fired
 * @param seen whether a run of it has appeared
 */
public record Firing(long cycle, long scheduled, long actual, boolean seen) {}
