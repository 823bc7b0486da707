package io.kdb.sql.bind;

import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.syntax.Expression;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The functions that give any number of rows, in FROM or in a select list. {@link Expansion} binds them. */
public enum SetFunction {
    GENERATE_SERIES(
            "generate_series",
            "start, stop[, step]",
            "The numbers from start to stop, or the times at steps of an interval."),
    GENERATE_SUBSCRIPTS("generate_subscripts", "array, 1", "The subscripts of an array."),
    UNNEST(
            "unnest",
            "array",
            "The elements of an array. In FROM it takes several arrays, and gives a column for each."),
    EXPAND_ARRAY(
            "_pg_expandarray",
            "array",
            "A record for each element of an array: the element, `x`, and its position from 1, `n`.");

    private final String sqlName;
    private final String parameters;
    private final String help;

    SetFunction(String sqlName, String parameters, String help) {
        this.sqlName = sqlName;
        this.parameters = parameters;
        this.help = help;
    }

    /** The function with a name in lower case. */
    public static @Nullable SetFunction find(String name) {
        return Arrays.stream(values())
                .filter(function -> function.sqlName.equals(name))
                .findFirst()
                .orElse(null);
    }

    static boolean isCall(Expression expression) {
        return expression instanceof Expression.FunctionCall call && find(call.name()) != null;
    }

    public String sqlName() {
        return sqlName;
    }

    public String signature() {
        return sqlName + "(" + parameters + ")";
    }

    public String help() {
        return help;
    }

    SqlException takes(String arguments) {
        return new SqlException(SqlState.UNDEFINED_FUNCTION, signature() + " takes " + arguments);
    }
}
