package io.kdb.sql.exec;

import io.kdb.sql.expr.Exprs;
import io.kdb.sql.expr.Variable;
import io.kdb.sql.plan.Plan;
import io.kdb.sql.plan.ScanBounds;
import io.kdb.store.column.Batch;
import io.kdb.store.column.BatchCursor;
import io.kdb.store.schema.ScanSpec;
import io.kdb.store.table.KeyScan;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** Reads a table in slices of time, and keeps the rows that pass the scan's conditions. */
final class TableScan extends Operator {
    private final QueryContext context;
    private long rowsRead;

    TableScan(BatchCursor input, QueryContext context) {
        super(input);
        this.context = context;
    }

    /** @param joins narrow each part as it is opened */
    static Parts parts(
            Plan.Scan scan,
            TimeSlices slices,
            List<HeldKeys> joins,
            Set<Variable> wanted,
            TimeSlices.Demand demand,
            QueryContext context) {
        ScanBounds bounds = slices.bounds();
        List<Variable> layout = layoutOf(scan, bounds, wanted);
        ScanSpec spec = specOf(scan, bounds, layout);
        Parts parts;
        if (bounds.from() > bounds.to()) {
            parts = Parts.single(layout, () -> BatchCursor.EMPTY);
        } else if (scan.latestPerKey()) {
            parts = Parts.single(
                    layout, () -> new TableScan(scan.table().scanLatest(narrowed(scan, spec, joins)), context));
        } else {
            AtomicInteger begun = new AtomicInteger();
            long[] starts = slices.starts(demand, context);
            parts = new Parts(layout, starts.length, part -> {
                context.lanes().begin(begun.getAndIncrement());
                long to = part + 1 < starts.length ? starts[part + 1] - 1 : bounds.to();
                return new TableScan(
                        scan.table().scan(narrowed(scan, spec, joins).between(starts[part], to)), context);
            });
        }
        return RowSteps.filter(parts, Exprs.and(bounds.residual()), wanted);
    }

    /** The rows of some values of the table's key, as one part. Others come too if the table does not keep keys apart. */
    static Parts ofKeys(Plan.Scan scan, Set<@Nullable Object> keys, Set<Variable> wanted, QueryContext context) {
        ScanBounds bounds = ScanBounds.of(scan);
        List<Variable> layout = layoutOf(scan, bounds, wanted);
        ScanSpec spec = specOf(scan, bounds, layout).withKeys(ScanBounds.keysAmong(scan.table(), keys));
        Parts rows = Parts.single(
                layout,
                () -> bounds.from() > bounds.to()
                        ? BatchCursor.EMPTY
                        : new TableScan(scan.table().scan(spec), context));
        return RowSteps.filter(rows, Exprs.and(bounds.residual()), wanted);
    }

    /** The rows in parts of whole keys, each key's in time order; {@code null} if the table cannot be read so. */
    static @Nullable Parts byKey(Plan.Scan scan, KeyScan.Order order, Set<Variable> wanted, QueryContext context) {
        ScanBounds bounds = ScanBounds.of(scan);
        List<Variable> layout = layoutOf(scan, bounds, wanted);
        KeyScan keys = KeyScan.of(scan.table(), specOf(scan, bounds, layout), order);
        if (keys == null) {
            return null;
        }
        Parts parts = new Parts(layout, keys.ranges(), range -> new TableScan(keys.open(range), context));
        return RowSteps.filter(parts, Exprs.and(bounds.residual()), wanted);
    }

    private static ScanSpec narrowed(Plan.Scan scan, ScanSpec whole, List<HeldKeys> joins) {
        ScanSpec spec = whole;
        for (HeldKeys keys : joins) {
            spec = keys.narrow(scan.table(), spec);
        }
        return spec;
    }

    private static List<Variable> layoutOf(Plan.Scan scan, ScanBounds bounds, Set<Variable> wanted) {
        Set<Variable> needed = Exprs.variables(Exprs.and(bounds.residual()));
        needed.addAll(wanted);
        List<Variable> layout = new ArrayList<>(scan.outputs());
        layout.retainAll(needed);
        return layout;
    }

    private static ScanSpec specOf(Plan.Scan scan, ScanBounds bounds, List<Variable> layout) {
        int[] columns = new int[layout.size()];
        Arrays.setAll(columns, i -> scan.columns().get(scan.outputs().indexOf(layout.get(i))));
        return new ScanSpec(columns, bounds.from(), bounds.to(), bounds.keys(), bounds.ranges());
    }

    @Override
    public @Nullable Batch next() {
        context.checkCancelled();
        Batch batch = input.next();
        rowsRead += batch == null ? 0 : batch.size();
        return batch;
    }

    @Override
    public boolean isClusteredBy(int column) {
        return input.isClusteredBy(column);
    }

    @Override
    public void close() {
        context.countRowsRead(rowsRead);
        rowsRead = 0;
        super.close();
    }
}
