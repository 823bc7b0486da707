package io.kdb.store.backup;

/**
 * The outcome of a backup or a restore.
 *
 * @param commit the last one in the copy
 * @param bytes the size of the copy
 * @param writtenBytes how much of that had to be written
 */
public record Copied(long commit, long bytes, long writtenBytes) {}
