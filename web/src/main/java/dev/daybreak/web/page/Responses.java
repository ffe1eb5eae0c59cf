package dev.daybreak.web.page;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.daybreak.messages.Language;
import dev.daybreak.messages.PagePhrase;
import dev.daybreak.web.http.RefusedRequest;
import io.javalin.http.Context;
import java.util.Map;

/** How pages read their requests and send their replies. */
final class Responses {
  static final String LANGUAGE_COOKIE = "daybreak-language";

  private static final String POLICY =
      "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'";

  private Responses() {}

  static String field(Context request, String name) {
    return requireNonNullElse(request.formParam(name), "");
  }

  static void redirect(Context request, String path) {
    request.status(303).header("Location", path);
  }

  static Language language(Context request) {
    return Language.find(
            requireNonNullElse(
                request.cookie(LANGUAGE_COOKIE),
                requireNonNullElse(request.header("Accept-Language"), "")))
        .orElse(Language.ENGLISH);
  }

  /** Refuses a form that was sent from another site. */
  static Context ownForm(Context request) {
    if (!requireNonNullElse(request.header("Sec-Fetch-Site"), "none").matches("same-origin|none")) {
      throw new RefusedRequest(403, PagePhrase.FOREIGN_FORM.text());
    }
    return request;
  }

  static void send(Context request, String template, Map<String, Object> parameters) {
    request
        .header("Content-Security-Policy", POLICY)
        .header("Referrer-Policy", "same-origin")
        .contentType("text/html; charset=utf-8")
        .result(Templates.render(template, parameters).getBytes(UTF_8));
  }
}
