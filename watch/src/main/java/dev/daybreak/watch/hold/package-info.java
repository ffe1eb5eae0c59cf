/** Opens and closes holds, which make a run wait for an approval. */
@NullMarked
package dev.daybreak.watch.hold;

import org.jspecify.annotations.NullMarked;
