package dev.daybreak.messages;

/** A failure that can tell a user what went wrong, in any language. */
public interface Explained {
  Text text();
}
