/** Microsoft Teams, through Workflows webhooks. */
@NullMarked
package dev.daybreak.channels.msteams;

import org.jspecify.annotations.NullMarked;
