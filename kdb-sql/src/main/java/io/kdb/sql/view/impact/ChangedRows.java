package io.kdb.sql.view.impact;

import io.kdb.sql.expr.Variable;
import io.kdb.sql.plan.Plan;
import io.kdb.store.column.Batch;
import io.kdb.store.column.ConstantVector;
import io.kdb.store.column.DataType;
import io.kdb.store.column.Vector;
import io.kdb.store.schema.ScanSpec;
import io.kdb.store.schema.TableSchema;
import io.kdb.store.table.Change;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** The areas of a scan that commits have changed: one for each partition that they touch, and for each span. */
final class ChangedRows {
    /** A column with more values than this is taken to hold anything. */
    private static final int MAX_VALUES = 1_000;

    private final Plan.Scan scan;
    private final TableSchema schema;
    private final Map<Long, Stretch> byPartition = new TreeMap<>();

    /** The changed rows of one partition. */
    private final class Stretch {
        /** By the column's place in the table. One that may hold anything is absent. */
        private final Map<Integer, Set<@Nullable Object>> values = new HashMap<>();

        private long first = Long.MAX_VALUE;
        private long last = Long.MIN_VALUE;

        Stretch() {
            scan.columns().stream()
                    .filter(column -> column != ScanSpec.ARRIVAL
                            && Bound.OneOf.suits(schema.columns().get(column).type()))
                    .forEach(column -> values.put(column, new HashSet<>()));
        }

        void add(long clock, IntFunction<@Nullable Vector> columns, int row) {
            first = Math.min(first, clock);
            last = Math.max(last, clock);
            values.entrySet().removeIf(seen -> {
                Vector column = columns.apply(seen.getKey());
                return column == null
                        || (seen.getValue().add(column.get(row))
                                && seen.getValue().size() > MAX_VALUES);
            });
        }

        Area area() {
            Area area = between(first, last);
            for (Map.Entry<Integer, Set<@Nullable Object>> seen : values.entrySet()) {
                area = area.where(
                        Objects.requireNonNull(scan.variableOf(seen.getKey())), new Bound.OneOf(seen.getValue()));
            }
            return area;
        }
    }

    private ChangedRows(Plan.Scan scan) {
        this.scan = scan;
        schema = scan.table().schema();
    }

    static List<Area> of(Plan.Scan scan, List<Change> changes) {
        return new ChangedRows(scan).areas(changes);
    }

    /** The area that one new row would be, whatever its values. */
    static Area ofOneRow(Plan.Scan scan) {
        Vector anyValue = new ConstantVector(DataType.LONG, 0L);
        Stretch stretch = new ChangedRows(scan).new Stretch();
        stretch.add(0, _ -> anyValue, 0);
        return stretch.area();
    }

    private List<Area> areas(List<Change> changes) {
        List<Area> areas = new ArrayList<>();
        for (Change change : changes) {
            if (change.source() == scan.table().id()) {
                switch (change) {
                    case Change.Span span -> areas.add(between(span.from(), span.to()));
                    case Change.Rows rows -> add(rows.appended(), rows.removed());
                }
            }
        }
        byPartition.values().forEach(stretch -> areas.add(stretch.area()));
        return areas;
    }

    private void add(Batch appended, Batch removed) {
        int clock =
                schema.isTimeSeries() ? schema.timeColumn() : schema.columns().size();
        add(appended.size(), appended.column(clock), appended::column);
        // Of a removed row the store keeps only the column that the table is clustered by.
        add(removed.size(), removed.column(0), column -> column == schema.keyColumn() ? removed.column(1) : null);
    }

    private void add(int rows, Vector clocks, IntFunction<@Nullable Vector> columns) {
        for (int row = 0; row < rows; row++) {
            long clock = clocks.getLong(row);
            byPartition
                    .computeIfAbsent(schema.partitioning().floor(clock), _ -> new Stretch())
                    .add(clock, columns, row);
        }
    }

    private Area between(long first, long last) {
        return schema.isTimeSeries() && scan.variableOf(schema.timeColumn()) instanceof Variable time
                ? Area.EVERYTHING.where(time, new Bound.Times(first, last))
                : Area.EVERYTHING;
    }
}
