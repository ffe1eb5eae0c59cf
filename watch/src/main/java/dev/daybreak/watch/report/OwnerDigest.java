package dev.daybreak.watch.report;

import static dev.daybreak.core.time.Times.DAY;
import static dev.daybreak.core.time.Times.NONE;

import dev.daybreak.core.graph.Graph;
import dev.daybreak.core.model.LastingChange;
import dev.daybreak.core.model.Model;
import dev.daybreak.core.model.UsualTimes;
import dev.daybreak.core.run.Attempt;
import dev.daybreak.core.run.Run;
import dev.daybreak.core.run.TaskRuns;
import dev.daybreak.core.settings.FindingRules;
import dev.daybreak.core.time.TimeText;
import dev.daybreak.messages.CommonPhrase;
import dev.daybreak.messages.EventPhrase;
import dev.daybreak.messages.ReportPhrase;
import dev.daybreak.messages.Text;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * What each owner's tasks did in the last day that was odd but needed no notice: slow runs, late
 * starts, retries, and lasting changes.
 */
final class OwnerDigest {
  private static final int MOST_LINES = 10;

  private record DigestLine(Text text, long seconds) {}

  private final Model model;
  private final FindingRules rules;
  private final long now;

  private OwnerDigest(Model model, long now) {
    this.model = model;
    this.now = now;
    rules = model.settings().findings();
  }

  /**
   * A text for each owner who has anything to read. Tasks without an owner are under the empty
   * name.
   */
  static Map<String, Text> of(Model model, long now) {
    Graph graph = model.graph();
    BitSet watched = graph.ancestry(model.settings().promisedTasks());
    Map<String, List<LastingChange>> changes =
        model.changes().stream().collect(Collectors.groupingBy(LastingChange::task));
    OwnerDigest digest = new OwnerDigest(model, now);
    Map<String, List<DigestLine>> byOwner = new TreeMap<>();
    for (int task = 0; task < graph.size(); task++) {
      List<LastingChange> own = changes.getOrDefault(graph.name(task), List.of());
      Optional<DigestLine> line =
          !watched.get(task) && !digest.rules.allTasks()
              ? Optional.empty()
              : own.isEmpty() ? digest.worstRun(task) : Optional.of(changed(own.get(0)));
      String owner = graph.task(task).owner();
      line.ifPresent(found -> byOwner.computeIfAbsent(owner, same -> new ArrayList<>()).add(found));
    }
    Map<String, Text> texts = new TreeMap<>();
    byOwner.forEach(
        (owner, lines) ->
            texts.put(
                owner,
                ReportPhrase.DIGEST.text(
                    owner.isEmpty() ? Text.EMPTY : CommonPhrase.IN_BRACKETS.text(owner),
                    Text.lines(
                        Text.atMost(
                            MOST_LINES,
                            lines.stream()
                                .sorted(Comparator.comparingLong(DigestLine::seconds).reversed())
                                .map(DigestLine::text)
                                .toList())))));
    return texts;
  }

  /** A lasting change comes before every passing one. */
  private static DigestLine changed(LastingChange change) {
    return new DigestLine(
        EventPhrase.LASTING_CHANGE.text(
            change.task(), TimeText.length(change.to()), TimeText.length(change.from())),
        Long.MAX_VALUE);
  }

  private Optional<DigestLine> worstRun(int task) {
    TaskRuns runs = model.schedules().runs(task);
    return IntStream.range(0, runs.size())
        .mapToObj(runs::get)
        .flatMap(run -> lines(task, run))
        .max(Comparator.comparingLong(DigestLine::seconds));
  }

  private Stream<DigestLine> lines(int task, Run run) {
    Attempt success = run.success();
    if (success == null || !success.timed() || success.end() <= now - DAY || model.sensor(task)) {
      return Stream.empty();
    }
    UsualTimes usual = model.profile(task, run.cycle().second()).usual();
    long window =
        Math.min(
            DAY, model.schedules().of(task).frequent() ? model.schedules().of(task).step() : DAY);
    long took = success.end() - success.start();
    long setback =
        run.failures() == 0 || run.firstStart() == NONE ? 0 : success.start() - run.firstStart();
    Stream.Builder<DigestLine> lines = Stream.builder();
    if (usual != null
        && took > rules.delayedAfter().in(window)
        && took > usual.duration() * (1 + rules.delayedOver())) {
      lines.add(
          new DigestLine(
              ReportPhrase.DIGEST_SLOW.text(
                  success.task(), TimeText.length(took), TimeText.length(usual.duration())),
              took - usual.duration()));
    }
    if (setback > rules.delayedBehind().in(window)) {
      lines.add(
          new DigestLine(
              ReportPhrase.DIGEST_RETRIED.text(
                  success.task(), success.number(), TimeText.length(setback)),
              setback));
    }
    long waited = waited(task, run) - model.profile(task, run.cycle().second()).longWait();
    if (usual != null && waited > rules.delayedBehind().in(window) / 2) {
      lines.add(
          new DigestLine(
              ReportPhrase.DIGEST_WAITED.text(success.task(), TimeText.length(waited)), waited));
    }
    return lines.build();
  }

  /** The seconds from when a run could have started until it did; 0 if that is not known. */
  private long waited(int task, Run run) {
    long cycle = run.cycle().second();
    LongStream.Builder free = LongStream.builder().add(model.notBefore(task, cycle));
    for (int edge = model.graph().firstEdge(task); edge < model.graph().endEdge(task); edge++) {
      TaskRuns upstream = model.schedules().runs(model.graph().upstream(edge));
      model
          .schedules()
          .inputs(
              task,
              cycle,
              edge,
              input ->
                  Optional.ofNullable(upstream.find(input))
                      .map(Run::success)
                      .ifPresent(success -> free.add(success.ended())));
    }
    long since = free.build().max().orElse(NONE);
    return since == NONE || run.firstStart() == NONE || !run.scheduled()
        ? 0
        : run.firstStart() - since;
  }
}
