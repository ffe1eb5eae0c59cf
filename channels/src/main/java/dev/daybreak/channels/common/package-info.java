/** What the channels share: their configuration entry, HTTP calls, signatures and size limits. */
@NullMarked
package dev.daybreak.channels.common;

import org.jspecify.annotations.NullMarked;
