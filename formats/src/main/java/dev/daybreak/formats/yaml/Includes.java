package dev.daybreak.formats.yaml;

import static java.util.Objects.requireNonNull;

import dev.daybreak.formats.csv.TextFile;
import dev.daybreak.messages.ConfigPhrase;
import dev.daybreak.messages.Text;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.List;
import java.util.regex.PatternSyntaxException;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds the files that a configuration's {@code include} names. */
public final class Includes {
  private static final int DEEPEST = 10;

  private Includes() {}

  /**
   * In order of name. A pattern that matches nothing is a mistake, or a folder that failed to mount
   * would silently take its deadlines away.
   */
  public static List<Path> of(YamlValue include, Path main) {
    return include
        .each(
            pattern -> {
              List<Path> found =
                  matching(pattern).stream()
                      .filter(file -> !file.normalize().equals(main.normalize()))
                      .toList();
              if (found.isEmpty()) {
                throw pattern.error(
                    ConfigPhrase.INCLUDE_MATCHES_NOTHING.text(Text.quote(pattern.text())));
              }
              return found;
            })
        .stream()
        .flatMap(List::stream)
        .map(Path::normalize)
        .distinct()
        .toList();
  }

  /**
   * Hidden files are left out, since editors and Kubernetes keep their own copies under such names.
   */
  private static List<Path> matching(YamlValue pattern) {
    Path whole = pattern.path();
    int parts = Path.of(pattern.text()).getNameCount();
    int plain =
        IntStream.range(whole.getNameCount() - parts, whole.getNameCount())
            .filter(i -> whole.getName(i).toString().matches(".*[*?\\[{].*"))
            .findFirst()
            .orElse(-1);
    if (plain < 0) {
      return Files.isRegularFile(whole) ? List.of(whole) : List.of();
    }
    Path rest = whole.subpath(plain, whole.getNameCount());
    Path folder =
        Path.of(
            whole.toString().substring(0, whole.toString().length() - rest.toString().length()));
    try (Stream<Path> files =
        Files.walk(
            folder,
            rest.toString().contains("**") ? DEEPEST : rest.getNameCount(),
            FileVisitOption.FOLLOW_LINKS)) {
      PathMatcher matcher =
          folder.getFileSystem().getPathMatcher("glob:" + rest.toString().replace("**/", "{**/,}"));
      return files
          .filter(Files::isRegularFile)
          .filter(
              file ->
                  matcher.matches(folder.relativize(file))
                      && !("/" + folder.relativize(file)).contains("/."))
          .sorted()
          .toList();
    } catch (NoSuchFileException | PatternSyntaxException e) {
      return List.of();
    } catch (IOException e) {
      throw TextFile.unreadable(folder, e).at(pattern.place());
    } catch (UncheckedIOException e) {
      throw TextFile.unreadable(folder, requireNonNull(e.getCause())).at(pattern.place());
    }
  }
}
