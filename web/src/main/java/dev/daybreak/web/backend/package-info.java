/** What the routes and pages can ask of the server. */
@NullMarked
package dev.daybreak.web.backend;

import org.jspecify.annotations.NullMarked;
