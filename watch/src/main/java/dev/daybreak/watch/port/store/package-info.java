/** One interface for each kind of stored record. */
@NullMarked
package dev.daybreak.watch.port.store;

import org.jspecify.annotations.NullMarked;
