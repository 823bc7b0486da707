package io.kdb.sql.feed;

import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Literal;
import io.kdb.sql.plan.Plan;
import io.kdb.sql.plan.SortKey;
import io.kdb.sql.rule.TimeRanges;
import io.kdb.store.column.Batch;
import io.kdb.store.column.BatchCursor;
import io.kdb.store.column.DataType;
import io.kdb.store.column.ObjectVector;
import io.kdb.store.column.Vector;
import io.kdb.store.column.VectorBuffer;
import io.kdb.store.schema.ColumnSchema;
import io.kdb.store.schema.ScanSpec;
import io.kdb.store.schema.TableSchema;
import io.kdb.store.table.Change;
import io.kdb.store.table.RowLayout;
import io.kdb.store.table.Table;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A subscriber's interest, applied to one layout of its table: which rows it gets, and what their ids are. */
final class Selection {
    private final RowLayout layout;
    private final TableSchema schema;
    private final boolean isView;
    private final boolean wantsLastRows;
    private final long from;
    private final @Nullable Set<Object> keys;

    Selection(Table table, Interest interest) {
        layout = table.definition().layout();
        schema = table.schema();
        isView = table.definition().isDerived();
        if (interest.from() != null && !schema.isTimeSeries()) {
            throw invalid("'" + schema.name() + "' has no time column; subscribe to it without 'from'");
        }
        if (interest.symbols() != null && !layout.isKeyed()) {
            throw invalid("'" + schema.name() + "' has no SYMBOL column as its key; subscribe to it without 'symbols'");
        }
        wantsLastRows = interest.from() == null && schema.isTimeSeries();
        from = Objects.requireNonNullElse(interest.from(), Long.MIN_VALUE);
        keys = interest.symbols() == null
                ? null
                : interest.symbols().stream().map(this::key).collect(Collectors.toSet());
    }

    List<ColumnSchema> columns() {
        return schema.columns();
    }

    /** Whether the rows of the {@link #plan} must still go through {@link #lastRows}. */
    boolean wantsLastRows() {
        return wantsLastRows;
    }

    /** Reads the rows for a snapshot in time order, with their arrival numbers. */
    Plan plan(Table table) {
        Plan.Scan all = Plan.Scan.of(table);
        List<Expr> conditions = new ArrayList<>();
        List<SortKey> order = new ArrayList<>();
        if (schema.isTimeSeries()) {
            conditions.add(TimeRanges.compare(all.outputs().get(schema.timeColumn()), ">=", from));
            order.add(SortKey.ascending(all.outputs().get(schema.timeColumn())));
        }
        order.add(SortKey.ascending(Objects.requireNonNull(all.variableOf(ScanSpec.ARRIVAL))));
        if (keys != null) {
            Expr key = all.outputs().get(schema.keyColumn());
            conditions.add(new Expr.In(
                    key,
                    keys.stream().map(value -> new Literal(value, key.type())).toList()));
        }
        return new Plan.Sort(new Plan.Scan(table, all.outputs(), all.columns(), conditions, wantsLastRows), order);
    }

    /** The last row of each key, among rows in time order. */
    BatchCursor lastRows(BatchCursor ordered) {
        List<Batch> batches = new ArrayList<>();
        for (Batch batch = ordered.next(); batch != null; batch = ordered.next()) {
            batches.add(batch.copy());
        }
        Batch rows = layout.concat(batches);
        Map<@Nullable Object, Integer> lastByKey = new HashMap<>();
        for (int row = 0; row < rows.size(); row++) {
            lastByKey.put(keyOf(layout, rows, row), row);
        }
        return gather(
                        rows,
                        lastByKey.values().stream()
                                .mapToInt(row -> row)
                                .sorted()
                                .toArray())
                .cursor();
    }

    /** Whether rows that were changed without being listed may be among the subscriber's. */
    boolean isHitBy(Change.Span span) {
        return span.to() >= from;
    }

    /** The subscriber's part of a commit's rows, or null if it has none. */
    Event.@Nullable Change change(long commit, Change.Rows rows) {
        RowLayout identities = layout.identities();
        Set<String> deletes = new LinkedHashSet<>();
        wanted(identities, rows.removed()).forEach(row -> deletes.add(id(identities, rows.removed(), row)));
        if (!deletes.isEmpty()) {
            wanted(layout, rows.appended()).forEach(row -> deletes.remove(id(layout, rows.appended(), row)));
        }
        if (deletes.isEmpty() && wanted(layout, rows.appended()).findAny().isEmpty()) {
            return null;
        }
        return new Event.Change(commit, columns(), upserts(rows.appended()), List.copyOf(deletes));
    }

    /** The same rows, with ids in place of their arrival numbers. */
    Batch withIds(Batch rows) {
        Object[] ids = IntStream.range(0, rows.size())
                .mapToObj(row -> id(layout, rows, row))
                .toArray();
        Vector[] columns = rows.columns().clone();
        columns[columns.length - 1] = new ObjectVector(ids);
        return new Batch(rows.size(), columns);
    }

    /** A batch at a time, since every subscriber has a copy of what it is being given. */
    private BatchCursor upserts(Batch appended) {
        BatchCursor slices = appended.cursor();
        return () -> {
            for (Batch slice = slices.next(); slice != null; slice = slices.next()) {
                int[] wanted = wanted(layout, slice).toArray();
                if (wanted.length > 0) {
                    return withIds(gather(slice, wanted));
                }
            }
            return null;
        };
    }

    private IntStream wanted(RowLayout of, Batch rows) {
        long[] clocks = of.clocks(rows);
        return IntStream.range(0, rows.size())
                .filter(row -> clocks[row] >= from && (keys == null || keys.contains(keyOf(of, rows, row))));
    }

    /**
     * A table's row keeps its arrival number through every update. A view that is refreshed part by part may hold a moved
     * row in two places for a while, under one number, so there the id has the time and the key too.
     */
    private String id(RowLayout of, Batch rows, int row) {
        String arrival = Long.toString(of.arrivals(rows)[row]);
        if (!isView) {
            return arrival;
        }
        Object key = layout.isKeyed() ? keyOf(of, rows, row) : null;
        long code = key instanceof String text
                ? layout.symbols().apply(schema.keyColumn()).find(text)
                : key == null ? 0 : (Long) key;
        return arrival + "." + Long.toString(code, Character.MAX_RADIX) + "."
                + Long.toString(of.clocks(rows)[row], Character.MAX_RADIX);
    }

    private Object key(String symbol) {
        ColumnSchema column = schema.columns().get(schema.keyColumn());
        try {
            return column.type().equals(DataType.SYMBOL) ? symbol : Long.valueOf(symbol);
        } catch (NumberFormatException e) {
            throw invalid("'" + symbol + "' is not a whole number, as the key '" + column.name() + "' is")
                    .causedBy(e);
        }
    }

    private static @Nullable Object keyOf(RowLayout of, Batch rows, int row) {
        return of.isKeyed() ? rows.column(of.schema().keyColumn()).get(row) : null;
    }

    private static Batch gather(Batch batch, int[] rows) {
        return batch.gather(rows, rows.length, VectorBuffer.forColumns(batch.columns().length));
    }

    private static SqlException invalid(String message) {
        return new SqlException(SqlState.INVALID_PARAMETER_VALUE, message);
    }
}
