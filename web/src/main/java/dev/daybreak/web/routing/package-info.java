/** Registers routes with their rights and error replies. */
@NullMarked
package dev.daybreak.web.routing;

import org.jspecify.annotations.NullMarked;
