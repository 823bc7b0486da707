package io.kdb.sql.exec;

import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Exprs;
import io.kdb.sql.expr.Variable;
import io.kdb.sql.plan.Plan;
import io.kdb.sql.plan.ScanBounds;
import io.kdb.sql.time.Buckets;
import io.kdb.store.column.Batch;
import io.kdb.store.column.BatchCursor;
import io.kdb.store.schema.ScanSpec;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads a table in slices of time, and keeps the rows that pass the scan's conditions. */
final class TableScan extends Operator {
    private final QueryContext context;
    private long rowsRead;

    private TableScan(BatchCursor input, QueryContext context) {
        super(input);
        this.context = context;
    }

    static Parts parts(
            Plan.Scan scan, TimeSlices slices, Set<Variable> wanted, List<Buckets> alignment, QueryContext context) {
        ScanBounds bounds = slices.bounds();
        Expr condition = Exprs.and(bounds.residual());
        Set<Variable> tested = Exprs.variables(condition);
        List<Variable> layout = new ArrayList<>(scan.outputs());
        layout.removeIf(variable -> !wanted.contains(variable) && !tested.contains(variable));
        int[] columns = new int[layout.size()];
        Arrays.setAll(columns, i -> scan.columns().get(scan.outputs().indexOf(layout.get(i))));
        ScanSpec spec = new ScanSpec(columns, bounds.from(), bounds.to(), bounds.keys(), bounds.ranges());

        Parts parts;
        if (bounds.from() > bounds.to()) {
            parts = Parts.single(layout, () -> BatchCursor.EMPTY);
        } else if (scan.latestPerKey()) {
            parts = Parts.single(layout, () -> new TableScan(scan.table().scanLatest(spec), context));
        } else {
            long[] starts = slices.starts(alignment);
            parts = new Parts(layout, starts.length, part -> {
                long to = part + 1 < starts.length ? starts[part + 1] - 1 : bounds.to();
                return new TableScan(scan.table().scan(spec.between(starts[part], to)), context);
            });
        }
        return RowSteps.filter(parts, condition, wanted);
    }

    @Override
    public @Nullable Batch next() {
        context.checkCancelled();
        Batch batch = input.next();
        rowsRead += batch == null ? 0 : batch.size();
        return batch;
    }

    @Override
    public void close() {
        context.countRowsRead(rowsRead);
        rowsRead = 0;
        super.close();
    }
}
