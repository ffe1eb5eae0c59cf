package dev.daybreak.watch.port.channel;

import dev.daybreak.messages.Language;

/**
 * A message's text, before a service's escaping and size limit. If it is too long, the body is
 * shortened first.
 */
public record MessageText(String title, String body, String footer, Language language) {}
