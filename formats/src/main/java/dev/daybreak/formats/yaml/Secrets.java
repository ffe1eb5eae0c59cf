package dev.daybreak.formats.yaml;

import dev.daybreak.core.input.BadInputException;
import dev.daybreak.messages.ConfigPhrase;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads values that may come from the environment. Errors never quote these values. */
public record Secrets(Map<String, String> environment) {
  private static final Pattern VARIABLE = Pattern.compile("\\$\\{(\\w+)}");

  /** Empty if it is absent. */
  public String text(YamlValue value) {
    return !value.present()
        ? ""
        : VARIABLE
            .matcher(value.text())
            .replaceAll(
                variable -> {
                  String text = environment.getOrDefault(variable.group(1), "");
                  if (text.isEmpty()) {
                    throw value.error(
                        ConfigPhrase.ENVIRONMENT_VARIABLE_NOT_SET.text(variable.group(1)));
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
    String text = text(value);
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
