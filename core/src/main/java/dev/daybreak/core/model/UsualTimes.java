package dev.daybreak.core.model;

/**
 * A task's usual times: the means of its recent scheduled successes, without outliers.
 *
 * @param start seconds after the run's origin, the clock time that sets its chain going
 */
public record UsualTimes(long start, long end, long duration, int runs) {}
