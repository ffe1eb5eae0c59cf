/** People, their roles, and who is on call. */
@NullMarked
package dev.daybreak.watch.people;

import org.jspecify.annotations.NullMarked;
