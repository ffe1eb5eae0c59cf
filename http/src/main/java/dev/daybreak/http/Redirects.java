package dev.daybreak.http;

import java.net.URI;
import java.net.URISyntaxException;
import java.net.http.HttpRequest;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Decides whether a redirect is followed, and what may go with it. */
final class Redirects {
  private Redirects() {}

  /** The request to make next, or null if the reply is final. */
  static @Nullable HttpRequest next(HttpRequest request, HttpTransport.Response reply) {
    boolean reads = request.method().equals("GET");
    // After a 301, 302 or 303 a client would send a GET, and a message would seem to have been
    // delivered.
    if (!(reads ? Set.of(301, 302, 303, 307, 308) : Set.of(307, 308)).contains(reply.status())) {
      return null;
    }
    URI from = request.uri();
    URI to =
        reply
            .headers()
            .firstValue("Location")
            .map(location -> resolve(from, location))
            .orElse(null);
    if (to == null
        || to.getHost() == null
        || !(isSecure(to) || ("http".equalsIgnoreCase(to.getScheme()) && !isSecure(from)))) {
      return null;
    }
    boolean sameServer =
        to.getHost().equalsIgnoreCase(from.getHost())
            && (port(to) == port(from) || (port(from) == 80 && port(to) == 443 && isSecure(to)));
    // Any header, and any body, may hold a secret.
    return sameServer || reads
        ? HttpRequest.newBuilder(
                request, (name, value) -> sameServer || name.equalsIgnoreCase("Accept"))
            .uri(to)
            .build()
        : null;
  }

  private static @Nullable URI resolve(URI from, String location) {
    try {
      return from.resolve(new URI(location));
    } catch (URISyntaxException e) {
      return null;
    }
  }

  private static boolean isSecure(URI url) {
    return "https".equalsIgnoreCase(url.getScheme());
  }

  private static int port(URI url) {
    return url.getPort() >= 0 ? url.getPort() : isSecure(url) ? 443 : 80;
  }
}
