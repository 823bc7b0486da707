/**
 * Feeds a database from Kafka. The feed joins no consumer group: its offsets are marks in the commits that hold the rows,
 * and after any failure it starts again from those. Kafka's client is loaded only once a feed starts.
 */
@NullMarked
package io.kdb.server.kafka;

import org.jspecify.annotations.NullMarked;
