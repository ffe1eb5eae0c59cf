package dev.daybreak.watch.port.source;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A source as the configuration describes it. Nothing is opened until it is polled.
 *
 * @param steering null if Daybreak may not change its runs
 * @param every the seconds between two polls
 * @param staleAfter the seconds without a good poll after which its runs count as unknown
 */
public record ConfiguredSource(
    Supplier<Source> opener, @Nullable Steering steering, long every, long staleAfter) {}
