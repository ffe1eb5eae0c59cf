package dev.daybreak.core.model;

/**
 * A task's usual times: the means of its recent scheduled successes, without outliers.
 *
 * @param start seconds after the run's origin, the clock time at which its chain of tasks can begin
 */
public record UsualTimes(long start, long end, long duration, int runs) {}
