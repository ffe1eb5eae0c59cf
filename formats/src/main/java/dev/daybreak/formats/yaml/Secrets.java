package dev.daybreak.formats.yaml;

import dev.daybreak.core.input.BadInputException;
import dev.daybreak.formats.text.SecretValues;
import dev.daybreak.messages.ConfigPhrase;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Locale;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads values that may come from the environment. Errors never quote these values. */
public record Secrets(@Nullable Map<String, String> environment) {
  /**
   * Gives every variable a made-up value of the right form, to check a file where its secrets are
   * not known.
   */
  public static final Secrets MADE_UP = new Secrets(null);

  private static final Pattern VARIABLE = Pattern.compile("\\$\\{(\\w+)}");

  /** Empty if it is absent. */
  public String text(YamlValue value) {
    // The made-up value is 43 letters and digits, the length that WeCom's key must have, and
    // differs for each variable.
    return text(
        value, name -> (Integer.toHexString(name.hashCode()) + "x".repeat(43)).substring(0, 43));
  }

  /** The {@code example} is used when variables are made up, and the value begins with one. */
  public String text(YamlValue value, String example) {
    return environment == null && value.present() && VARIABLE.matcher(value.text()).lookingAt()
        ? example
        : text(value, name -> "1");
  }

  private String text(YamlValue value, UnaryOperator<String> madeUp) {
    return !value.present()
        ? ""
        : VARIABLE
            .matcher(value.text())
            .replaceAll(
                variable -> {
                  String text =
                      environment == null
                          ? madeUp.apply(variable.group(1))
                          : environment.getOrDefault(variable.group(1), "");
                  if (text.isEmpty()) {
                    throw value.error(
                        ConfigPhrase.ENVIRONMENT_VARIABLE_NOT_SET.text(variable.group(1)));
                  }
                  if (environment != null) {
                    SecretValues.add(text);
                  }
                  return Matcher.quoteReplacement(text);
                });
  }

  public String required(YamlValue item, String key) {
    return text(item.required(key, "\"${" + key.toUpperCase(Locale.ROOT) + "}\""));
  }

  public String header(YamlValue value) {
    String text = text(value).strip();
    if (!text.matches("\\p{Print}*")) {
      throw value.error(ConfigPhrase.NOT_FIT_FOR_HEADER.text());
    }
    return text;
  }

  public URI url(YamlValue value) {
    String text = text(value, "https://made-up.invalid");
    try {
      return url(text);
    } catch (BadInputException e) {
      throw e.at(value.place());
    }
  }

  public static URI url(String text) {
    try {
      URI url = new URI(text.strip());
      if (url.getHost() != null
          && url.getUserInfo() == null
          && url.getPort() <= 65_535
          && String.valueOf(url.getScheme()).matches("(?i)https?")) {
        return url;
      }
    } catch (URISyntaxException e) {
      throw new BadInputException(ConfigPhrase.URL_NEEDS_ENCODING.text());
    }
    throw new BadInputException(ConfigPhrase.BAD_URL.text());
  }

  @Override
  public String toString() {
    return "the environment";
  }
}
