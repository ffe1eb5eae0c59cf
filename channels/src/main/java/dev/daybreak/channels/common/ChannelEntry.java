package dev.daybreak.channels.common;

import dev.daybreak.formats.json.JsonTimes;
import dev.daybreak.formats.text.Contacts;
import dev.daybreak.formats.yaml.Secrets;
import dev.daybreak.formats.yaml.YamlValue;
import dev.daybreak.http.ConnectionOptions;
import dev.daybreak.http.HttpTransport;
import dev.daybreak.messages.ConfigPhrase;
import dev.daybreak.messages.Language;
import java.net.URI;
import java.time.InstantSource;
import java.util.function.Supplier;

/**
 * One entry under {@code channels} in the configuration, with what a channel may need to be built
 * from it.
 *
 * @param publicUrl where services can call back; empty if there is no public port
 * @param times supplies the time formatting of the current configuration
 */
public record ChannelEntry(
    YamlValue keys,
    Secrets secrets,
    Language defaultLanguage,
    String publicUrl,
    InstantSource clock,
    Supplier<JsonTimes> times) {

  /**
   * Refuses any key except those that all channels have and the space-separated {@code ownKeys}.
   */
  public void allow(String ownKeys) {
    keys.only("name type language " + ownKeys + " " + ConnectionOptions.KEYS);
  }

  public String name() {
    return keys.get("name").text();
  }

  public Language language() {
    return keys.get("language").orElse(Contacts::language, defaultLanguage);
  }

  public boolean has(String key) {
    return keys.get(key).present();
  }

  /** Empty if the key is absent. */
  public String optionalSecret(String key) {
    return secrets.text(keys.get(key));
  }

  public String secret(String key) {
    return secrets.required(keys, key);
  }

  /** A value that is safe as a part of a path or a header. */
  public String identifier(String key) {
    String word = secret(key);
    if (!word.matches("[\\w.-]+")) {
      throw keys.get(key).error(ConfigPhrase.ONLY_LETTERS_AND_DIGITS.text(key));
    }
    return word;
  }

  /** The address under {@code api}, or else the vendor's own. */
  public Endpoint api(URI vendor) {
    return at(has("api") ? secrets.url(keys.get("api")) : vendor);
  }

  public ConnectionOptions connection() {
    return ConnectionOptions.read(keys, secrets);
  }

  public Endpoint at(URI url) {
    return Endpoint.of(url, HttpTransport.of(connection()));
  }

  /** The address under {@code url}. */
  public Endpoint endpoint() {
    return at(secrets.url(keys.required("url", "\"${HOOK_URL}\"")));
  }

  /**
   * Refuses a key that turns on buttons if there is no public port for the service to send button
   * presses to.
   */
  public void requirePublicPortFor(String key) {
    if (has(key) && publicUrl.isEmpty()) {
      throw keys.get(key).error(ConfigPhrase.NEEDS_PUBLIC_PORT.text());
    }
  }
}
