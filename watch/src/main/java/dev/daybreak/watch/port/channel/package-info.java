/** What a channel must do, and the messages and commands that pass through one. */
@NullMarked
package dev.daybreak.watch.port.channel;

import org.jspecify.annotations.NullMarked;
