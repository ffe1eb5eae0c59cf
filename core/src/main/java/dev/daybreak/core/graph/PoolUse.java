package dev.daybreak.core.graph;

/**
 * The pool whose slots a task's runs take while they run.
 *
 * @param size how many slots the pool has; 0 if that is not known or there is no limit
 */
public record PoolUse(String name, int slots, int size) {
  public static final PoolUse NONE = new PoolUse("", 1, 0);
}
