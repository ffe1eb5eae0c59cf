package dev.daybreak.core.deadline;

/** One of a deadline's tasks. */
public record Promise(String deadline, String task) {}
