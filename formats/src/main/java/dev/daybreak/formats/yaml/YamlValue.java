package dev.daybreak.formats.yaml;

import static java.util.Objects.requireNonNullElse;

import dev.daybreak.core.input.BadInputException;
import dev.daybreak.core.time.TimeOffset;
import dev.daybreak.core.time.TimeText;
import dev.daybreak.formats.csv.TextFile;
import dev.daybreak.formats.text.SpellingHints;
import dev.daybreak.messages.ConfigPhrase;
import dev.daybreak.messages.FormatPhrase;
import dev.daybreak.messages.Text;
import java.io.IOException;
import java.io.Reader;
import java.io.StringWriter;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.events.AliasEvent;
import org.yaml.snakeyaml.events.CollectionEndEvent;
import org.yaml.snakeyaml.events.CollectionStartEvent;
import org.yaml.snakeyaml.events.Event;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;
import org.yaml.snakeyaml.nodes.Tag;

/**
 * A value in a YAML file that knows its line. Scalars stay as they were typed, so that an unquoted
 * 07:30 is not read as a base-60 number and a task named "no" is not false.
 */
public final class YamlValue {
  private static final int MOST_DAYS_KEPT = 7320;

  private static final int DEEPEST = 100;

  private final Path file;
  private final String key;
  private final int line;
  private final @Nullable Node node;

  private YamlValue(Path file, String key, int line, @Nullable Node node) {
    this.file = file;
    this.key = key;
    this.line = line;
    this.node = node == null || node.getTag().equals(Tag.NULL) ? null : node;
  }

  public static YamlValue read(Path file) {
    LoaderOptions options = new LoaderOptions();
    options.setNestingDepthLimit(DEEPEST);
    options.setMergeOnCompose(true);
    options.setMaxAliasesForCollections(10_000);
    try (Reader events = TextFile.open(file);
        Reader text = TextFile.open(file)) {
      refuseLoops(new Yaml(options).parse(events), file);
      return new YamlValue(file, "the file", 1, new Yaml(options).compose(text));
    } catch (MarkedYAMLException e) {
      Object context =
          e.getContextMark() == null
              ? ""
              : ConfigPhrase.LINE.text(e.getContext(), e.getContextMark().getLine() + 1);
      throw new BadInputException(ConfigPhrase.NOT_VALID_YAML.text(e.getProblem(), context))
          .at(FormatPhrase.FILE_AND_LINE.text(file, e.getProblemMark().getLine() + 1));
    } catch (YAMLException e) {
      throw e.getCause() instanceof IOException cause
          ? TextFile.unreadable(file, cause)
          : new BadInputException(ConfigPhrase.YAML_REFUSED.text(e)).at(file.toString());
    } catch (IOException e) {
      throw TextFile.unreadable(file, e);
    }
  }

  /**
   * Refuses an alias inside its own anchor. The YAML library would merge such a mapping into itself
   * forever.
   */
  private static void refuseLoops(Iterable<Event> events, Path file) {
    Deque<String> open = new ArrayDeque<>();
    for (Event event : events) {
      if (event instanceof CollectionStartEvent start && open.size() <= DEEPEST) {
        open.push(requireNonNullElse(start.getAnchor(), ""));
      } else if (event instanceof CollectionStartEvent) {
        return;
      } else if (event instanceof CollectionEndEvent) {
        open.pop();
      } else if (event instanceof AliasEvent alias && open.contains(alias.getAnchor())) {
        throw new BadInputException(ConfigPhrase.ALIAS_LOOPS.text(alias.getAnchor()))
            .at(FormatPhrase.FILE_AND_LINE.text(file, alias.getStartMark().getLine() + 1));
      }
    }
  }

  public boolean present() {
    return node != null;
  }

  public Text place() {
    return FormatPhrase.FILE_AND_LINE.text(file, line);
  }

  public BadInputException error(Text problem) {
    return new BadInputException(problem).at(place());
  }

  /** The entries of a mapping whose keys are the user's own. */
  public Map<String, YamlValue> entries() {
    Map<String, YamlValue> entries = new LinkedHashMap<>();
    if (node == null) {
      return entries;
    }
    if (!(node instanceof MappingNode mapping)) {
      throw error(ConfigPhrase.NOT_A_MAPPING.text(key));
    }
    for (NodeTuple tuple : mapping.getValue()) {
      YamlValue name = child("a key", tuple.getKeyNode());
      if (entries.put(
              name.text(), new YamlValue(file, name.text(), name.line, tuple.getValueNode()))
          != null) {
        throw name.error(ConfigPhrase.KEY_GIVEN_TWICE.text(Text.quote(name.text())));
      }
    }
    return entries;
  }

  /** Refuses any key that is not among the space-separated {@code keys}. */
  public YamlValue only(String keys) {
    List<String> known = List.of(keys.split(" ", -1));
    entries()
        .forEach(
            (name, value) -> {
              if (!known.contains(name)) {
                throw value.error(
                    ConfigPhrase.UNKNOWN_KEY.text(
                        Text.quote(name),
                        SpellingHints.hint(
                            name, known, ConfigPhrase.KEYS_HERE.text(String.join(", ", known)))));
              }
            });
    return this;
  }

  /** A key's value, which is not {@link #present} if the key is absent or empty. */
  public YamlValue get(String name) {
    return entries().getOrDefault(name, new YamlValue(file, name, line, null));
  }

  public YamlValue required(String name, String example) {
    YamlValue value = get(name);
    if (!value.present()
        || (value.node instanceof SequenceNode list && list.getValue().isEmpty())) {
      throw value.error(ConfigPhrase.MISSING.text(name, name, example));
    }
    return value;
  }

  /** A list's items. A single value is a list of one. */
  public List<YamlValue> items() {
    if (node instanceof SequenceNode list) {
      return list.getValue().stream().map(item -> child(key, item)).toList();
    }
    return node == null ? List.of() : List.of(this);
  }

  private YamlValue child(String name, Node child) {
    return new YamlValue(file, name, child.getStartMark().getLine() + 1, child);
  }

  public String text() {
    if (node instanceof ScalarNode scalar && !scalar.getValue().isBlank()) {
      return scalar.getValue().strip();
    }
    throw error(ConfigPhrase.NOT_A_SINGLE_VALUE.text(key));
  }

  /** This mapping, as YAML. */
  public String whole() {
    return text(entries().keySet());
  }

  /** Some keys of this mapping, as YAML. */
  public String text(Set<String> keys) {
    List<NodeTuple> kept =
        node instanceof MappingNode mapping
            ? mapping.getValue().stream()
                .filter(tuple -> keys.contains(child(key, tuple.getKeyNode()).text()))
                .toList()
            : List.of();
    StringWriter text = new StringWriter();
    new Yaml().serialize(new MappingNode(Tag.MAP, kept, DumperOptions.FlowStyle.BLOCK), text);
    return text.toString();
  }

  public <T> T parse(Function<String, T> parser) {
    String text = text();
    try {
      return parser.apply(text);
    } catch (BadInputException e) {
      throw e.at(key).at(place());
    }
  }

  public <T> @Nullable T optional(Function<String, T> parser) {
    return present() ? parse(parser) : null;
  }

  public <T> T orElse(Function<String, T> parser, T otherwise) {
    return present() ? parse(parser) : otherwise;
  }

  /** A list of mappings that each have a name of their own. */
  public <T> Map<String, T> named(Function<YamlValue, T> reader) {
    Map<String, T> all = new LinkedHashMap<>();
    for (YamlValue item : items()) {
      YamlValue name = item.required("name", "prod");
      if (all.put(name.text(), reader.apply(item)) != null) {
        throw name.error(ConfigPhrase.NAME_USED_TWICE.text(key, Text.quote(name.text())));
      }
    }
    return all;
  }

  /** A path, relative to the file's own folder. */
  public Path path() {
    try {
      return file.resolveSibling(text());
    } catch (InvalidPathException e) {
      throw error(ConfigPhrase.NOT_A_FILE_NAME.text(key));
    }
  }

  public boolean isMapping() {
    return node instanceof MappingNode;
  }

  public long lengthAtLeast(long least, long otherwise) {
    return atLeast(least, length(otherwise));
  }

  /** Reads a retention period in seconds. Unlike other lengths of time, it may be years long. */
  public long retention(long least, long otherwise) {
    return atLeast(least, orElse(text -> TimeOffset.parseLength(text, MOST_DAYS_KEPT), otherwise));
  }

  private long atLeast(long least, long length) {
    if (length < least) {
      throw error(ConfigPhrase.TOO_SMALL.text(key, TimeText.length(least)));
    }
    return length;
  }

  public long length(long otherwise) {
    return orElse(TimeOffset::parseLength, otherwise);
  }

  public int integer(int least, int most, int otherwise) {
    if (present()
        && !(text().matches("[+-]?\\d{1,9}")
            && Integer.parseInt(text()) >= least
            && Integer.parseInt(text()) <= most)) {
      throw error(ConfigPhrase.NUMBER_OUT_OF_RANGE.text(key, least, most));
    }
    return orElse(Integer::parseInt, otherwise);
  }

  /** Written as 0.8 or 80%. */
  public double share(double most, double otherwise) {
    if (!present()) {
      return otherwise;
    }
    String text = text();
    double share =
        text.matches("\\d*\\.?\\d+ ?%?")
            ? Double.parseDouble(text.replace("%", "")) / (text.endsWith("%") ? 100 : 1)
            : -1;
    if (share <= 0 || share > most) {
      throw error(ConfigPhrase.SHARE_OUT_OF_RANGE.text(key, Math.round(most * 100)));
    }
    return share;
  }

  public boolean flag(boolean otherwise) {
    if (present() && !text().matches("(?i)true|yes|on|false|no|off")) {
      throw error(ConfigPhrase.NOT_TRUE_OR_FALSE.text(key));
    }
    return orElse(text -> text.matches("(?i)true|yes|on"), otherwise);
  }
}
