package dev.daybreak.web.page;

import dev.daybreak.core.graph.Graph;
import dev.daybreak.core.settings.Deadline;
import dev.daybreak.watch.query.LiveView;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** The deadlines and tasks that have every word of a search in their name or owner. */
public record SearchPage(List<String> deadlines, List<TaskRow> tasks, int tasksFound) {
  private static final int MOST_SHOWN = 100;

  static SearchPage of(PageRequest request) {
    Predicate<String> wanted = request.search("q");
    LiveView view = request.backend().views().current();
    Graph graph = view.graph();
    List<Integer> found =
        IntStream.range(0, graph.size())
            .filter(task -> wanted.test(graph.name(task) + " " + graph.task(task).owner()))
            .boxed()
            .sorted(Comparator.comparingInt(task -> graph.name(task).length()))
            .toList();
    return new SearchPage(
        view.situation().settings().deadlines().stream()
            .map(Deadline::name)
            .filter(wanted)
            .toList(),
        found.stream().limit(MOST_SHOWN).map(TaskRow.maker(view.situation())::apply).toList(),
        found.size());
  }
}
