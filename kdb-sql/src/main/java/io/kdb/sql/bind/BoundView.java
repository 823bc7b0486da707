package io.kdb.sql.bind;

import io.kdb.sql.expr.Variable;
import io.kdb.sql.plan.Plan;
import io.kdb.store.column.BatchCursor;
import io.kdb.store.column.DataType;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;

/** The query of a view, bound, for a FROM item to read as it would a subquery. Each serves one such item. */
public final class BoundView {
    private final String name;
    private final Relation rows;

    BoundView(String name, Relation rows) {
        this.name = name;
        this.rows = rows;
    }

    /** The view's columns, in the order of its rows. */
    public Plan plan() {
        return rows.sorted().visible().plan();
    }

    public List<String> columnNames() {
        return rows.scope().fields().stream().map(Field::name).toList();
    }

    /** The same view, read from the rows that its {@link #plan} once gave. */
    public BoundView keptAs(Supplier<BatchCursor> kept) {
        List<Variable> columns = rows.visible().plan().outputs();
        Variable position = new Variable("$position", DataType.LONG);
        Plan plan = new Plan.Numbering(new Plan.Rows("the cached rows", columns, kept), position);
        Variable time = rows.order().time();
        RowOrder order = rows.order().keys().isEmpty() ? RowOrder.NONE : RowOrder.ofTable(null, position);
        boolean showsTime = time != null && columns.contains(time);
        return new BoundView(
                name,
                new Relation(plan, rows.scope(), showsTime ? order.withTime(Objects.requireNonNull(time)) : order));
    }

    Relation relation() {
        return rows.withPlan(new Plan.Boundary(rows.plan(), "view " + name, List.of()))
                .withSource(new Source(name, "view '" + name + "'", rows.scope().fields()));
    }
}
