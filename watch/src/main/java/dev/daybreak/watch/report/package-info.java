/**
 * Reports that are sent by the clock or on request: the evening check, the roll-call and
 * attribution.
 */
@NullMarked
package dev.daybreak.watch.report;

import org.jspecify.annotations.NullMarked;
