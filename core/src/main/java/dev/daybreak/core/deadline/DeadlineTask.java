package dev.daybreak.core.deadline;

/** One of a deadline's tasks. */
public record DeadlineTask(String deadline, String task) {}
