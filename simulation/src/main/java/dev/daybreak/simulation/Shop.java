package dev.daybreak.simulation;

import static dev.daybreak.core.time.Times.NONE;

import dev.daybreak.core.history.History;
import dev.daybreak.core.run.Attempt;
import dev.daybreak.core.run.AttemptState;
import dev.daybreak.core.settings.Deadline;
import dev.daybreak.core.settings.Settings;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;

/** The example: six weeks of a small shop's warehouse, exported in the middle of a bad night. */
public final class Shop {
  private static final ZoneId ZONE = ZoneId.of("Europe/Berlin");
  private static final LocalDate FIRST_NIGHT = LocalDate.of(2026, 1, 26);
  private static final int NIGHTS = 44;
  private static final LocalTime EXPORTED = LocalTime.of(4, 20);

  private static final List<SimulatedJob> JOBS =
      List.of(
          source("ods_orders", "01:00", 22),
          source("ods_payments", "01:00", 18),
          source("ods_customers", "00:30", 9),
          source("ods_stock", "00:30", 14),
          source("ods_clicks", "01:30", 35),
          job("dim_customers", "platform", 12, "ods_customers"),
          job("dwd_orders", "platform", 48, "ods_orders", "dim_customers"),
          job("dwd_payments", "finance", 30, "ods_payments"),
          job("dwd_stock", "supply", 25, "ods_stock"),
          job("dwd_sessions", "growth", 50, "ods_clicks", "dim_customers"),
          job("dws_revenue", "finance", 55, "dwd_orders", "dwd_payments"),
          job("dws_funnel", "growth", 40, "dwd_sessions"),
          job("dws_stock_cover", "supply", 35, "dwd_stock"),
          job("ads_ledger", "finance", 42, "dws_revenue"),
          job("ads_campaigns", "growth", 30, "dws_funnel"),
          job("ads_sales", "growth", 28, "dwd_orders"),
          job("check_ledger", "finance", 9, "ads_ledger"),
          job("publish_finance", "finance", 6, "check_ledger"),
          job("publish_marketing", "growth", 5, "ads_campaigns"),
          job("publish_sales", "growth", 5, "ads_sales"),
          job("publish_stock", "supply", 4, "dws_stock_cover"));

  private static final Map<Integer, Map<String, Trouble>> TROUBLES =
      Map.of(
          5,
          Map.of("ods_clicks", new Trouble(Trouble.TroubleKind.FLAKY, 0)),
          11,
          Map.of("dwd_payments", new Trouble(Trouble.TroubleKind.BROKEN, 55)),
          16,
          Map.of("dwd_stock", new Trouble(Trouble.TroubleKind.SLOW, 3)),
          22,
          Map.of("dws_revenue", new Trouble(Trouble.TroubleKind.SLOW, 3.2)),
          25,
          Map.of("ods_stock", new Trouble(Trouble.TroubleKind.BROKEN, 40)),
          29,
          Map.of("ods_clicks", new Trouble(Trouble.TroubleKind.LATE_START, 150)),
          33,
          Map.of("dwd_orders", new Trouble(Trouble.TroubleKind.FLAKY, 0)),
          37,
          Map.of("ads_ledger", new Trouble(Trouble.TroubleKind.BROKEN, 95)),
          NIGHTS - 1,
          Map.of("dwd_orders", new Trouble(Trouble.TroubleKind.SLOW, 5)));

  private Shop() {}

  private static SimulatedJob source(String name, String scheduled, double minutes) {
    return new SimulatedJob(name, "platform", LocalTime.parse(scheduled), minutes, 0.1, List.of());
  }

  private static SimulatedJob job(String name, String owner, double minutes, String... upstream) {
    return new SimulatedJob(name, owner, null, minutes, 0.1, List.of(upstream));
  }

  public static History history() {
    Simulator simulator = new Simulator(JOBS, ZONE, 7);
    for (int night = 0; night < NIGHTS; night++) {
      simulator.runNight(
          FIRST_NIGHT.plusDays(night),
          night == 31 ? 1.4 : 1,
          TROUBLES.getOrDefault(night, Map.of()));
    }
    long exported = FIRST_NIGHT.plusDays(NIGHTS - 1).atTime(EXPORTED).atZone(ZONE).toEpochSecond();
    List<Attempt> known =
        simulator.attempts().stream()
            .filter(row -> row.start() <= exported)
            .map(
                row ->
                    row.end() <= exported
                        ? row
                        : row.with(AttemptState.RUNNING, row.start(), NONE, NONE))
            .toList();
    List<Deadline> deadlines =
        List.of(
            Deadline.of("finance-daily", "publish_finance", LocalTime.of(6, 0), ZONE),
            Deadline.of("marketing-daily", "publish_marketing", LocalTime.of(6, 0), ZONE),
            Deadline.of("sales-daily", "publish_sales", LocalTime.of(8, 30), ZONE),
            Deadline.of("stock-daily", "publish_stock", LocalTime.of(5, 30), ZONE));
    return new History(Settings.of(ZONE, deadlines), simulator.graph(), known);
  }
}
