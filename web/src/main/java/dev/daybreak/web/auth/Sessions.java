package dev.daybreak.web.auth;

import static dev.daybreak.core.time.Times.DAY;
import static dev.daybreak.core.time.Times.HOUR;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.daybreak.formats.json.Json;
import dev.daybreak.watch.port.store.SessionStore;
import dev.daybreak.watch.port.store.Stores;
import io.javalin.http.Context;
import java.io.UncheckedIOException;
import java.security.SecureRandom;
import java.time.InstantSource;
import java.util.HexFormat;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/**
 * Who is signed in. A session's secret is stored only as a digest. It ends when its token or its
 * groups are removed from the configuration, and is valid on every server that shares the store.
 */
public final class Sessions {
  private static final long TOKEN_LASTS = 7 * DAY;

  /**
   * The provider is asked again after this long, so that someone who has left the company loses
   * access.
   */
  private static final long SSO_LASTS = 12 * HOUR;

  private static final String SSO = "sso ";
  private static final SecureRandom RANDOM = new SecureRandom();

  private final SessionStore store;
  private final Supplier<Tokens> tokens;
  private final InstantSource clock;
  private final String cookie;

  /**
   * Cookies ignore ports, so each installation has a cookie name of its own, made from a key that
   * its servers share.
   */
  public Sessions(Stores stores, Supplier<Tokens> tokens, InstantSource clock) {
    store = stores.sessions();
    this.tokens = tokens;
    this.clock = clock;
    cookie =
        "daybreak-"
            + Tokens.digest("cookie " + stores.links().keyOrElse(newSecret())).substring(0, 8);
  }

  public static String newSecret() {
    byte[] random = new byte[24];
    RANDOM.nextBytes(random);
    return HexFormat.of().formatHex(random);
  }

  /** Returns false unless the token can read. */
  public boolean open(Context request, String token) {
    Tokens.TokenHolder holder = tokens.get().holder(token);
    if (holder == null || !holder.may(Tokens.Right.READ)) {
      return false;
    }
    open(request, secret -> Tokens.seal(secret, Tokens.digest(token)), TOKEN_LASTS);
    return true;
  }

  public void open(Context request, SsoUser user) {
    open(request, secret -> SSO + Json.text(user), SSO_LASTS);
  }

  /**
   * Signing in again as the same person keeps the secret, so that the forms in their other tabs
   * still work.
   */
  private void open(Context request, UnaryOperator<String> seal, long lasts) {
    String old = secret(request);
    String secret =
        session(request).filter(session -> session.seal().equals(seal.apply(old))).isPresent()
            ? old
            : newSecret();
    store.remove(Tokens.digest(old));
    store.add(
        new SessionStore.Session(
            Tokens.digest(secret), seal.apply(secret), clock.instant().getEpochSecond()));
    setCookie(request, cookie, secret, lasts);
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

  /** The name of the cookie that ties a sign-in at the provider to the browser that began it. */
  public String signInCookie() {
    return cookie + "-sso";
  }

  /** Sessions stored in format 4 or earlier were given out under the plain name. */
  private String secret(Context request) {
    return requireNonNullElse(
        request.cookie(cookie), requireNonNullElse(request.cookie("daybreak"), ""));
  }

  private Optional<SessionStore.Session> session(Context request) {
    return secret(request).isEmpty()
        ? Optional.empty()
        : store
            .find(Tokens.digest(secret(request)))
            .filter(
                session ->
                    clock.instant().getEpochSecond() - session.openedAt()
                        <= (session.seal().startsWith(SSO) ? SSO_LASTS : TOKEN_LASTS));
  }

  /** The caller, if they signed in through the provider. */
  public Optional<SsoUser> user(Context request) {
    return session(request)
        .map(SessionStore.Session::seal)
        .filter(seal -> seal.startsWith(SSO))
        .map(
            seal -> {
              try {
                return Json.MAPPER.readValue(seal.substring(SSO.length()), SsoUser.class);
              } catch (JsonProcessingException e) {
                throw new UncheckedIOException(e);
              }
            });
  }

  /** The caller, by the token of their session or, without one, by a bearer token. */
  public Optional<Tokens.TokenHolder> holder(Context request) {
    Optional<SessionStore.Session> session = session(request);
    return Optional.ofNullable(
            session.isEmpty()
                ? tokens.get().bearer(request)
                : tokens.get().sealed(secret(request), session.get().seal()))
        .filter(holder -> holder.may(Tokens.Right.READ));
  }

  /**
   * The CSRF token that a form must send back. Another site can neither read it nor work it out.
   */
  public String proof(Context request) {
    return Tokens.digest("proof " + secret(request) + request.header("Authorization"));
  }

  public void close(Context request) {
    store.remove(Tokens.digest(secret(request)));
    setCookie(request, cookie, "", 0);
  }
}
