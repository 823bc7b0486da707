package io.kdb.store.table;

/** A partition in outline. The times may be loose, since deleting a row does not narrow them; the rows are exact. */
public record PartitionInfo(long start, long minTime, long maxTime, long rows, long diskBytes) {}
