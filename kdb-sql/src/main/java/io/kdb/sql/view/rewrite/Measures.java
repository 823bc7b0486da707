package io.kdb.sql.view.rewrite;

import io.kdb.sql.aggregate.Aggregation;
import io.kdb.sql.aggregate.BasicAggregates;
import io.kdb.sql.aggregate.RollUps;
import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Literal;
import io.kdb.sql.expr.Variable;
import io.kdb.sql.function.Casts;
import io.kdb.sql.function.FunctionContext;
import io.kdb.sql.plan.AggregateCall;
import io.kdb.store.column.DataType;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds a query's aggregates in the groups of a view.
 *
 * @param isInTimeOrder whether no two rows of the view that fall in one of the query's groups share a bucket
 */
record Measures(Contents contents, Contents.Groups groups, Translation translation, boolean isInTimeOrder) {
    private static final Literal ZERO = new Literal(0L, DataType.LONG);

    /** Whether a call picks by the table's time, and its NULL is never that of a group in which no row counted. */
    static boolean picksInTimeOrder(AggregateCall call, Contents contents) {
        return call.arguments().get(1).equals(contents.source().time())
                && (call.filter().equals(Literal.TRUE) || RollUps.skipsNulls(call.aggregation()));
    }

    /** The result of the view's call that is the same as one of the query, shown or not. */
    @Nullable
    Variable same(AggregateCall wanted) {
        return groups.calls().stream()
                .filter(call -> call.aggregation().equals(wanted.aggregation()) && readsTheSame(call, wanted))
                .map(AggregateCall::result)
                .findFirst()
                .orElse(null);
    }

    /** A call on the view's rows with the state and the result that the wanted one has on the table's. */
    @Nullable
    AggregateCall rolledUp(AggregateCall wanted) {
        for (AggregateCall stored : groups.calls()) {
            if (fromColumn(wanted, stored) instanceof AggregateCall call) {
                return call;
            }
        }
        return RollUps.ignoresRepeats(wanted.aggregation())
                        && translation.ofAll(wanted.arguments()) instanceof List<Expr> keys
                        && translation.of(wanted.filter()) instanceof Expr filter
                ? new AggregateCall(wanted.result(), wanted.aggregation(), keys, filter, wanted.state())
                : null;
    }

    private @Nullable AggregateCall fromColumn(AggregateCall wanted, AggregateCall stored) {
        if (!(translation.of(stored.result()) instanceof Expr column
                && filterFor(wanted, stored) instanceof Expr filter)) {
            return null;
        }
        if (sumsAsDoubles(wanted, stored)) {
            Expr.Call cast = (Expr.Call) wanted.arguments().getFirst();
            Expr total =
                    Casts.explicit(column, cast.type(), new FunctionContext(ZoneOffset.UTC, FunctionContext.NO_CLOCK));
            return new AggregateCall(wanted.result(), wanted.aggregation(), List.of(total), filter, wanted.state());
        }
        if (!operands(stored).equals(operands(wanted))
                || !(RollUps.over(stored.aggregation(), wanted.aggregation()) instanceof Aggregation aggregation)) {
            return null;
        }
        if (!RollUps.picksByTime(aggregation)) {
            return new AggregateCall(wanted.result(), aggregation, List.of(column), filter, wanted.state());
        }
        // A bucket's start stands for the time of its row: no row of another part of the plan lies between them.
        Expr time = Objects.requireNonNullElse(translation.time(), ZERO);
        return isInTimeOrder && picksInTimeOrder(stored, contents)
                ? new AggregateCall(wanted.result(), aggregation, List.of(column, time, ZERO), filter, wanted.state())
                : null;
    }

    /** Which of the view's rows count, if each either counts whole or not at all. */
    private @Nullable Expr filterFor(AggregateCall wanted, AggregateCall stored) {
        if (stored.filter().equals(wanted.filter())) {
            return Literal.TRUE;
        }
        return stored.filter().equals(Literal.TRUE) ? translation.of(wanted.filter()) : null;
    }

    /** A mean of integers sums them as doubles, where a view has their exact sum. */
    private static boolean sumsAsDoubles(AggregateCall wanted, AggregateCall stored) {
        return wanted.aggregation().equals(BasicAggregates.DOUBLE_SUM)
                && stored.aggregation().equals(BasicAggregates.LONG_SUM)
                && wanted.arguments().getFirst() instanceof Expr.Call cast
                && cast.name().equals("cast")
                && cast.arguments().equals(stored.arguments());
    }

    private boolean readsTheSame(AggregateCall stored, AggregateCall wanted) {
        return stored.filter().equals(wanted.filter()) && operands(stored).equals(operands(wanted));
    }

    /** The arguments, in one form for the ways to write them that give the same. */
    private List<?> operands(AggregateCall call) {
        if (call.arguments().size() != 1) {
            return call.arguments();
        }
        Expr value = call.arguments().getFirst();
        if (call.aggregation().equals(BasicAggregates.COUNT)) {
            return isNeverNull(value) ? List.of() : List.of(withoutWidening(value));
        }
        return value instanceof Expr.Call product
                        && product.name().equals("*")
                        && product.type().isNumber()
                ? List.of(Set.copyOf(product.arguments()))
                : call.arguments();
    }

    private boolean isNeverNull(Expr value) {
        return switch (withoutWidening(value)) {
            case Literal literal -> literal.value() != null;
            case Variable column -> contents.source().neverNull().contains(column);
            default -> false;
        };
    }

    private static Expr withoutWidening(Expr value) {
        return value instanceof Expr.Call cast
                        && cast.name().equals("cast")
                        && cast.type().equals(DataType.DOUBLE)
                        && cast.arguments().getFirst().type().isInteger()
                ? cast.arguments().getFirst()
                : value;
    }
}
