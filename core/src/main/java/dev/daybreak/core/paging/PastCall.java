package dev.daybreak.core.paging;

import java.util.Set;

/**
 * A call of the last twelve hours. It outlasts its incident, so that trouble which comes and goes
 * cannot call without end.
 *
 * @param audiences as {@link JudgedOccurrence#audience} gives them
 * @param causes as {@link JudgedOccurrence#causes} gives them
 */
public record PastCall(long at, Set<String> audiences, Set<String> causes) {}
