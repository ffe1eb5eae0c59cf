/** The routes of the HTTP API. */
@NullMarked
package dev.daybreak.web.api;

import org.jspecify.annotations.NullMarked;
