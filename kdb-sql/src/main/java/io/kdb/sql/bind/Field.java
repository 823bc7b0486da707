package io.kdb.sql.bind;

import io.kdb.sql.expr.Variable;
import java.util.List;

/**
 * A column that a query can name.
 *
 * @param needsQualifier whether USING has given its bare name, and its place in {@code *}, to a merged column
 */
record Field(String name, Variable variable, boolean needsQualifier) {
    Field(String name, Variable variable) {
        this(name, variable, false);
    }

    /** Each variable under its own name. */
    static List<Field> of(List<Variable> variables) {
        return variables.stream()
                .map(variable -> new Field(variable.name(), variable))
                .toList();
    }
}
