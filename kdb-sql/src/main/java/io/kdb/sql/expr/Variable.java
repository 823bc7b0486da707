package io.kdb.sql.expr;

import io.kdb.store.column.DataType;

/**
 * A column of a plan. It is equal only to itself, so rules never meet a clash of names; the name is for people.
 */
public final class Variable implements Expr {
    private final String name;
    private final DataType type;

    public Variable(String name, DataType type) {
        this.name = name;
        this.type = type;
    }

    public String name() {
        return name;
    }

    @Override
    public DataType type() {
        return type;
    }

    @Override
    public String toString() {
        return name;
    }
}
