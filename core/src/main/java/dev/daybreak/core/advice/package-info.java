/** Replays past runs with one thing changed, to find what would have saved late reports. */
@NullMarked
package dev.daybreak.core.advice;

import org.jspecify.annotations.NullMarked;
