package dev.daybreak.metrics;

import dev.daybreak.core.metric.Point;
import dev.daybreak.core.metric.Precision;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;

/** The columns of a rolled-up row, which are the same in every storage. */
final class RollUpColumns {
  /** Those that are added up. */
  static final String SUMS = "total, samples, lowest, highest, means, parts, increase, rates";

  /** All but the level. */
  static final String ALL = "since, series, " + SUMS + ", latest_at, latest";

  private RollUpColumns() {}

  /** The aggregates that give {@link #SUMS}. An increase is known only if that of every row is. */
  static String folded(String parts) {
    String known = "CASE WHEN COUNT(increase) = COUNT(*) THEN SUM(%s) END";
    return "SUM(total), SUM(samples), MIN(lowest), MAX(highest), SUM(means), "
        + parts
        + ", "
        + known.formatted("increase")
        + ", "
        + known.formatted("rates");
  }

  /** The level, and then {@link #ALL}. */
  static List<Number> values(Precision precision, SampleStorage.RollUpRow row) {
    Point point = row.point();
    return List.of(
        precision.level(),
        point.at(),
        row.series(),
        point.sum(),
        point.count(),
        point.min(),
        point.max(),
        point.means(),
        (long) point.parts(),
        point.increase(),
        point.rates(),
        row.latest().at() - point.at(),
        row.latest().value());
  }

  static SampleStorage.RollUpRow read(ResultSet row) throws SQLException {
    long since = row.getLong(1);
    return new SampleStorage.RollUpRow(
        row.getInt(2),
        new Point(
            since,
            row.getDouble(3),
            row.getLong(4),
            row.getDouble(5),
            row.getDouble(6),
            row.getDouble(7),
            row.getInt(8),
            orNaN(row, 9),
            orNaN(row, 10)),
        new RawSample(since + row.getLong(11), orNaN(row, 12)));
  }

  private static double orNaN(ResultSet row, int column) throws SQLException {
    double value = row.getDouble(column);
    return row.wasNull() ? Double.NaN : value;
  }
}
