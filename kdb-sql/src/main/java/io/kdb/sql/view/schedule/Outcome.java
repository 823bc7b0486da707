package io.kdb.sql.view.schedule;

/**
 * A refresh that has committed.
 *
 * @param rows how many rows it computed
 * @param written how many rows it deleted or added
 */
public record Outcome(LastRefresh refresh, long rowsRead, long rows, long written) {}
