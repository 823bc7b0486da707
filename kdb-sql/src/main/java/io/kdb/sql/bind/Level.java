package io.kdb.sql.bind;

import io.kdb.sql.error.Position;
import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Variable;
import io.kdb.sql.syntax.Expression;

/** What an expression is computed for: each row, or each group. That decides what its columns and aggregates mean. */
sealed interface Level permits Level.EachRow, Level.Above, Grouping, WindowJoins {
    /** The value of a column of the input. */
    Expr column(Variable column, Position at);

    /** Whether the column can have a part in a value at this level, other than through an aggregate. */
    boolean offers(Variable column);

    Expr aggregate(Expression.FunctionCall call);

    default Expr window(Expression.FunctionCall call) {
        throw new SqlException(
                SqlState.WINDOWING_ERROR,
                call.at(),
                "the window call " + call.name()
                        + "() is not allowed here; put the condition in QUALIFY, or compute the call in a subquery");
    }

    default Expr set(SetFunction function, Expression.FunctionCall call) {
        throw new SqlException(
                SqlState.FEATURE_NOT_SUPPORTED,
                call.at(),
                call.name()
                        + "() gives rows, so it is not allowed here; call it in FROM, or in the select list of a subquery");
    }

    /** A part of an expression, or the variable that already holds it. */
    default Expr recognise(Expr part) {
        return part;
    }

    /** Refuses a whole expression that has no single value at this level. */
    default void check(Expr whole) {}

    /** A level that adds one kind of call, and leaves columns and aggregates to another. */
    sealed interface Above extends Level permits Windows, SetCalls {
        Level below();

        @Override
        default Expr column(Variable column, Position at) {
            return below().column(column, at);
        }

        @Override
        default boolean offers(Variable column) {
            return below().offers(column);
        }

        @Override
        default Expr aggregate(Expression.FunctionCall call) {
            return below().aggregate(call);
        }

        @Override
        default Expr recognise(Expr part) {
            return below().recognise(part);
        }

        @Override
        default void check(Expr whole) {
            below().check(whole);
        }
    }

    /** Each row of the input. The clause is for messages. */
    record EachRow(String clause) implements Level {
        @Override
        public Expr column(Variable column, Position at) {
            return column;
        }

        @Override
        public boolean offers(Variable column) {
            return true;
        }

        @Override
        public Expr aggregate(Expression.FunctionCall call) {
            String advice = clause.equals("WHERE") ? "; put the condition in HAVING" : "";
            throw new SqlException(
                    SqlState.GROUPING_ERROR,
                    call.at(),
                    "the aggregate " + call.name() + "() is not allowed in " + clause + advice);
        }
    }
}
