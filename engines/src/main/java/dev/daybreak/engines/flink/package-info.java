/** Apache Flink, over its REST API. */
@NullMarked
package dev.daybreak.engines.flink;

import org.jspecify.annotations.NullMarked;
