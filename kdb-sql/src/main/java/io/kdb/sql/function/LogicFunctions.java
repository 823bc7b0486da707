package io.kdb.sql.function;

import static io.kdb.sql.function.Signature.ANY;
import static io.kdb.sql.function.Signature.takes;
import static io.kdb.sql.function.SqlFunction.function;
import static io.kdb.store.column.DataType.Kind.BOOLEAN;

import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Literal;
import io.kdb.sql.expr.Operation.Kernel;
import io.kdb.store.column.ConstantVector;
import io.kdb.store.column.DataType;
import io.kdb.store.column.FlatVector;
import io.kdb.store.column.LongVector;
import io.kdb.store.column.Values;
import io.kdb.store.column.Vector;
import io.kdb.store.column.VectorBuffer;
import java.util.ArrayList;
import java.util.List;

/** Comparisons, tests of truth, and the functions that deal with NULL. */
final class LogicFunctions {
    static final List<SqlFunction> ALL = List.of(
            comparison(Comparison.EQUAL, "Whether two values are equal. NaN equals itself."),
            comparison(Comparison.NOT_EQUAL, "Whether two values differ."),
            comparison(Comparison.LESS, "Whether the left is less. Text goes by code point; NaN is above all numbers."),
            comparison(Comparison.LESS_OR_EQUAL, "Whether the left is less or equal."),
            comparison(Comparison.GREATER, "Whether the left is greater."),
            comparison(Comparison.GREATER_OR_EQUAL, "Whether the left is greater or equal."),
            function("not", "The opposite; NULL for NULL.", takes(BOOLEAN).kernel(BOOLEAN, LogicFunctions::not)),
            function("is_null", "Whether a value is NULL.", takes(ANY).kernel(BOOLEAN, LogicFunctions::isNull)),
            function(
                    "is not distinct from",
                    "Whether two values are equal or both NULL.",
                    takes(ANY, ANY).binds(BOOLEAN, LogicFunctions::notDistinct)),
            function(
                    "is distinct from",
                    "Whether two values differ, with NULL as a value like any other.",
                    takes(ANY, ANY).binds(BOOLEAN, site -> site.call("not", notDistinct(site)))),
            function(
                    "coalesce, ifnull, nvl",
                    "The first argument that is not NULL.",
                    takes(ANY).orMore().binds(ANY, LogicFunctions::coalesce)),
            function(
                    "nullif",
                    "The first argument, or NULL if it equals the second.",
                    takes(ANY, ANY).binds(ANY, LogicFunctions::nullIf)),
            function(
                    "greatest",
                    "The greatest argument that is not NULL.",
                    takes(ANY).orMore().binds(ANY, site -> extreme(site, Comparison.GREATER))),
            function(
                    "least",
                    "The least argument that is not NULL.",
                    takes(ANY).orMore().binds(ANY, site -> extreme(site, Comparison.LESS))));

    private LogicFunctions() {}

    private static SqlFunction comparison(Comparison comparison, String help) {
        return function(
                comparison.sign(),
                help,
                takes(ANY, ANY)
                        .binds(BOOLEAN, site -> comparison.bind(site.argument(0), site.argument(1), site.context())));
    }

    private static Kernel not() {
        VectorBuffer buffer = new VectorBuffer();
        return (arguments, size) -> {
            LongVector in = arguments[0].longs(size);
            long[] values = in.values();
            long[] out = buffer.longs(size);
            for (int i = 0; i < size; i++) {
                out[i] = values[i] ^ 1;
            }
            return new LongVector(out, in.nulls());
        };
    }

    private static Kernel isNull() {
        VectorBuffer buffer = new VectorBuffer();
        Vector never = new ConstantVector(DataType.BOOLEAN, 0L);
        return (arguments, size) -> {
            if (arguments[0].isFreeOfNulls()) {
                return never;
            }
            FlatVector in = arguments[0].flat(size);
            long[] out = buffer.longs(size);
            for (int i = 0; i < size; i++) {
                out[i] = in.isNull(i) ? 1 : 0;
            }
            return new LongVector(out);
        };
    }

    private static Expr notDistinct(CallSite site) {
        Expr left = site.argument(0);
        Expr right = site.argument(1);
        Expr bothNull = Functions.and(List.of(site.call("is_null", left), site.call("is_null", right)));
        return site.call("coalesce", site.call("=", left, right), bothNull);
    }

    private static Expr coalesce(CallSite site) {
        DataType type = Casts.commonType(site.arguments());
        List<Expr> terms = new ArrayList<>();
        for (Expr term : Casts.implicit(site.arguments(), type, site.context())) {
            boolean reachable = terms.isEmpty() || !(terms.getLast() instanceof Literal);
            if (reachable && !term.equals(new Literal(null, type))) {
                terms.add(term);
            }
        }
        return switch (terms.size()) {
            case 0 -> new Literal(null, type);
            case 1 -> terms.getFirst();
            default -> new Expr.Coalesce(List.copyOf(terms), type);
        };
    }

    private static Expr nullIf(CallSite site) {
        Expr value = site.argument(0);
        Expr equal = site.call("=", value, site.argument(1));
        return Functions.choose(List.of(equal), List.of(Literal.NULL), value, site.context());
    }

    private static Expr extreme(CallSite site, Comparison beats) {
        DataType type = Casts.commonType(site.arguments());
        List<Expr> values = Casts.implicit(site.arguments(), type, site.context());
        return new CallSite(site.name(), values, site.context()).rowsWithNulls(type, row -> {
            Object best = null;
            for (int i = 0; i < row.count(); i++) {
                Object value = row.value(i);
                if (value != null && (best == null || beats.holds(Values.compare(value, best)))) {
                    best = value;
                }
            }
            return best;
        });
    }
}
