package dev.daybreak.watch.scan;

import dev.daybreak.core.forecast.FittedModel;
import java.util.function.Supplier;

/**
 * The runs and the model as they were after one pass of the decision loop. It never changes.
 *
 * @param models gives each reader a model of its own over the same runs
 * @param heldSince the earliest cycle from which it has every run
 * @param rowsVersion the version of the ingest up to which it has every row
 * @param modelVersion the version up to which its graph and its model are also up to date
 */
public record HistorySnapshot(
    Supplier<FittedModel> models, long heldSince, long rowsVersion, long modelVersion) {}
