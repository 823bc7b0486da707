package io.kdb.sql.view;

import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Literal;
import io.kdb.sql.expr.Operation;
import io.kdb.sql.expr.Variable;
import io.kdb.sql.function.Functions;
import io.kdb.sql.plan.Plan;
import io.kdb.sql.time.Buckets;
import io.kdb.store.column.DataType;
import io.kdb.store.schema.TableSchema;
import io.kdb.store.table.Table;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Whole buckets of a view, for some or all of its keys. The same region names rows of the view and the rows of the base
 * table that they are computed from.
 *
 * @param from the start of the first bucket
 * @param to the last instant of the last bucket
 * @param keys absent for all keys
 */
record Region(long from, long to, @Nullable Set<Literal> keys) {
    static final Region EVERYTHING = new Region(Long.MIN_VALUE, Long.MAX_VALUE, null);

    private static final Operation AT_LEAST = timeComparison(">=");
    private static final Operation AT_MOST = timeComparison("<=");

    /** The buckets that hold the times from {@code first} to {@code last}. */
    static Region covering(long first, long last, Buckets buckets, @Nullable Set<Literal> keys) {
        long next = buckets.next(last);
        return new Region(buckets.floor(first), next == Long.MAX_VALUE ? next : next - 1, keys);
    }

    boolean isEmpty() {
        return from > to;
    }

    boolean holds(long time) {
        return from <= time && time <= to;
    }

    /** The part of this region from one bucket's start to another's last instant. */
    Region between(long first, long last) {
        return new Region(Math.max(from, first), Math.min(to, last), keys);
    }

    boolean overlaps(Region other) {
        return from <= other.to && other.from <= to;
    }

    /** The smallest region that holds both. */
    Region hull(Region other) {
        Set<Literal> both = null;
        if (keys != null && other.keys != null) {
            both = new HashSet<>(keys);
            both.addAll(other.keys);
        }
        return new Region(Math.min(from, other.from), Math.max(to, other.to), both);
    }

    /** Conditions that hold for just the rows in this region, in the shapes that a scan prunes on. */
    List<Expr> conditions(@Nullable Variable time, @Nullable Variable key) {
        List<Expr> conditions = new ArrayList<>(3);
        if (time != null && from != Long.MIN_VALUE) {
            conditions.add(compare(AT_LEAST, time, from));
        }
        if (time != null && to != Long.MAX_VALUE) {
            conditions.add(compare(AT_MOST, time, to));
        }
        if (key != null && keys != null) {
            conditions.add(isOneOf(key, keys));
        }
        return conditions;
    }

    /** The rows that a table has in this region: its columns, then the arrival number. */
    Plan rowsOf(Table table, int keyColumn) {
        Plan.Scan all = Plan.Scan.of(table);
        List<Variable> outputs = all.outputs();
        Variable key = keyColumn == TableSchema.NO_COLUMN ? null : outputs.get(keyColumn);
        return new Plan.Scan(
                table,
                outputs,
                all.columns(),
                conditions(
                        table.schema().isTimeSeries()
                                ? outputs.get(table.schema().timeColumn())
                                : null,
                        key),
                false);
    }

    private static Expr compare(Operation operation, Variable time, long bound) {
        return new Expr.Call(operation, List.of(time, new Literal(bound, DataType.TIMESTAMP)), DataType.BOOLEAN);
    }

    private static Operation timeComparison(String operator) {
        List<Expr> operands = List.of(new Variable("time", DataType.TIMESTAMP), new Literal(0L, DataType.TIMESTAMP));
        return ((Expr.Call) Functions.call(operator, operands, ViewQuery.UTC)).operation();
    }

    private static Expr isOneOf(Variable key, Set<Literal> keys) {
        List<Literal> values = new ArrayList<>(keys);
        if (!values.removeIf(literal -> literal.value() == null)) {
            return new Expr.In(key, values);
        }
        Expr isNull = Functions.call("is_null", List.of(key), ViewQuery.UTC);
        return values.isEmpty() ? isNull : new Expr.Or(List.of(new Expr.In(key, values), isNull));
    }
}
