/** The one HTTP client, which sources, engines and channels share. */
@NullMarked
package dev.daybreak.http;

import org.jspecify.annotations.NullMarked;
