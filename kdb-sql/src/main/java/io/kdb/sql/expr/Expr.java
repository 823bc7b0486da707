package io.kdb.sql.expr;

import io.kdb.sql.time.Buckets;
import io.kdb.store.column.DataType;
import java.util.List;

/** A bound expression. Two equal expressions give equal values, unless they hold a volatile call. */
public sealed interface Expr
        permits Variable, Literal, Expr.Call, Expr.And, Expr.Or, Expr.In, Expr.Case, Expr.Coalesce, Expr.Bucket {
    DataType type();

    /**
     * A function, an operator or a cast, with its arguments already of the types that it takes. Operators are named by
     * their sign ({@code = <> < <= > >= + - * / % ||}), or {@code not}, {@code is_null} and {@code cast}.
     */
    record Call(Operation operation, List<Expr> arguments, DataType type) implements Expr {
        public String name() {
            return operation.name();
        }

        /** Whether it is a comparison, NOT or IS NULL, none of which can fail. */
        public boolean isTest() {
            return switch (name()) {
                case "=", "<>", "<", "<=", ">", ">=", "not", "is_null" -> true;
                default -> false;
            };
        }

        /** Whether it casts an integer to a type that has room for all. */
        public boolean isWidening() {
            return name().equals("cast")
                    && arguments.getFirst().type().isInteger()
                    && (type.equals(DataType.LONG) || type.equals(DataType.DOUBLE));
        }
    }

    /**
     * Two or more conditions. Each is evaluated only on the rows that those before it have not made false.
     *
     * @param isOneCondition whether the query has them as one, such as a BETWEEN, so that they move and count as one
     */
    record And(List<Expr> terms, boolean isOneCondition) implements Expr {
        public And(List<Expr> terms) {
            this(terms, false);
        }

        @Override
        public DataType type() {
            return DataType.BOOLEAN;
        }
    }

    /** Two or more conditions. Each is evaluated only on the rows that those before it have not made true. */
    record Or(List<Expr> terms) implements Expr {
        @Override
        public DataType type() {
            return DataType.BOOLEAN;
        }
    }

    /** A test against constants of the value's own form. */
    record In(Expr value, List<Literal> candidates) implements Expr {
        @Override
        public DataType type() {
            return DataType.BOOLEAN;
        }
    }

    /** The result of the first true condition. A result is evaluated only on the rows that take it. */
    record Case(List<Expr> conditions, List<Expr> results, Expr otherwise, DataType type) implements Expr {}

    /** The first term that is not NULL. A term is evaluated only on the rows that need it. */
    record Coalesce(List<Expr> terms, DataType type) implements Expr {}

    /** The start of the bucket that holds a timestamp. SAMPLE BY and every way to truncate a time become this. */
    record Bucket(Expr time, Buckets buckets) implements Expr {
        @Override
        public DataType type() {
            return DataType.TIMESTAMP;
        }
    }
}
