/** The three ports that the server can listen on. */
@NullMarked
package dev.daybreak.web;

import org.jspecify.annotations.NullMarked;
