/** The configuration as the running server holds it. */
@NullMarked
package dev.daybreak.watch.config;

import org.jspecify.annotations.NullMarked;
