package dev.daybreak.metrics;

import dev.daybreak.core.metric.SeriesKey;

/**
 * A series that has had samples.
 *
 * @param began its first sample's time
 * @param seen the time of a sample within an hour of its newest
 */
public record KnownSeries(
    int id, int cluster, SeriesKey key, String type, String units, long began, long seen) {}
