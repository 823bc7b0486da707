package io.kdb.sql.bind;

import io.kdb.sql.expr.Expr;
import io.kdb.sql.function.FunctionContext;
import java.util.List;

/** All that a statement's meaning depends on besides its text. {@code $1} is the first of the parameters. */
public record BindContext(
        Catalog catalog, FunctionContext functions, List<? extends Expr> parameters, Enclosing enclosing) {
    public BindContext(Catalog catalog, FunctionContext functions, List<? extends Expr> parameters) {
        this(catalog, functions, parameters, Enclosing.NOTHING);
    }

    BindContext within(Enclosing other) {
        return new BindContext(catalog, functions, parameters, other);
    }
}
