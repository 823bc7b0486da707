package io.kdb.sql.differential;

import java.util.List;

/**
 * A query, or the name of a table or of a WITH query.
 *
 * @param columns the names of its columns
 * @param ordered whether KDB's order of its rows is fixed. If so, DuckDB's text has one more column, {@code seq}, that
 *     rises in that order.
 * @param time the column that is the designated time, which is never NULL and leads the order; or null
 * @param rows about the most rows it can have
 */
record Query(Sql sql, List<Term> columns, boolean ordered, Term time, long rows) {
    Query withSql(Sql text) {
        return new Query(text, columns, ordered, time, rows);
    }

    Query inParentheses() {
        return withSql(Sql.of("(#1)", sql));
    }

    /** The texts to run, with the same columns and, if it is fixed, the same order. */
    Sql statement() {
        return new Sql("#1", ordered ? "SELECT #2 FROM (#1) ORDER BY seq" : "#1").with(sql, Sql.join(", ", columns));
    }
}
