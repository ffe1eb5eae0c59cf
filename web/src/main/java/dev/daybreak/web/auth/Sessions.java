package dev.daybreak.web.auth;

import static dev.daybreak.core.time.Times.DAY;
import static java.util.Objects.requireNonNullElse;

import dev.daybreak.watch.port.store.SessionStore;
import io.javalin.http.Context;
import java.security.SecureRandom;
import java.time.InstantSource;
import java.util.HexFormat;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Who is signed in. A session is stored only as digests, ends when its token is removed, and is
 * valid on every server that shares the store.
 */
public record Sessions(SessionStore store, Supplier<Tokens> tokens, InstantSource clock) {
  private static final String COOKIE = "daybreak";

  private static final long LASTS = 7 * DAY;
  private static final SecureRandom RANDOM = new SecureRandom();

  /** Returns false unless the token can read. */
  public boolean open(Context request, String token) {
    Tokens.TokenHolder holder = tokens.get().holder(token);
    if (holder == null || !holder.may(Tokens.Right.READ)) {
      return false;
    }
    byte[] random = new byte[24];
    RANDOM.nextBytes(random);
    String secret = HexFormat.of().formatHex(random);
    store.add(
        new SessionStore.Session(
            Tokens.digest(secret),
            Tokens.seal(secret, Tokens.digest(token)),
            clock.instant().getEpochSecond()));
    setCookie(request, COOKIE, secret, LASTS);
    return true;
  }

  public static void setCookie(Context request, String name, String value, long seconds) {
    request
        .res()
        .addHeader(
            "Set-Cookie",
            name
                + "="
                + value
                + "; Path=/; HttpOnly; SameSite=Lax; Max-Age="
                + seconds
                + ("https".equals(request.header("X-Forwarded-Proto")) ? "; Secure" : ""));
  }

  private static String secret(Context request) {
    return requireNonNullElse(request.cookie(COOKIE), "");
  }

  /** Identifies the caller by their session or, without one, by a bearer token. */
  public Tokens.@Nullable TokenHolder holder(Context request) {
    SessionStore.Session session =
        secret(request).isEmpty() ? null : store.find(Tokens.digest(secret(request))).orElse(null);
    Tokens.TokenHolder holder =
        session == null || clock.instant().getEpochSecond() - session.openedAt() > LASTS
            ? tokens.get().bearer(request)
            : tokens.get().sealed(secret(request), session.seal());
    return holder != null && holder.may(Tokens.Right.READ) ? holder : null;
  }

  /**
   * The CSRF token that a form must send back. Another site can neither read it nor work it out.
   */
  public static String proof(Context request) {
    return Tokens.digest("proof " + secret(request) + request.header("Authorization"));
  }

  public void close(Context request) {
    store.remove(Tokens.digest(secret(request)));
    setCookie(request, COOKIE, "", 0);
  }
}
