package dev.daybreak.core.diagnosis;

import dev.daybreak.messages.DiagnosisPhrase;
import dev.daybreak.messages.Text;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Says whether an executor keeps up with its work. Its worst member decides. */
public final class ExecutorAnalysis {
  private static final List<Diagnosis.DiagnosisVerdict> WORST_FIRST =
      List.of(
          Diagnosis.DiagnosisVerdict.FULL,
          Diagnosis.DiagnosisVerdict.HUNG,
          Diagnosis.DiagnosisVerdict.FAILING,
          Diagnosis.DiagnosisVerdict.BACKLOG,
          Diagnosis.DiagnosisVerdict.UNKNOWN,
          Diagnosis.DiagnosisVerdict.HEALTHY);

  private ExecutorAnalysis() {}

  /**
   * Diagnoses each executor from its members' readings, which are oldest first. Executors of
   * different kinds may share a name, which then has the kind after it.
   */
  public static List<Diagnosis> diagnose(Collection<List<ExecutorTotals>> histories) {
    Map<String, Map<String, List<List<ExecutorTotals>>>> byName =
        histories.stream()
            .collect(
                Collectors.groupingBy(
                    one -> one.get(0).name(),
                    TreeMap::new,
                    Collectors.groupingBy(
                        one -> one.get(0).kind(), TreeMap::new, Collectors.toList())));
    List<Diagnosis> all = new ArrayList<>();
    byName.forEach(
        (name, kinds) ->
            kinds.forEach(
                (kind, members) ->
                    all.add(
                        executor(
                            kinds.size() == 1 || kind.equals("executor")
                                ? name
                                : name + " (" + kind + ")",
                            members))));
    return all;
  }

  private static Diagnosis executor(String name, List<List<ExecutorTotals>> members) {
    List<List<ExecutorTotals>> current =
        members.stream()
            .map(ExecutorAnalysis::sinceRestart)
            .sorted(Comparator.comparing(readings -> readings.get(0).member()))
            .toList();
    List<ExecutorBacklog> queues = current.stream().map(ExecutorAnalysis::span).toList();
    return current.stream()
        .map(readings -> member(name, readings, queues))
        .min(Comparator.<Diagnosis>comparingInt(one -> WORST_FIRST.indexOf(one.verdict())))
        .orElseThrow();
  }

  private static List<ExecutorTotals> sinceRestart(List<ExecutorTotals> readings) {
    return readings.stream().filter(readings.get(readings.size() - 1)::continues).toList();
  }

  private static ExecutorBacklog span(List<ExecutorTotals> readings) {
    return new ExecutorBacklog(readings.get(0), readings.get(readings.size() - 1));
  }

  private static Diagnosis member(
      String name, List<ExecutorTotals> readings, List<ExecutorBacklog> all) {
    ExecutorBacklog one = span(readings);
    ExecutorRules.RuleResult found =
        new ExecutorRules(
                one, readings.stream().mapToLong(ExecutorTotals::running).min().orElseThrow())
            .judge();
    Text where =
        all.size() == 1 ? Text.EMPTY : DiagnosisPhrase.ON_MEMBER.text(one.after().member());
    return new Diagnosis(
        name,
        found.verdict(),
        null,
        null,
        where.plus(found.evidence()),
        remedy(found.verdict(), one),
        List.of(),
        all);
  }

  private static Text remedy(Diagnosis.DiagnosisVerdict verdict, ExecutorBacklog one) {
    long needed = (long) Math.ceil(one.arrivals() * one.meanRun().orElse(0) / 0.8);
    if (verdict == Diagnosis.DiagnosisVerdict.HUNG) {
      return DiagnosisPhrase.TAKE_THREAD_DUMP.text();
    }
    if (verdict == Diagnosis.DiagnosisVerdict.FAILING) {
      return DiagnosisPhrase.SEE_JOB_LOG.text();
    }
    return !verdict.trouble()
        ? Text.EMPTY
        : verdict == Diagnosis.DiagnosisVerdict.BACKLOG
                && needed > Math.max(1, one.after().get("maximumPoolSize"))
            ? DiagnosisPhrase.THREADS_NEEDED.text(needed)
            : DiagnosisPhrase.ADVICE_MORE_THREADS.text();
  }
}
