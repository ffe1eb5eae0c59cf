/** When deadlines fall due, which runs each occurrence promises, and whether they have landed. */
@NullMarked
package dev.daybreak.core.deadline;

import org.jspecify.annotations.NullMarked;
