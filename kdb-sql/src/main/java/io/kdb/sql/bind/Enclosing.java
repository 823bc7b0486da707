package io.kdb.sql.bind;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the queries around a query offer it.
 *
 * @param with the entries of WITH that it can name, the nearest first
 * @param correlation the columns of the outer query, within a subquery in an expression
 */
record Enclosing(List<NamedQuery> with, @Nullable Correlation correlation) {
    static final Enclosing NOTHING = new Enclosing(List.of(), null);
}
