package dev.daybreak.metrics;

/** One sample of a series. The value is NaN if it was not kept. */
public record RawSample(long at, double value) {}
