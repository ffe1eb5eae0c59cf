/** Results as text for a terminal. */
@NullMarked
package dev.daybreak.app.print;

import org.jspecify.annotations.NullMarked;
