package dev.daybreak.web.auth;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.daybreak.messages.ApiPhrase;
import dev.daybreak.messages.Names;
import dev.daybreak.web.http.RefusedRequest;
import io.javalin.http.Context;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Who may do what. Only digests are kept and compared, so the timing of a comparison reveals
 * nothing about a token.
 */
public final class Tokens {
  /** What a token allows. {@code OPERATE} includes the other rights. */
  public enum Right {
    WRITE,
    READ,
    OPERATE
  }

  /**
   * Commands given with the token count as given by {@code person}, which is empty if it is bound
   * to nobody. If their roles are {@code limited} to some teams, operating does not include
   * writing, since a posted run could land any report.
   */
  public record TokenHolder(String name, Set<Right> rights, String person, boolean limited) {
    public boolean may(Right right) {
      return rights.contains(right)
          || (rights.contains(Right.OPERATE) && !(limited && right == Right.WRITE));
    }
  }

  private final Map<String, TokenHolder> byDigest = new HashMap<>();

  public Tokens(Map<String, TokenHolder> holders) {
    holders.forEach((token, holder) -> byDigest.put(digest(token), holder));
  }

  static String digest(String token) {
    try {
      return HexFormat.of()
          .formatHex(MessageDigest.getInstance("SHA-256").digest(token.getBytes(UTF_8)));
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
  }

  /** Refuses a request unless its token is known and, if one is asked for, has the right. */
  public TokenHolder require(Context request, @Nullable Right right) {
    TokenHolder holder = bearer(request);
    if (holder == null) {
      request.header("WWW-Authenticate", "Bearer");
      throw new RefusedRequest(401, ApiPhrase.TOKEN_NEEDED.text());
    }
    // Commands check each team's roles. Anything else that changes something would reach every
    // team.
    if (right == Right.OPERATE && holder.limited()) {
      throw new RefusedRequest(403, ApiPhrase.TOKEN_IS_LIMITED.text());
    }
    if (right != null && !holder.may(right)) {
      throw new RefusedRequest(403, ApiPhrase.TOKEN_LACKS_RIGHT.text(Names.lower(right)));
    }
    return holder;
  }

  @Nullable TokenHolder holder(String token) {
    return byDigest.get(digest(token));
  }

  @Nullable TokenHolder bearer(Context request) {
    String[] header =
        requireNonNullElse(request.header("Authorization"), "").strip().split(" +", 2);
    return header.length < 2
        ? null
        : header[0].equalsIgnoreCase("Bearer")
            ? holder(header[1])
            : header[0].equalsIgnoreCase("Basic") ? basic(header[1]) : null;
  }

  /** The token is the password, under any user name. */
  private @Nullable TokenHolder basic(String credentials) {
    try {
      String pair = new String(Base64.getDecoder().decode(credentials), UTF_8);
      return holder(pair.substring(pair.indexOf(':') + 1));
    } catch (IllegalArgumentException e) {
      return null;
    }
  }

  /**
   * Binds a session to a token. Without the session's secret, the result reveals nothing about the
   * token.
   */
  static String seal(String secret, String tokenDigest) {
    return digest(secret + tokenDigest);
  }

  @Nullable TokenHolder sealed(String secret, String seal) {
    return byDigest.entrySet().stream()
        .filter(token -> seal(secret, token.getKey()).equals(seal))
        .map(Map.Entry::getValue)
        .findFirst()
        .orElse(null);
  }
}
