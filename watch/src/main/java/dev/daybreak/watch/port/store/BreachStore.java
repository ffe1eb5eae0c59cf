package dev.daybreak.watch.port.store;

import java.util.List;

/** The open incidents of rules on metrics, one for each rule. */
public interface BreachStore {
  void save(RuleBreach breach);

  void remove(String rule);

  /** Oldest first. */
  List<RuleBreach> open();
}
