package io.kdb.store.segment;

/** What a manifest keeps of a segment, so that opening a database touches none of them. The times are inclusive. */
public record SegmentInfo(int rows, long minTime, long maxTime, long bytes) {}
