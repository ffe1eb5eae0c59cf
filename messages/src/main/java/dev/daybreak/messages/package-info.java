/** Every sentence that Daybreak shows, in one bundle for each language. */
@NullMarked
package dev.daybreak.messages;

import org.jspecify.annotations.NullMarked;
