package dev.daybreak.app.config;

import dev.daybreak.formats.yaml.Secrets;
import dev.daybreak.formats.yaml.YamlValue;
import dev.daybreak.http.ConnectionOptions;
import dev.daybreak.http.HttpTransport;
import dev.daybreak.messages.ConfigPhrase;
import dev.daybreak.watch.people.Access;
import dev.daybreak.web.auth.SsoSettings;
import dev.daybreak.web.backend.StatusPageSettings;
import java.net.URI;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads single sign-on and the status pages. */
final class WebKeys {
  private static final int SHORTEST_KEY = 20;

  private WebKeys() {}

  static @Nullable SsoSettings sso(SettingsFile file, Secrets secrets) {
    YamlValue keys =
        file.root()
            .get("sso")
            .only(
                "issuer client_id client_secret url scopes groups_claim groups "
                    + ConnectionOptions.KEYS);
    if (!keys.present()) {
      return null;
    }
    Map<String, Access> groups = new LinkedHashMap<>();
    keys.required("groups", "{data-platform: {roles: [operator]}}")
        .entries()
        .forEach(
            (name, group) ->
                groups.put(
                    name, AccessKeys.read(group.only("roles teams"), file.teams(), Set.of())));
    YamlValue issuerKey = keys.required("issuer", "https://login.example.com");
    URI issuer = secrets.url(issuerKey);
    if (!SsoSettings.isPrivate(issuer)) {
      issuerKey.report(ConfigPhrase.ISSUER_NEEDS_HTTPS.text());
    }
    List<String> scopes =
        keys.get("scopes").present()
            ? keys.get("scopes").each(YamlValue::text)
            : List.of("profile", "email");
    return new SsoSettings(
        issuer,
        secrets.required(keys, "client_id"),
        secrets.required(keys, "client_secret"),
        secrets
            .url(keys.required("url", "https://daybreak.example.com"))
            .toString()
            .replaceFirst("/+$", ""),
        scopes,
        keys.get("groups_claim").orElse(Function.identity(), "groups"),
        groups,
        HttpTransport.of(ConnectionOptions.read(keys, secrets)));
  }

  static List<StatusPageSettings> statusPages(SettingsFile file, Secrets secrets) {
    Set<String> used = new HashSet<>();
    return List.copyOf(
        file.root()
            .get("status_pages")
            .named(
                item -> {
                  item.only("name key deadlines teams");
                  String key = secrets.required(item, "key");
                  if (!key.matches("[\\w-]{" + SHORTEST_KEY + ",}") || !used.add(key)) {
                    item.get("key").report(ConfigPhrase.BAD_STATUS_KEY.text(SHORTEST_KEY));
                  }
                  if (item.get("teams").items().isEmpty()) {
                    item.required("deadlines", "[finance-daily]");
                  }
                  KnownNames.all(
                      item.get("deadlines"), "deadline", file.root().get("deadlines").names());
                  return new StatusPageSettings(
                      item.get("name").text(),
                      key,
                      KnownNames.deadlines(item, file.teams(), file.settings().deadlines()));
                })
            .values());
  }
}
