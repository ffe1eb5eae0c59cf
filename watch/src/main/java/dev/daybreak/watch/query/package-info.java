/** The read-only view that pages, chat answers and reports use. */
@NullMarked
package dev.daybreak.watch.query;

import org.jspecify.annotations.NullMarked;
