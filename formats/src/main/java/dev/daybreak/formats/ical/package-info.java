/** On-call shifts from iCalendar feeds. */
@NullMarked
package dev.daybreak.formats.ical;

import org.jspecify.annotations.NullMarked;
