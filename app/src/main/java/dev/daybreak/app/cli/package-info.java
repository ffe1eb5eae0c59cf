/** The commands of the command line. */
@NullMarked
package dev.daybreak.app.cli;

import org.jspecify.annotations.NullMarked;
