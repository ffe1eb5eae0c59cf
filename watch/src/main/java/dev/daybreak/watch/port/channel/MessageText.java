package dev.daybreak.watch.port.channel;

import dev.daybreak.messages.Language;

/**
 * A message's words, before a service's escaping and limits. The body is what gives way if they do
 * not fit.
 */
public record MessageText(String title, String body, String footer, Language language) {}
