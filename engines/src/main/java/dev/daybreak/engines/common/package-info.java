/** What the engines share: their configuration entry. */
@NullMarked
package dev.daybreak.engines.common;

import org.jspecify.annotations.NullMarked;
