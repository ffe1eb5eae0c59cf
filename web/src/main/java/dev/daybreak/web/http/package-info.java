/** Reads request bodies within limits, and refuses requests. */
@NullMarked
package dev.daybreak.web.http;

import org.jspecify.annotations.NullMarked;
