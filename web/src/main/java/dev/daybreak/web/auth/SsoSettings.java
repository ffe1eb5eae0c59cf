package dev.daybreak.web.auth;

import dev.daybreak.http.HttpTransport;
import dev.daybreak.watch.people.Access;
import java.net.URI;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/**
 * Single sign-on by OpenID Connect.
 *
 * @param url the address at which people's browsers reach Daybreak
 * @param groups what the members of each of the provider's groups may do
 */
public record SsoSettings(
    URI issuer,
    String clientId,
    String clientSecret,
    String url,
    List<String> scopes,
    String groupsClaim,
    Map<String, Access> groups,
    HttpTransport transport) {
  /** Whether nobody on the network can read or change what is sent to an address. */
  public static boolean isPrivate(URI address) {
    return "https".equalsIgnoreCase(address.getScheme())
        || Set.of("127.0.0.1", "localhost", "[::1]").contains(String.valueOf(address.getHost()));
  }

  /** What someone in these groups may do; empty if none of them is configured. */
  public Optional<Access> access(Collection<String> memberships) {
    return memberships.stream().map(groups::get).filter(Objects::nonNull).reduce(Access::and);
  }

  /** Hides the secret. */
  @Override
  public String toString() {
    return "single sign-on at " + issuer;
  }
}
