package io.kdb.sql.bind;

import io.kdb.sql.expr.Variable;

/** A column that a query can name. */
record Field(String name, Variable variable) {}
