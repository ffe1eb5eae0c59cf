/**
 * Everything that the server does around a decision. {@link dev.daybreak.watch.Watch} puts the
 * parts together.
 */
@NullMarked
package dev.daybreak.watch;

import org.jspecify.annotations.NullMarked;
