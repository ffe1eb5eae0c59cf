/** Works out the charts, which the templates draw as SVG. */
@NullMarked
package dev.daybreak.web.chart;

import org.jspecify.annotations.NullMarked;
