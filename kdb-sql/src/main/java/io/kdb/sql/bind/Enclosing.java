package io.kdb.sql.bind;

import org.jspecify.annotations.Nullable;

/**
 * What the queries around a query offer it.
 *
 * @param with the entries of WITH that it can name
 * @param correlation the columns of the outer query, within a subquery in an expression
 */
record Enclosing(
        NamedQuery.@Nullable Visible with, @Nullable Correlation correlation) {
    static final Enclosing NOTHING = new Enclosing(null, null);
}
