package dev.daybreak.sources.common;

/**
 * An account on a scheduler.
 *
 * @param username empty if the {@code secret} is a token
 * @param cookie the name of the cookie that carries the token; empty to send it in a header
 */
public record Credentials(String username, TokenSupply secret, String cookie) {
  public static Credentials of(String username, String secret) {
    return new Credentials(username, TokenSupply.fixed(secret), "");
  }
}
