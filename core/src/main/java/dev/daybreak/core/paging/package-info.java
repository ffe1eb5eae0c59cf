/** Decides whether to call someone, and groups the calls into incidents. */
@NullMarked
package dev.daybreak.core.paging;

import org.jspecify.annotations.NullMarked;
