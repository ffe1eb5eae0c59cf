package dev.daybreak.store;

import com.fasterxml.jackson.databind.JsonNode;
import dev.daybreak.watch.port.store.BreachStore;
import dev.daybreak.watch.port.store.RuleBreach;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The incidents of rules in SQL. */
record SqlBreachStore(Database database) implements BreachStore {
  @Override
  public void save(RuleBreach breach) {
    database.write(
        handle -> {
          remove(breach.rule());
          handle.execute(
              "INSERT INTO rule_breach VALUES (?, ?, ?, ?, ?, ?)",
              breach.rule(),
              breach.incident(),
              breach.opened(),
              breach.wellSince(),
              StoredJson.MAPPER.valueToTree(breach.beyond()).toString(),
              StoredJson.MAPPER.valueToTree(breach.silent()).toString());
        });
  }

  @Override
  public void remove(String rule) {
    database.execute("DELETE FROM rule_breach WHERE rule = ?", rule);
  }

  @Override
  public List<RuleBreach> open() {
    return database.list(SqlBreachStore::breach, "SELECT * FROM rule_breach ORDER BY opened, rule");
  }

  private static RuleBreach breach(ResultSet row) throws SQLException {
    return new RuleBreach(
        row.getString("rule"),
        row.getString("incident"),
        row.getLong("opened"),
        StoredJson.parse(row.getString("beyond"))
            .valueStream()
            .map(JsonNode::asText)
            .collect(Collectors.toSet()),
        StoredJson.parse(row.getString("silent"))
            .propertyStream()
            .collect(Collectors.toMap(Map.Entry::getKey, since -> since.getValue().asLong())),
        row.getLong("well_since"));
  }
}
