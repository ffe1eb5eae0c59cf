/** What an engine must do. */
@NullMarked
package dev.daybreak.watch.port.engine;

import org.jspecify.annotations.NullMarked;
