package dev.daybreak.watch.port.source;

import dev.daybreak.core.run.RunKey;

/**
 * What a failed attempt said.
 *
 * @param ended when that attempt ended, which tells it from the run's other attempts
 * @param excerpt a few lines, with secrets masked
 */
public record RunError(RunKey run, long ended, String excerpt) {}
