package dev.daybreak.simulation;

import java.time.LocalTime;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A simulated task.
 *
 * @param scheduled null if only its upstream tasks hold it back
 * @param minutes its median duration
 * @param noise the standard deviation of its log duration
 */
record SimulatedJob(
    String name,
    String owner,
    @Nullable LocalTime scheduled,
    double minutes,
    double noise,
    List<String> upstream) {}
