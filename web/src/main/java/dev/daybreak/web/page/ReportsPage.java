package dev.daybreak.web.page;

import dev.daybreak.watch.report.Attribution;
import dev.daybreak.watch.report.AttributionReport;
import dev.daybreak.watch.report.LatenessTally;
import dev.daybreak.watch.report.RollCall;
import dev.daybreak.web.backend.Backend;
import java.util.List;
import java.util.Map;

/** Today's roll-call, and what made reports late. */
public record ReportsPage(List<RollCall.ReportLines> rollCall, Attribution attribution) {
  private static final int MOST_ROWS = 20;

  static ReportsPage of(PageRequest request) {
    Backend backend = request.backend();
    return new ReportsPage(
        RollCall.reports(backend.views().current().situation(), backend.config().routine()),
        backend.attribution(request.get("from"), request.get("to")));
  }

  public List<Map.Entry<String, LatenessTally>> deadlines() {
    return AttributionReport.worstFirst(attribution.deadlines).toList();
  }

  /** The few owners or tasks that were late or failed most. */
  public static List<Map.Entry<String, LatenessTally>> worst(Map<String, LatenessTally> all) {
    return AttributionReport.worstFirst(all)
        .filter(one -> one.getValue().late() + one.getValue().failures() > 0)
        .limit(MOST_ROWS)
        .toList();
  }
}
