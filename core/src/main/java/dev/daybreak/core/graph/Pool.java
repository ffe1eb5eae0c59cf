package dev.daybreak.core.graph;

import java.util.List;

/** A limited number of slots, which some tasks' runs take while they run. */
public final class Pool {
  private final String name;
  private final int size;
  private final List<Integer> tasks;

  Pool(String name, int size, List<Integer> tasks) {
    this.name = name;
    this.size = size;
    this.tasks = List.copyOf(tasks);
  }

  public String name() {
    return name;
  }

  public int size() {
    return size;
  }

  public List<Integer> tasks() {
    return tasks;
  }
}
