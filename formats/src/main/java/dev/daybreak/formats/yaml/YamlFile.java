package dev.daybreak.formats.yaml;

import static java.util.Objects.requireNonNullElse;

import dev.daybreak.core.input.BadInputException;
import dev.daybreak.formats.csv.TextFile;
import dev.daybreak.messages.ConfigPhrase;
import dev.daybreak.messages.FormatPhrase;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.events.AliasEvent;
import org.yaml.snakeyaml.events.CollectionEndEvent;
import org.yaml.snakeyaml.events.CollectionStartEvent;
import org.yaml.snakeyaml.events.Event;
import org.yaml.snakeyaml.nodes.Node;

/** Parses one YAML file into nodes that know their lines. */
final class YamlFile {
  private static final int DEEPEST = 100;

  private YamlFile() {}

  /** Null if the file is empty. */
  static @Nullable Node read(Path file) {
    LoaderOptions options = new LoaderOptions();
    options.setNestingDepthLimit(DEEPEST);
    options.setMergeOnCompose(true);
    options.setMaxAliasesForCollections(10_000);
    try (Reader events = TextFile.open(file);
        Reader text = TextFile.open(file)) {
      refuseLoops(new Yaml(options).parse(events), file);
      return new Yaml(options).compose(text);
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
}
