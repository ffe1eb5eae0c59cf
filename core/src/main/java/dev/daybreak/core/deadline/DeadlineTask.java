package dev.daybreak.core.deadline;

/** Identifies one task of one deadline, by their names. */
public record DeadlineTask(String deadline, String task) {}
