/** Turns events into messages and calls: routing, escalation, sending and retries. */
@NullMarked
package dev.daybreak.watch.notify;

import org.jspecify.annotations.NullMarked;
