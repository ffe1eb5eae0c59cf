package dev.daybreak.channels.common;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.daybreak.watch.port.channel.Button;
import dev.daybreak.watch.port.channel.MessageText;
import java.util.List;
import java.util.PrimitiveIterator;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Shortens text to a service's size limit, and stops it from being read as markup. */
public final class MessageFitting {
  private static final String CUT = "…";

  private MessageFitting() {}

  /**
   * Replaces angle brackets and at signs with full-width ones. Some services read them as mentions
   * or links even in plain text, and cannot escape them.
   */
  public static String neutralizeMarkup(String text) {
    return text.replace('<', '＜').replace('>', '＞').replace("@", "＠");
  }

  public static String xml(String text) {
    return text.replaceAll("[\\p{Cc}&&[^\\n]]", " ")
        .replace("&", "&amp;")
        .replace("<", "&lt;")
        .replace(">", "&gt;");
  }

  /** The escaped text, cut at a whole character so that it has at most so many bytes of UTF-8. */
  public static String cut(String text, int bytes, UnaryOperator<String> escape) {
    String whole = escape.apply(text);
    if (size(whole) <= bytes) {
      return whole;
    }
    StringBuilder kept = new StringBuilder();
    int room = bytes - size(CUT);
    for (PrimitiveIterator.OfInt points = text.codePoints().iterator(); points.hasNext(); ) {
      String next = escape.apply(Character.toString(points.nextInt()));
      room -= size(next);
      if (room < 0) {
        break;
      }
      kept.append(next);
    }
    return kept + CUT;
  }

  /**
   * Joins title, body and footer, a line each, within the size limit. Only the body is cut, unless
   * the others are themselves too long.
   */
  public static String of(MessageText text, int bytes, UnaryOperator<String> escape) {
    String title = cut(text.title(), bytes / 8, escape);
    String footer = cut(text.footer(), bytes / 3, escape);
    return (title
            + "\n"
            + cut(text.body(), bytes - size(title) - size(footer) - 2, escape)
            + "\n"
            + footer)
        .strip();
  }

  /** Adds the buttons' links to the footer, for a channel that cannot show buttons. */
  public static MessageText withLinks(MessageText text, List<Button> buttons) {
    Stream<String> links =
        buttons.stream()
            .filter(button -> !button.link().isEmpty())
            .map(button -> button.label().in(text.language()) + ": " + button.link());
    return new MessageText(
        text.title(),
        text.body(),
        Stream.concat(links, Stream.of(text.footer())).collect(Collectors.joining("\n")),
        text.language());
  }

  private static int size(String text) {
    return text.getBytes(UTF_8).length;
  }
}
