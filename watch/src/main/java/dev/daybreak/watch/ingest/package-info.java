/** Takes in tasks, edges and attempts from sources and from the API. */
@NullMarked
package dev.daybreak.watch.ingest;

import org.jspecify.annotations.NullMarked;
