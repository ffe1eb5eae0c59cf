/** The executors of Hazelcast members, over JMX. */
@NullMarked
package dev.daybreak.engines.hazelcast;

import org.jspecify.annotations.NullMarked;
