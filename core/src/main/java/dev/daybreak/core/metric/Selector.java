package dev.daybreak.core.metric;

import dev.daybreak.core.input.BadInputException;
import dev.daybreak.messages.MetricPhrase;
import dev.daybreak.messages.Text;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Which series are meant. In each part, % stands for any text.
 *
 * @param name may end in labels that the series must have, as in up{zone="a"}
 * @param app like {@code instance}, empty for any
 * @param hosts empty for the cluster
 */
public record Selector(String name, String app, String instance, List<String> hosts) {
  public static final List<String> EACH_HOST = List.of("%");
  private static final Pattern LABEL =
      Pattern.compile(
          "\\s*([^=,\\s]+)\\s*=\\s*(?:\"((?:[^\"\\\\]++|\\\\.)*+)\"|([^,\"]*+))\\s*(?:,|$)");

  private static final Pattern OTHER_MATCHER = Pattern.compile("[^=,!<>]*+(?:[!<>]|=\\s*[~=])");

  /** Splits a list at the commas that are not among a name's labels. */
  public static List<String> split(String list) {
    return Pattern.compile("(?:[^,{]++|\\{(?:[^}\"]++|\"(?:[^\"\\\\]++|\\\\.)*+\")*+}?)++")
        .matcher(list)
        .results()
        .map(one -> one.group().strip())
        .filter(one -> !one.isEmpty())
        .toList();
  }

  private boolean labelled() {
    return name.indexOf('{') > 0 && name.endsWith("}");
  }

  private String bareName() {
    return labelled() ? name.substring(0, name.indexOf('{')) : name;
  }

  /** What the name of every series that it selects begins with. */
  public String prefix() {
    return bareName().split("%", -1)[0];
  }

  public Predicate<SeriesKey> matcher() {
    Map<String, String> wanted =
        labelled() ? labels(name.substring(name.indexOf('{') + 1, name.length() - 1)) : Map.of();
    String bare = bareName();
    return key ->
        (key.name().equals(name)
                || (like(bare, key.name()) && (wanted.isEmpty() || has(key, wanted))))
            && (app.isEmpty()
                || like(app.toLowerCase(Locale.ROOT), key.app().toLowerCase(Locale.ROOT)))
            && (instance.isEmpty() || like(instance, key.instance()))
            && (hosts.isEmpty() || hosts.stream().anyMatch(host -> like(host, key.host())));
  }

  /** Prometheus's names for the app and the host work too. */
  private static boolean has(SeriesKey key, Map<String, String> wanted) {
    Map<String, String> labels = labels(key.labels());
    labels.putIfAbsent(LabelQuery.APP, key.app());
    labels.putIfAbsent(LabelQuery.HOST, key.host());
    return wanted.entrySet().stream()
        .allMatch(label -> like(label.getValue(), labels.getOrDefault(label.getKey(), "")));
  }

  private static Map<String, String> labels(String text) {
    Map<String, String> labels = new HashMap<>();
    Matcher label = LABEL.matcher(text);
    for (int at = 0; at < text.length(); at = label.end()) {
      if (OTHER_MATCHER.matcher(text).region(at, text.length()).lookingAt()) {
        throw new BadInputException(MetricPhrase.ONLY_EQUALS.text(Text.quote(text)));
      }
      if (!label.region(at, text.length()).lookingAt()) {
        throw new BadInputException(MetricPhrase.NOT_A_LABEL_LIST.text(Text.quote(text)));
      }
      labels.put(label.group(1), label.group(2) != null ? label.group(2) : label.group(3).strip());
    }
    return labels;
  }

  private static boolean like(String pattern, String text) {
    String[] parts = pattern.split("%", -1);
    if (parts.length == 1 || !text.startsWith(parts[0])) {
      return pattern.equals(text);
    }
    int at = parts[0].length();
    for (int i = 1; i < parts.length - 1 && at >= 0; i++) {
      at = text.indexOf(parts[i], at);
      at += at < 0 ? 0 : parts[i].length();
    }
    String last = parts[parts.length - 1];
    return at >= 0 && text.length() - last.length() >= at && text.endsWith(last);
  }
}
