package dev.daybreak.web.page;

import static dev.daybreak.core.time.Times.MINUTE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.daybreak.messages.PagePhrase;
import dev.daybreak.messages.Text;
import dev.daybreak.watch.command.Requester;
import dev.daybreak.web.auth.OpenIdClient;
import dev.daybreak.web.auth.Sessions;
import dev.daybreak.web.auth.SsoSettings;
import dev.daybreak.web.auth.SsoUser;
import dev.daybreak.web.backend.Backend;
import dev.daybreak.web.http.RefusedRequest;
import dev.daybreak.web.routing.Routes;
import io.javalin.http.Context;
import java.net.URI;
import java.util.HexFormat;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Signing in, with a token or through the provider, and signing out. */
record SignInRoutes(Backend backend, Sessions sessions, boolean demo) {
  private static final Logger LOG = LoggerFactory.getLogger("daybreak");

  /** How long someone may take at the provider. */
  private static final long SIGN_IN_LASTS = 10 * MINUTE;

  void addTo(Routes routes) {
    // A token in an address ends up in histories and logs, so only the demo accepts one there.
    routes.page(
        "GET",
        "/login",
        request ->
            signIn(
                request,
                demo ? Routes.parameter(request, "token") : "",
                Routes.parameter(request, "back")));
    routes.page(
        "POST",
        "/login",
        request ->
            signIn(
                Responses.ownForm(request),
                Responses.field(request, "token").strip(),
                Responses.field(request, "back")));
    routes.page("GET", "/sso/start", request -> throughProvider(request, this::begin));
    routes.page("GET", OpenIdClient.CALLBACK, request -> throughProvider(request, this::finish));
    // Signing out needs no proof, so that it also works from a tab that an earlier session opened.
    routes.page(
        "POST",
        "/logout",
        request -> {
          sessions.close(Responses.ownForm(request));
          Responses.redirect(request, "/login");
        });
  }

  Optional<Requester> requester(Context request) {
    SsoSettings sso = backend.web().get().sso();
    return sessions
        .user(request)
        .flatMap(
            user ->
                sso == null
                    ? Optional.empty()
                    : user.person(sso, backend.config().recipients().roster()))
        .map(person -> new Requester(person, "web"))
        .or(() -> sessions.holder(request).map(holder -> backend.requester(holder, "web")));
  }

  private void signIn(Context request, String token, String back) {
    if (!token.isEmpty() && sessions.open(request, token)) {
      Responses.redirect(request, Urls.local(back));
    } else {
      showForm(
          request.status(token.isEmpty() ? 200 : 401),
          back,
          token.isEmpty() ? Text.EMPTY : PagePhrase.TOKEN_REFUSED.text());
    }
  }

  /**
   * The sign-in begins at the address that it will come back to, since its cookie is tied to that
   * host.
   */
  private void showForm(Context request, String back, Text refusal) {
    SsoSettings sso = backend.web().get().sso();
    Responses.send(
        request,
        "signIn",
        Map.of(
            "lang",
            Responses.language(request),
            "back",
            Urls.local(back),
            "refusal",
            refusal,
            "ssoLink",
            sso == null ? "" : sso.url() + Urls.of("/sso/start", "back", Urls.local(back))));
  }

  private void throughProvider(Context request, BiConsumer<Context, SsoSettings> step) {
    SsoSettings sso = backend.web().get().sso();
    if (sso == null) {
      throw new RefusedRequest(404, PagePhrase.NO_SUCH_PAGE.text());
    }
    try {
      step.accept(request, sso);
    } catch (RefusedRequest refused) {
      LOG.warn("A sign-in failed: " + refused.text().english().replace('\n', ' '));
      Matcher begun = begun(request);
      showForm(
          request.status(refused.status()),
          begun.matches() && !request.path().equals("/sso/start")
              ? back(begun)
              : Routes.parameter(request, "back"),
          refused.text());
    }
  }

  private void begin(Context request, SsoSettings sso) {
    String secret = Sessions.newSecret() + "." + backend.now();
    URI provider = new OpenIdClient(sso).begin(secret);
    Sessions.setCookie(
        request,
        sessions.signInCookie(),
        secret
            + "."
            + HexFormat.of()
                .formatHex(Urls.local(Routes.parameter(request, "back")).getBytes(UTF_8)),
        SIGN_IN_LASTS);
    Responses.redirect(request, provider.toString());
  }

  private Matcher begun(Context request) {
    return Pattern.compile("(\\w+\\.(\\d{1,12}))\\.((?:\\p{XDigit}{2})*+)")
        .matcher(requireNonNullElse(request.cookie(sessions.signInCookie()), ""));
  }

  private static String back(Matcher begun) {
    return Urls.local(new String(HexFormat.of().parseHex(begun.group(3)), UTF_8));
  }

  /** Who the provider said that they are; empty for a token. */
  Text identity(Context request) {
    return sessions.user(request).map(SignInRoutes::identity).orElse(Text.EMPTY);
  }

  private static Text identity(SsoUser user) {
    return PagePhrase.SSO_IDENTITY.text(
        user.subject(),
        user.email().isEmpty() ? PagePhrase.NONE_AT_ALL : user.email(),
        groups(user));
  }

  private static Text groups(SsoUser user) {
    return user.groups().isEmpty()
        ? PagePhrase.NONE_AT_ALL.text()
        : Text.names(10, user.groups().stream().map(Text::plain).toList());
  }

  private void finish(Context request, SsoSettings sso) {
    Matcher begun = begun(request);
    String state = Routes.parameter(request, "state");
    if (!begun.matches()
        || !OpenIdClient.state(begun.group(1)).equals(state)
        || backend.now() - Long.parseLong(begun.group(2)) > SIGN_IN_LASTS
        || backend.stores().links().isUsed(state)) {
      throw new RefusedRequest(403, PagePhrase.SSO_STALE.text());
    }
    Sessions.setCookie(request, sessions.signInCookie(), "", 0);
    if (Routes.parameter(request, "code").isBlank()) {
      throw new RefusedRequest(
          403, PagePhrase.SSO_DENIED.text(Text.quote(Routes.parameter(request, "error"))));
    }
    SsoUser user = new OpenIdClient(sso).finish(begun.group(1), Routes.parameter(request, "code"));
    backend.stores().links().markUsed(state, backend.now());
    if (sso.access(user.groups()).isEmpty()) {
      throw new RefusedRequest(403, PagePhrase.SSO_NO_GROUP.text(user.name(), groups(user)));
    }
    sessions.open(request, user);
    Responses.redirect(request, back(begun));
  }
}
