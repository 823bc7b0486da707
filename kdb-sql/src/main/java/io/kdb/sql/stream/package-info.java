/**
 * Stores the records of a stream, such as a Kafka topic. The outcome is that of storing them one by one, so it does not
 * depend on how they were batched, nor on the clock.
 */
@NullMarked
package io.kdb.sql.stream;

import org.jspecify.annotations.NullMarked;
