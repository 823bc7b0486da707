package io.kdb.sql.view.definition;

import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Exprs;
import io.kdb.sql.expr.Variable;
import io.kdb.sql.plan.AggregateCall;
import io.kdb.sql.plan.Assignment;
import io.kdb.sql.plan.Plan;
import io.kdb.sql.plan.Plans;
import io.kdb.sql.window.WindowCall;
import io.kdb.store.schema.ColumnSchema;
import io.kdb.store.schema.ScanSpec;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Where the columns of a plan come from, for a plan that is a chain of filters, projections, aggregates and windows. */
final class Lineage {
    private final Map<Variable, Expr> definitions = new HashMap<>();
    private final List<Expr> expressions = new ArrayList<>();
    private final List<Plan.Aggregate> aggregates = new ArrayList<>();
    private final List<Plan.Window> windows = new ArrayList<>();
    private final Plan.Scan scan;
    private boolean isChain = true;

    Lineage(Plan plan) {
        scan = Plans.scans(plan).getFirst();
        visit(plan);
    }

    Plan.Scan scan() {
        return scan;
    }

    List<Plan.Aggregate> aggregates() {
        return aggregates;
    }

    List<Plan.Window> windows() {
        return windows;
    }

    /** Whether the plan has no other kinds of steps, which would make a row depend on rows outside its group. */
    boolean isChain() {
        return isChain;
    }

    /** A column in terms of the scan's columns and the aggregates' results. */
    Expr origin(Variable variable) {
        return definitions.getOrDefault(variable, variable);
    }

    /** Every expression that the plan computes, and every part of those. */
    Stream<Expr> parts() {
        return expressions.stream().flatMap(Lineage::parts);
    }

    /** The columns of the table that the plan's expressions read, in the order of their uses. */
    List<ColumnSchema> columnsRead() {
        return parts().filter(scan.outputs()::contains)
                .map(variable -> scan.columns().get(scan.outputs().indexOf(variable)))
                .filter(column -> column != ScanSpec.ARRIVAL)
                .map(scan.table().schema().columns()::get)
                .toList();
    }

    private static Stream<Expr> parts(Expr expr) {
        return Stream.concat(Stream.of(expr), Exprs.children(expr).stream().flatMap(Lineage::parts));
    }

    private void visit(Plan plan) {
        Plans.inputs(plan).forEach(this::visit);
        switch (plan) {
            case Plan.Scan source -> expressions.addAll(source.conditions());
            case Plan.Filter filter -> expressions.add(filter.condition());
            case Plan.Project project -> project.assignments().forEach(this::define);
            case Plan.Aggregate aggregate -> {
                aggregates.add(aggregate);
                aggregate.keys().forEach(this::define);
                for (AggregateCall call : aggregate.calls()) {
                    expressions.addAll(call.arguments());
                    expressions.add(call.filter());
                }
            }
            case Plan.Window window -> {
                windows.add(window);
                expressions.addAll(window.partitionBy());
                for (WindowCall call : window.calls()) {
                    expressions.addAll(call.arguments());
                    expressions.add(call.filter());
                }
            }
            default -> isChain = false;
        }
    }

    private void define(Assignment assignment) {
        expressions.add(assignment.value());
        definitions.put(assignment.target(), Exprs.substitute(assignment.value(), definitions));
    }
}
