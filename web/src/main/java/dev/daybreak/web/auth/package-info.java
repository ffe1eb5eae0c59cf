/** Tokens, and the sessions of signed-in browsers. */
@NullMarked
package dev.daybreak.web.auth;

import org.jspecify.annotations.NullMarked;
