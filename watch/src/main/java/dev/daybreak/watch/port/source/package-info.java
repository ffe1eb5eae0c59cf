/** What a source must do, and the updates that it gives. */
@NullMarked
package dev.daybreak.watch.port.source;

import org.jspecify.annotations.NullMarked;
