package io.kdb.sql.plan;

import io.kdb.sql.expr.Variable;

/** One column of an order. */
public record SortKey(Variable variable, boolean descending, boolean nullsFirst) {
    public static SortKey ascending(Variable variable) {
        return new SortKey(variable, false, false);
    }
}
