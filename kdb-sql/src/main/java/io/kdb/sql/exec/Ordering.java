package io.kdb.sql.exec;

import io.kdb.sql.expr.Exprs;
import io.kdb.sql.expr.Variable;
import io.kdb.sql.plan.SortKey;
import io.kdb.sql.sort.RowOrder;
import io.kdb.store.column.DataType;
import java.util.List;
import java.util.stream.IntStream;

/** An order of rows that have the given columns. */
record Ordering(List<Variable> layout, List<RowOrder.Key> keys) {
    static Ordering of(List<Variable> layout, List<SortKey> keys) {
        return new Ordering(
                layout,
                keys.stream()
                        .map(key ->
                                new RowOrder.Key(layout.indexOf(key.variable()), key.descending(), key.nullsFirst()))
                        .toList());
    }

    /** The order by the first few keys alone. */
    Ordering leading(int count) {
        return new Ordering(layout, keys.subList(0, count));
    }

    /** The same order, of rows that have just a column for each key. */
    Ordering ofKeys() {
        return new Ordering(
                keys.stream().map(key -> layout.get(key.column())).toList(),
                IntStream.range(0, keys.size())
                        .mapToObj(i -> new RowOrder.Key(
                                i, keys.get(i).descending(), keys.get(i).nullsFirst()))
                        .toList());
    }

    int[] keyColumns() {
        return keys.stream().mapToInt(RowOrder.Key::column).toArray();
    }

    List<DataType> types() {
        return Exprs.types(layout);
    }
}
