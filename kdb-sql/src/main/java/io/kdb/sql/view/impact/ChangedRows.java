package io.kdb.sql.view.impact;

import io.kdb.sql.expr.Variable;
import io.kdb.sql.plan.Plan;
import io.kdb.store.column.Batch;
import io.kdb.store.column.Vector;
import io.kdb.store.schema.ScanSpec;
import io.kdb.store.schema.TableSchema;
import io.kdb.store.table.Change;
import io.kdb.store.table.PartitionInfo;
import io.kdb.store.table.Table;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What some commits have done to one table, as areas of its scans. */
final class ChangedRows {
    /** Changed rows with more than about this many others between them are in separate areas. */
    private static final long ROWS_BETWEEN = 1024;

    private final Table table;
    private final TableSchema schema;
    private final List<Change> changes;

    /** Some changed rows. A column of the table is absent if their values in it are not known. */
    private record Rows(int size, Vector clocks, IntFunction<@Nullable Vector> columns) {}

    ChangedRows(Table table, List<Change> all) {
        this.table = table;
        schema = table.schema();
        changes = all.stream().filter(change -> change.source() == table.id()).toList();
    }

    /** The area that one changed row would be. Only which columns it bounds has a meaning. */
    static Area ofOneRow(Plan.Scan scan) {
        List<Variable> columns = bounded(scan);
        Stretch stretch = new Stretch(columns);
        stretch.add(Lookups.anyRow(columns).columns(), 0);
        return stretch.area();
    }

    /** @param read the columns of the table that the query reads; an update of only the others changes nothing */
    List<Area> areas(Plan.Scan scan, Supplier<Set<Integer>> read) {
        List<Area> areas = new ArrayList<>();
        List<Rows> listed = new ArrayList<>();
        for (Change change : changes) {
            switch (change) {
                case Change.Span span -> areas.add(between(scan, span));
                case Change.Rows rows -> {
                    if (!onlyUpdates(rows, read)) {
                        listed.add(whole(rows.appended()));
                        listed.add(removed(rows));
                    }
                }
            }
        }
        areas.addAll(stretches(scan, listed));
        return areas;
    }

    /** Whether no row has come or gone, or has another value in any of some columns. */
    boolean leaveAlone(Set<Integer> columns) {
        return changes.stream()
                .allMatch(change -> change instanceof Change.Rows rows && onlyUpdates(rows, () -> columns));
    }

    private boolean onlyUpdates(Change.Rows rows, Supplier<Set<Integer>> unchanged) {
        if (!(rows.former() instanceof Batch former)
                || former.size() != rows.appended().size()) {
            return false;
        }
        return values(former, unchanged.get()).equals(values(rows.appended(), unchanged.get()));
    }

    /** Each row's arrival number and clock, and its values in some columns. */
    private Set<List<@Nullable Object>> values(Batch rows, Set<Integer> columns) {
        Set<List<@Nullable Object>> all = new HashSet<>();
        for (int row = 0; row < rows.size(); row++) {
            List<@Nullable Object> values = new ArrayList<>();
            values.add(rows.column(schema.columns().size()).get(row));
            values.add(whole(rows).clocks.get(row));
            for (int column : columns) {
                values.add(
                        column == ScanSpec.ARRIVAL ? null : rows.column(column).get(row));
            }
            all.add(values);
        }
        return all;
    }

    private Rows whole(Batch rows) {
        int clock =
                schema.isTimeSeries() ? schema.timeColumn() : schema.columns().size();
        return new Rows(rows.size(), rows.column(clock), rows::column);
    }

    private Rows removed(Change.Rows change) {
        if (change.former() instanceof Batch former) {
            return whole(former);
        }
        Batch identities = change.removed();
        return new Rows(identities.size(), identities.column(0), column -> {
            if (column == schema.timeColumn()) {
                return identities.column(0);
            }
            return column == schema.keyColumn() ? identities.column(1) : null;
        });
    }

    private List<Area> stretches(Plan.Scan scan, List<Rows> listed) {
        List<Variable> columns = bounded(scan);
        long[] starts = starts(listed);
        List<Stretch> stretches =
                Stream.generate(() -> new Stretch(columns)).limit(starts.length).toList();
        for (Rows rows : listed) {
            @Nullable Vector[] vectors = new Vector[columns.size()];
            for (int i = 0; i < vectors.length; i++) {
                vectors[i] =
                        rows.columns.apply(scan.columns().get(scan.outputs().indexOf(columns.get(i))));
            }
            for (int row = 0; row < rows.size; row++) {
                int found = Arrays.binarySearch(starts, rows.clocks.getLong(row));
                stretches.get(found >= 0 ? found : -found - 2).add(vectors, row);
            }
        }
        return stretches.stream().map(Stretch::area).toList();
    }

    /** The first clock value of each stretch. One begins with each partition, and after each wide gap in a time series. */
    private long[] starts(List<Rows> listed) {
        long[] clocks = listed.stream()
                .flatMapToLong(rows -> IntStream.range(0, rows.size).mapToLong(rows.clocks::getLong))
                .sorted()
                .toArray();
        LongStream.Builder starts = LongStream.builder();
        long end = Long.MIN_VALUE;
        long gap = 0;
        for (int i = 0; i < clocks.length; i++) {
            boolean isNewPartition = i == 0 || (clocks[i] >= end && end != Long.MAX_VALUE);
            if (isNewPartition) {
                end = schema.isTimeSeries() ? schema.partitioning().next(clocks[i]) : Long.MAX_VALUE;
                gap = wideGap(clocks[i], end);
            }
            if (isNewPartition || clocks[i] - clocks[i - 1] > gap) {
                starts.add(clocks[i]);
            }
        }
        return starts.build().toArray();
    }

    private long wideGap(long from, long end) {
        List<PartitionInfo> partitions = schema.isTimeSeries() ? table.partitions(from, end - 1) : List.of();
        if (partitions.isEmpty()) {
            return Long.MAX_VALUE;
        }
        PartitionInfo partition = partitions.getFirst();
        return (long) ((partition.maxTime() - partition.minTime() + 1.0) / partition.rows() * ROWS_BETWEEN);
    }

    private Area between(Plan.Scan scan, Change.Span span) {
        return schema.isTimeSeries() && scan.variableOf(schema.timeColumn()) instanceof Variable time
                ? Area.EVERYTHING.where(time, new Bound.Times(span.from(), span.to()))
                : Area.EVERYTHING;
    }

    private static List<Variable> bounded(Plan.Scan scan) {
        return scan.outputs().stream()
                .filter(column -> Stretch.suits(column.type()) && !column.equals(scan.variableOf(ScanSpec.ARRIVAL)))
                .toList();
    }
}
