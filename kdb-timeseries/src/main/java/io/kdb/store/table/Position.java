package io.kdb.store.table;

/**
 * How far the pending changes of a derived table reach in one snapshot. Writes to derived tables take no commit number, so
 * a commit alone does not say which of their changes were there.
 *
 * @param commit the snapshot's commit
 * @param serial how many changes the table had been given
 * @param held the last commit that all of its sources held
 */
public record Position(long commit, long serial, long held) {}
