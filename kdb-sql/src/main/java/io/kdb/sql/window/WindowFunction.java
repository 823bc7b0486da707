package io.kdb.sql.window;

import io.kdb.sql.expr.Expr;
import java.util.function.Function;

/**
 * The declaration of a window function.
 *
 * @param parameters its arguments as a person would write them; those in square brackets may be left out
 * @param definition its value at one place in a query
 */
public record WindowFunction(
        String name, String parameters, String help, Family family, Function<WindowSite, Expr> definition) {
    /** What a call may have beside its arguments. */
    public enum Family {
        /** Needs OVER. */
        RANK,
        /** Needs OVER, and takes IGNORE NULLS. */
        VALUE,
        /** Runs in time order unless its window has another, and over all rows without OVER. */
        MARKET
    }

    public String signature() {
        return name + "(" + parameters + ")";
    }
}
