package io.kdb.sql.bind;

import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Exprs;
import io.kdb.sql.expr.Variable;
import io.kdb.sql.plan.Assignment;
import io.kdb.sql.plan.Plan;
import io.kdb.sql.plan.Plans;
import io.kdb.sql.plan.SortKey;
import io.kdb.store.column.DataType;
import java.util.List;

/** A query as far as it is bound: its plan, the names of the visible outputs, and the order of its rows. */
record Relation(Plan plan, Scope scope, RowOrder order) {
    /** A plan with two longs, never NULL, by which its rows compare: first by {@code time}, then by {@code sequence}. */
    record Sequenced(Plan plan, Variable time, Variable sequence) {}

    Relation withPlan(Plan other) {
        return new Relation(other, scope, order);
    }

    Relation withOrder(RowOrder other) {
        return new Relation(plan, scope, other);
    }

    Relation withSource(Source source) {
        return new Relation(plan, Scope.of(source), order);
    }

    Relation filter(Expr condition) {
        return withPlan(Plans.filter(plan, Exprs.conditions(condition)));
    }

    /** The relation with a plan that gives the rows in their order. */
    Relation sorted() {
        return order.keys().isEmpty() || isSorted(plan) ? this : withPlan(new Plan.Sort(plan, order.keys()));
    }

    Sequenced sequenced() {
        if (order.isPlainLongs()) {
            return new Sequenced(
                    plan,
                    order.keys().getFirst().variable(),
                    order.keys().getLast().variable());
        }
        Variable sequence = new Variable("$sequence", DataType.LONG);
        return new Sequenced(new Plan.Numbering(sorted().plan(), sequence), sequence, sequence);
    }

    /** The same rows in the order of a time column, in which a row without a time is the earliest. */
    Relation inOrderOf(Variable time) {
        return withOrder(
                order.after(List.of(new SortKey(time, false, !order.neverNull().contains(time))))
                        .withTime(time));
    }

    /** The last row for each distinct key. */
    Relation lastOfEach(List<Variable> keys) {
        Sequenced rows = sequenced();
        return withPlan(new Plan.Latest(rows.plan(), keys, rows.time(), rows.sequence()));
    }

    /** Drops the hidden columns. */
    BoundQuery visible() {
        List<Field> fields = scope.fields();
        List<Variable> columns = fields.stream().map(Field::variable).toList();
        return new BoundQuery(
                plan.outputs().equals(columns) ? plan : new Plan.Project(plan, Assignment.identity(columns)),
                fields.stream().map(Field::name).toList());
    }

    private boolean isSorted(Plan step) {
        return switch (step) {
            case Plan.Sort sort -> sort.keys().equals(order.keys());
            case Plan.Limit limit -> isSorted(limit.input());
            case Plan.Project project -> isSorted(project.input());
            case Plan.Filter filter -> isSorted(filter.input());
            case Plan.Boundary boundary -> isSorted(boundary.input());
            default -> false;
        };
    }
}
