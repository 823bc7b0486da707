package io.kdb.sql.view.retain;

import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Variable;
import io.kdb.sql.plan.Plan;
import io.kdb.sql.plan.Plans;
import io.kdb.sql.rule.TimeRanges;
import io.kdb.sql.time.Period;
import io.kdb.store.column.Batch;
import io.kdb.store.schema.TableSchema;
import io.kdb.store.table.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;

/** What one step of a query needs of the rows that its one scan loses, to go on giving what it would with them. */
public sealed interface Remnant permits KeptRows, KeptStates {
    /** A step of the bound plan. */
    Plan step();

    Plan.Scan scan();

    /** The layout of a new table for it. */
    TableSchema schema();

    /** What to add to a table with some layout for the scan's rows in a period. */
    Plan kept(TableSchema layout, Period times);

    /** Turns a batch of {@link #kept} into rows of the table. */
    void encode(Batch kept, Consumer<Batch> stored);

    /** The step over the rows that the scan still has and those that a table stands for. */
    Plan reading(Table retained);

    /** The step over the scan's rows in a period. */
    default Plan during(Period times) {
        Plan.Scan scan = scan();
        Variable time =
                Objects.requireNonNull(scan.variableOf(scan.table().schema().timeColumn()));
        // The period comes first, so that a row outside it cannot raise an error.
        List<Expr> conditions = new ArrayList<>(
                List.of(TimeRanges.compare(time, ">=", times.from()), TimeRanges.compare(time, "<=", times.to())));
        conditions.addAll(scan.conditions());
        return Plans.mapScans(
                step(), _ -> new Plan.Scan(scan.table(), scan.outputs(), scan.columns(), conditions, false));
    }
}
