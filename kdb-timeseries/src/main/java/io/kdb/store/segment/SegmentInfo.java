package io.kdb.store.segment;

/**
 * What a manifest keeps of a segment, so that opening a database touches none of them. The times are inclusive.
 *
 * @param checksum that of the directory, which holds those of the columns, and so tells this segment from any other
 */
public record SegmentInfo(int rows, long minTime, long maxTime, long bytes, int checksum) {}
