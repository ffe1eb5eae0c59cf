package dev.daybreak.web.auth;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jose.jwk.source.ImmutableJWKSet;
import com.nimbusds.jose.proc.BadJOSEException;
import com.nimbusds.jose.proc.JWSVerificationKeySelector;
import com.nimbusds.oauth2.sdk.AuthorizationCode;
import com.nimbusds.oauth2.sdk.AuthorizationCodeGrant;
import com.nimbusds.oauth2.sdk.ParseException;
import com.nimbusds.oauth2.sdk.ResponseType;
import com.nimbusds.oauth2.sdk.Scope;
import com.nimbusds.oauth2.sdk.TokenRequest;
import com.nimbusds.oauth2.sdk.auth.ClientAuthenticationMethod;
import com.nimbusds.oauth2.sdk.auth.ClientSecretBasic;
import com.nimbusds.oauth2.sdk.auth.ClientSecretPost;
import com.nimbusds.oauth2.sdk.auth.Secret;
import com.nimbusds.oauth2.sdk.http.HTTPRequest;
import com.nimbusds.oauth2.sdk.id.ClientID;
import com.nimbusds.oauth2.sdk.id.State;
import com.nimbusds.oauth2.sdk.pkce.CodeChallengeMethod;
import com.nimbusds.oauth2.sdk.pkce.CodeVerifier;
import com.nimbusds.oauth2.sdk.util.JSONObjectUtils;
import com.nimbusds.openid.connect.sdk.AuthenticationRequest;
import com.nimbusds.openid.connect.sdk.Nonce;
import com.nimbusds.openid.connect.sdk.OIDCTokenResponse;
import com.nimbusds.openid.connect.sdk.UserInfoRequest;
import com.nimbusds.openid.connect.sdk.op.OIDCProviderMetadata;
import com.nimbusds.openid.connect.sdk.token.OIDCTokens;
import com.nimbusds.openid.connect.sdk.validators.IDTokenValidator;
import dev.daybreak.http.HttpFailure;
import dev.daybreak.http.HttpTransport;
import dev.daybreak.messages.CommonPhrase;
import dev.daybreak.messages.ConfigPhrase;
import dev.daybreak.messages.HttpPhrase;
import dev.daybreak.messages.PagePhrase;
import dev.daybreak.messages.Text;
import dev.daybreak.web.http.RefusedRequest;
import java.net.URI;
import java.net.http.HttpRequest;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The authorization code flow, with PKCE. Each sign-in has a random {@code secret} that only its
 * browser holds, and its state, nonce and verifier are all derived from that.
 */
public record OpenIdClient(SsoSettings settings) {
  public static final String CALLBACK = "/sso/callback";

  private static final Duration PATIENCE = Duration.ofSeconds(10);
  private static final int LONGEST_REPLY = 1 << 20;

  public static String state(String secret) {
    return Tokens.digest("state " + secret);
  }

  private static Nonce nonce(String secret) {
    return new Nonce(Tokens.digest("nonce " + secret));
  }

  private static CodeVerifier verifier(String secret) {
    return new CodeVerifier(Tokens.digest("verifier " + secret));
  }

  private URI callback() {
    return URI.create(settings.url() + CALLBACK);
  }

  /** Where to send the browser. */
  public URI begin(String secret) {
    Scope scope =
        new Scope(
            Stream.concat(Stream.of("openid"), settings.scopes().stream()).toArray(String[]::new));
    return new AuthenticationRequest.Builder(
            ResponseType.CODE, scope, new ClientID(settings.clientId()), callback())
        .endpointURI(provider().getAuthorizationEndpointURI())
        .state(new State(state(secret)))
        .nonce(nonce(secret))
        .codeChallenge(verifier(secret), CodeChallengeMethod.S256)
        .build()
        .toURI();
  }

  /**
   * Exchanges the code that the browser came back with, and checks the ID token's signature,
   * issuer, audience, times and nonce.
   */
  public SsoUser finish(String secret, String code) {
    OIDCProviderMetadata provider = provider();
    try {
      OIDCTokens tokens =
          OIDCTokenResponse.parse(JSONObjectUtils.parse(send(tokenRequest(provider, secret, code))))
              .getOIDCTokens();
      if (tokens.getIDToken() == null) {
        throw new ParseException("no ID token");
      }
      JWKSet keys =
          JWKSet.parse(send(new HTTPRequest(HTTPRequest.Method.GET, provider.getJWKSetURI())));
      Map<String, Object> claims =
          new HashMap<>(
              new IDTokenValidator(
                      provider.getIssuer(),
                      new ClientID(settings.clientId()),
                      new JWSVerificationKeySelector<>(
                          JWSAlgorithm.Family.SIGNATURE, new ImmutableJWKSet<>(keys)),
                      null)
                  .validate(tokens.getIDToken(), nonce(secret))
                  .toJSONObject());
      // Some providers put only the subject in the ID token.
      if (!claims.containsKey(settings.groupsClaim())
          && provider.getUserInfoEndpointURI() != null) {
        Map<String, Object> more =
            JSONObjectUtils.parse(
                send(
                    new UserInfoRequest(provider.getUserInfoEndpointURI(), tokens.getAccessToken())
                        .toHTTPRequest()));
        if (Objects.equals(claims.get("sub"), more.get("sub"))) {
          claims.putAll(more);
        }
      }
      return user(claims);
    } catch (ParseException | java.text.ParseException | BadJOSEException | JOSEException e) {
      throw new RefusedRequest(403, PagePhrase.SSO_REPLY_REFUSED.text(e));
    }
  }

  private HTTPRequest tokenRequest(OIDCProviderMetadata provider, String secret, String code) {
    ClientID client = new ClientID(settings.clientId());
    List<ClientAuthenticationMethod> methods = provider.getTokenEndpointAuthMethods();
    boolean basic =
        methods == null || methods.contains(ClientAuthenticationMethod.CLIENT_SECRET_BASIC);
    return new TokenRequest.Builder(
            provider.getTokenEndpointURI(),
            basic
                ? new ClientSecretBasic(client, new Secret(settings.clientSecret()))
                : new ClientSecretPost(client, new Secret(settings.clientSecret())),
            new AuthorizationCodeGrant(new AuthorizationCode(code), callback(), verifier(secret)))
        .build()
        .toHTTPRequest();
  }

  private SsoUser user(Map<String, Object> claims) {
    Function<String, String> text = name -> claims.get(name) instanceof String value ? value : "";
    Object groups = claims.get(settings.groupsClaim());
    return new SsoUser(
        settings.issuer().toString(),
        text.apply("sub"),
        "true".equals(String.valueOf(claims.get("email_verified"))) ? text.apply("email") : "",
        Stream.of("email", "preferred_username", "sub")
            .map(text)
            .filter(name -> !name.isEmpty())
            .findFirst()
            .orElseThrow(),
        (groups instanceof Collection<?> some ? some.stream() : Stream.ofNullable(groups))
            .map(String::valueOf)
            .toList());
  }

  private OIDCProviderMetadata provider() {
    String issuer = settings.issuer().toString().replaceFirst("/$", "");
    try {
      OIDCProviderMetadata provider =
          OIDCProviderMetadata.parse(
              send(
                  new HTTPRequest(
                      HTTPRequest.Method.GET,
                      URI.create(issuer + "/.well-known/openid-configuration"))));
      if (!provider.getIssuer().getValue().replaceFirst("/$", "").equals(issuer)
          || provider.getTokenEndpointURI() == null
          || provider.getAuthorizationEndpointURI() == null) {
        throw new ParseException("issuer " + provider.getIssuer());
      }
      return provider;
    } catch (ParseException e) {
      throw unusable(e);
    }
  }

  /**
   * The library builds the request, and our own transport sends it, so that the configured proxy
   * and CA apply.
   */
  private String send(HTTPRequest request) {
    if (!SsoSettings.isPrivate(request.getURI())) {
      throw unusable(ConfigPhrase.ISSUER_NEEDS_HTTPS);
    }
    HttpRequest.Builder builder =
        HttpRequest.newBuilder(request.getURI())
            .method(
                request.getMethod().name(),
                request.getBody() == null
                    ? HttpRequest.BodyPublishers.noBody()
                    : HttpRequest.BodyPublishers.ofString(request.getBody()));
    request
        .getHeaderMap()
        .forEach((name, values) -> values.forEach(value -> builder.header(name, value)));
    try {
      HttpTransport.Response reply =
          settings.transport().send(builder.build(), PATIENCE, LONGEST_REPLY);
      if (reply.status() != 200) {
        Matcher error = Pattern.compile("\"error\"\\s*:\\s*\"(\\w{1,40})\"").matcher(reply.body());
        throw unusable(
            HttpPhrase.STATUS
                .text(reply.status())
                .plus(error.find() ? CommonPhrase.IN_BRACKETS.text(error.group(1)) : Text.EMPTY));
      }
      return reply.body();
    } catch (HttpFailure e) {
      throw unusable(e);
    }
  }

  private static RefusedRequest unusable(Object why) {
    return new RefusedRequest(502, PagePhrase.SSO_UNUSABLE.text(why));
  }
}
