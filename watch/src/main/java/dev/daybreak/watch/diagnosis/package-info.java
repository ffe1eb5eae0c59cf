/** Polls engines, and links their diagnoses and the rules on metrics to tasks. */
@NullMarked
package dev.daybreak.watch.diagnosis;

import org.jspecify.annotations.NullMarked;
