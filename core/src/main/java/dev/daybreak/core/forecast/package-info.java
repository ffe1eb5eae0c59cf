/** When each occurrence will land, which run is to blame, and by when to act. */
@NullMarked
package dev.daybreak.core.forecast;

import org.jspecify.annotations.NullMarked;
