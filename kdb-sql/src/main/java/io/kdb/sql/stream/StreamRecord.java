package io.kdb.sql.stream;

import io.kdb.sql.function.FunctionContext;

/**
 * One record, whose rows are stored together or not at all.
 *
 * @param timeNanos what stands for the present in its rows, or {@link FunctionContext#NO_CLOCK}
 */
public record StreamRecord(String topic, int partition, long offset, long timeNanos, byte[] value) {}
