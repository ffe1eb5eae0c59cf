/** The parts that commands, reports and pages all need. */
@NullMarked
package dev.daybreak.watch.context;

import org.jspecify.annotations.NullMarked;
