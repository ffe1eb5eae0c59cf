/** The commands that people give from chat, a link or the command line. */
@NullMarked
package dev.daybreak.watch.command;

import org.jspecify.annotations.NullMarked;
