/** Checks the rules on metrics, and announces breaches. */
@NullMarked
package dev.daybreak.watch.rule;

import org.jspecify.annotations.NullMarked;
