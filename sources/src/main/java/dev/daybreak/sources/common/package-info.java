/** What the sources share: their configuration entry, REST calls and the building of updates. */
@NullMarked
package dev.daybreak.sources.common;

import org.jspecify.annotations.NullMarked;
