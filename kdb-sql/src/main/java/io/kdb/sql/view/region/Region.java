package io.kdb.sql.view.region;

import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Literal;
import io.kdb.sql.expr.Variable;
import io.kdb.sql.plan.Plan;
import io.kdb.sql.time.Buckets;
import io.kdb.sql.view.impact.Bound;
import io.kdb.store.schema.TableSchema;
import io.kdb.store.table.Table;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Whole buckets of a view, for some or all of its keys. The same region names rows of the view and the rows of the base
 * table that they are computed from.
 *
 * @param from the start of the first bucket
 * @param to the last instant of the last bucket
 * @param keys absent for all keys
 * @param others the only values that its rows have in some more columns of the view, by their indexes
 */
public record Region(long from, long to, @Nullable Set<Literal> keys, Map<Integer, Set<Literal>> others) {
    public static final Region EVERYTHING = new Region(Long.MIN_VALUE, Long.MAX_VALUE, null);

    public Region(long from, long to, @Nullable Set<Literal> keys) {
        this(from, to, keys, Map.of());
    }

    /** The buckets that hold the times from {@code first} to {@code last}. */
    public static Region covering(long first, long last, Buckets buckets, @Nullable Set<Literal> keys) {
        long next = buckets.next(last);
        return new Region(buckets.floor(first), next == Long.MAX_VALUE ? next : next - 1, keys);
    }

    public boolean isEmpty() {
        return from > to;
    }

    public boolean holds(long time) {
        return from <= time && time <= to;
    }

    /** The part of this region from one bucket's start to another's last instant. */
    public Region between(long first, long last) {
        return new Region(Math.max(from, first), Math.min(to, last), keys, others);
    }

    public boolean overlaps(Region other) {
        return from <= other.to && other.from <= to;
    }

    /** The smallest region that holds both. */
    Region hull(Region other) {
        return hull(List.of(this, other));
    }

    public static Region hull(List<Region> regions) {
        Map<Integer, Set<Literal>> others = new HashMap<>();
        for (int column : regions.getFirst().others.keySet()) {
            if (union(regions, region -> region.others.get(column)) instanceof Set<Literal> values) {
                others.put(column, values);
            }
        }
        return new Region(
                regions.stream().mapToLong(Region::from).min().orElseThrow(),
                regions.stream().mapToLong(Region::to).max().orElseThrow(),
                union(regions, Region::keys),
                others);
    }

    /** Conditions on the time and the key that hold for the rows in this region, in the shapes that a scan prunes on. */
    public List<Expr> conditions(@Nullable Variable time, @Nullable Variable key) {
        List<Expr> conditions = new ArrayList<>(3);
        if (time != null) {
            conditions.addAll(new Bound.Times(from, to).conditions(time));
        }
        if (key != null && keys != null) {
            conditions.add(Bound.OneOf.condition(key, keys));
        }
        return conditions;
    }

    /** Conditions that hold for just the view's rows in this region. Either index may be {@link TableSchema#NO_COLUMN}. */
    public List<Expr> conditions(List<Variable> columns, int timeColumn, int keyColumn) {
        List<Expr> conditions = conditions(
                timeColumn == TableSchema.NO_COLUMN ? null : columns.get(timeColumn),
                keyColumn == TableSchema.NO_COLUMN ? null : columns.get(keyColumn));
        others.forEach((column, values) -> conditions.add(Bound.OneOf.condition(columns.get(column), values)));
        return conditions;
    }

    /** The rows that a table has in this region: its columns, then the arrival number. */
    public Plan rowsOf(Table table, int keyColumn) {
        Plan.Scan all = Plan.Scan.of(table);
        List<Expr> conditions = conditions(all.outputs(), table.schema().timeColumn(), keyColumn);
        return new Plan.Scan(table, all.outputs(), all.columns(), conditions, false);
    }

    /** Absent if any of the regions has no such list. */
    private static @Nullable Set<Literal> union(List<Region> regions, Function<Region, @Nullable Set<Literal>> list) {
        Set<Literal> all = new HashSet<>();
        for (Region region : regions) {
            Set<Literal> values = list.apply(region);
            if (values == null) {
                return null;
            }
            all.addAll(values);
        }
        return all;
    }
}
