package dev.daybreak.web.page;

import static dev.daybreak.core.time.Times.DAY;

import dev.daybreak.core.input.BadInputException;
import dev.daybreak.core.settings.Deadline;
import dev.daybreak.messages.Text;
import dev.daybreak.watch.people.TeamFilter;
import dev.daybreak.watch.query.LiveView;
import dev.daybreak.watch.report.Attribution;
import dev.daybreak.watch.report.AttributionReport;
import dev.daybreak.watch.report.LatenessTally;
import dev.daybreak.watch.report.OnTimeRecord;
import dev.daybreak.watch.report.RollCall;
import dev.daybreak.web.backend.Backend;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Today's roll-call, each deadline against its target, and what made reports late.
 *
 * @param months the newest first
 * @param attribution null if there is a {@code problem} with the dates
 */
public record ReportsPage(
    List<RollCall.ReportLines> rollCall,
    List<Deadline> deadlines,
    List<YearMonth> months,
    OnTimeRecord record,
    @Nullable Attribution attribution,
    Text problem) {
  private static final int MONTHS = 12;

  static ReportsPage of(PageRequest request) {
    Backend backend = request.backend();
    LiveView view = backend.views().current();
    TeamFilter filter = request.teams();
    List<Deadline> deadlines =
        view.situation().settings().deadlines().stream().filter(filter).toList();
    YearMonth current = YearMonth.from(LocalDate.ofEpochDay(request.clock().day(request.now())));
    OnTimeRecord record =
        new OnTimeRecord(
            backend.context(),
            view,
            deadlines,
            (current.minusMonths(MONTHS - 1).atDay(1).toEpochDay() - 1) * DAY);
    List<YearMonth> months =
        IntStream.range(0, MONTHS)
            .mapToObj(current::minusMonths)
            .filter(
                month ->
                    deadlines.stream().anyMatch(deadline -> record.in(month, deadline).total() > 0))
            .toList();
    List<RollCall.ReportLines> rollCall =
        RollCall.reports(view.situation(), backend.config().routine(), filter);
    try {
      return new ReportsPage(
          rollCall,
          deadlines,
          months,
          record,
          backend.attribution(request.get("from"), request.get("to"), filter),
          Text.EMPTY);
    } catch (BadInputException e) {
      return new ReportsPage(rollCall, deadlines, months, record, null, e.text());
    }
  }

  /** The costliest first. With {@code all}, also those that were never late and never failed. */
  public static List<Map.Entry<String, LatenessTally>> worst(
      Map<String, LatenessTally> tallies, boolean all) {
    return AttributionReport.worstFirst(tallies)
        .filter(
            one ->
                all
                    || one.getValue().late() + one.getValue().failures() > 0
                    || one.getValue().minutes() >= 0.5)
        .toList();
  }
}
