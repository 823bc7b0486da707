package io.kdb.sql.bind;

import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Variable;
import io.kdb.sql.plan.Assignment;
import io.kdb.sql.plan.SortKey;
import io.kdb.store.column.DataType;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The order that a relation's rows have in SQL. Its plan need not give them in that order: a Sort is added only where
 * the order can be seen.
 *
 * @param keys outputs of the plan, visible or not; none if the rows have no order
 * @param time the designated time, also an output of the plan, visible or not
 * @param neverNull variables that are known to hold no NULL
 */
record RowOrder(List<SortKey> keys, @Nullable Variable time, Set<Variable> neverNull) {
    static final RowOrder NONE = new RowOrder(List.of(), null, Set.of());

    /** The order of a table: time, if it has one, then arrival. */
    static RowOrder ofTable(@Nullable Variable time, Variable arrival) {
        List<Variable> keys = time == null ? List.of(arrival) : List.of(time, arrival);
        return new RowOrder(keys.stream().map(SortKey::ascending).toList(), time, Set.copyOf(keys));
    }

    /** The order of the groups of these rows: by a key that is a time bucket and then by the others, if one is. */
    RowOrder ofGroups(List<Assignment> groupKeys) {
        for (Assignment key : groupKeys) {
            Expr source = key.value() instanceof Expr.Bucket bucket ? bucket.time() : key.value();
            if (key.value() instanceof Expr.Bucket || source.equals(time)) {
                Set<Variable> known = source instanceof Variable column && neverNull.contains(column)
                        ? Set.of(key.target())
                        : Set.of();
                List<SortKey> all = groupKeys.stream()
                        .map(other -> SortKey.ascending(other.target()))
                        .toList();
                return new RowOrder(all, key.target(), known).after(List.of(SortKey.ascending(key.target())));
            }
        }
        return NONE;
    }

    /** The order by {@code leading}, with this one deciding the ties. */
    RowOrder after(List<SortKey> leading) {
        Map<Variable, SortKey> distinct = new LinkedHashMap<>();
        Stream.concat(leading.stream(), keys.stream()).forEach(key -> distinct.putIfAbsent(key.variable(), key));
        return new RowOrder(List.copyOf(distinct.values()), time, neverNull);
    }

    /** This order, with a column that holds no NULL deciding the ties. */
    RowOrder thenBy(Variable last) {
        Set<Variable> known = new HashSet<>(neverNull);
        known.add(last);
        return new RowOrder(List.of(SortKey.ascending(last)), time, known).after(keys);
    }

    RowOrder reversed() {
        return new RowOrder(
                keys.stream()
                        .map(key -> new SortKey(key.variable(), !key.descending(), !key.nullsFirst()))
                        .toList(),
                time,
                neverNull);
    }

    RowOrder withTime(Variable designated) {
        return new RowOrder(keys, designated, neverNull);
    }

    /** Whether comparing one or two plain longs gives this order, so that no sort is needed to tell first from last. */
    boolean isPlainLongs() {
        return (keys.size() == 1 || keys.size() == 2)
                && keys.stream()
                        .allMatch(key -> !key.descending()
                                && neverNull.contains(key.variable())
                                && key.variable().type().form() == DataType.Form.LONG);
    }

    /** What a projection must pass on to keep this order. */
    List<Variable> variables() {
        return Stream.concat(keys.stream().map(SortKey::variable), Stream.ofNullable(time))
                .toList();
    }
}
