package io.kdb.sql.bind;

import io.kdb.sql.expr.Variable;

/**
 * A column that a query can name.
 *
 * @param needsQualifier whether USING has given its bare name, and its place in {@code *}, to a merged column
 */
record Field(String name, Variable variable, boolean needsQualifier) {
    Field(String name, Variable variable) {
        this(name, variable, false);
    }
}
