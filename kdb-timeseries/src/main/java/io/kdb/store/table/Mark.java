package io.kdb.store.table;

/**
 * A writer's note of what it has written, stored in the same commit as the rows: the key of a request, or the offset that
 * it has reached in a partition of a stream.
 *
 * @param series the kind of writer. Marks of one series never push out those of another.
 */
public record Mark(String series, String key, long value) {}
