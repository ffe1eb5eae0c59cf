package dev.daybreak.web.page;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import gg.jte.ContentType;
import gg.jte.TemplateEngine;
import gg.jte.output.StringOutput;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Map;

/**
 * Renders the templates in src/main/jte, which the build has compiled. They escape every value for
 * its place in the HTML.
 */
public final class Templates {
  private static final TemplateEngine ENGINE =
      TemplateEngine.createPrecompiled(
          null, ContentType.Html, Templates.class.getClassLoader(), "dev.daybreak.web.template");

  private Templates() {}

  public static String render(String template, Map<String, Object> parameters) {
    StringOutput html = new StringOutput();
    ENGINE.render(template + ".jte", parameters, html);
    return html.toString();
  }

  /** The style sheet, the script or the icon. */
  public static String asset(String name) {
    try (InputStream in = requireNonNull(Templates.class.getResourceAsStream(name))) {
      return new String(in.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
