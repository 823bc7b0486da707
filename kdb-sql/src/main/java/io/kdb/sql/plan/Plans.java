package io.kdb.sql.plan;

import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Exprs;
import io.kdb.sql.expr.Literal;
import io.kdb.sql.expr.Operation;
import io.kdb.sql.expr.Variable;
import io.kdb.store.column.Batch;
import io.kdb.store.column.BatchBuilder;
import io.kdb.store.column.Vector;
import io.kdb.store.table.Table;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Walking and rewriting plans. */
public final class Plans {
    /** One row without columns. */
    public static final Plan ONE_ROW = new Plan.Rows("one row", List.of(), new Batch(1, new Vector[0])::cursor);

    private Plans() {}

    /** Rows of expressions that read no column. Unless all are literals, each row is computed when the plan runs. */
    public static Plan values(List<Variable> outputs, List<List<Expr>> rows) {
        if (rows.stream().flatMap(List::stream).allMatch(Literal.class::isInstance)) {
            BatchBuilder constants = new BatchBuilder(Exprs.types(outputs));
            rows.forEach(row -> constants.appendRow(
                    row.stream().map(value -> ((Literal) value).value()).toArray()));
            return new Plan.Rows("VALUES", outputs, constants.build()::cursor);
        }
        List<Plan> computed = new ArrayList<>();
        for (List<Expr> row : rows) {
            computed.add(new Plan.Project(
                    ONE_ROW,
                    IntStream.range(0, row.size())
                            .mapToObj(i -> new Assignment(outputs.get(i), row.get(i)))
                            .toList()));
        }
        return new Plan.Union(computed);
    }

    public static List<Plan> inputs(Plan plan) {
        List<Plan> inputs = new ArrayList<>();
        mapInputs(plan, input -> {
            inputs.add(input);
            return input;
        });
        return inputs;
    }

    /** The same step with {@code change} applied to each of its inputs. */
    public static Plan mapInputs(Plan plan, UnaryOperator<Plan> change) {
        return switch (plan) {
            case Plan.Scan _, Plan.Rows _ -> plan;
            case Plan.Filter p -> new Plan.Filter(change.apply(p.input()), p.condition());
            case Plan.Project p -> new Plan.Project(change.apply(p.input()), p.assignments());
            case Plan.Aggregate p -> new Plan.Aggregate(change.apply(p.input()), p.keys(), p.calls(), p.step());
            case Plan.Latest p -> new Plan.Latest(change.apply(p.input()), p.keys(), p.time(), p.sequence());
            case Plan.Join p ->
                new Plan.Join(p.kind(), change.apply(p.left()), change.apply(p.right()), p.conditions(), p.holdsLeft());
            case Plan.TimeJoin p -> new Plan.TimeJoin(change.apply(p.left()), change.apply(p.right()), p.match());
            case Plan.Fill p -> new Plan.Fill(change.apply(p.input()), p.gaps());
            case Plan.FirstObservation p ->
                new Plan.FirstObservation(change.apply(p.input()), p.time(), p.bucket(), p.buckets());
            case Plan.Window p -> {
                Plan.Window changed = p.withInput(change.apply(p.input()));
                yield p.lookBack() instanceof LookBack(Plan rows, long before)
                        ? changed.withLookBack(new LookBack(change.apply(rows), before))
                        : changed;
            }
            case Plan.Sort p -> new Plan.Sort(change.apply(p.input()), p.keys());
            case Plan.Limit p -> new Plan.Limit(change.apply(p.input()), p.offset(), p.count());
            case Plan.Numbering p -> new Plan.Numbering(change.apply(p.input()), p.sequence());
            case Plan.Union p -> new Plan.Union(p.inputs().stream().map(change).toList(), p.time());
            case Plan.Series p -> new Plan.Series(change.apply(p.input()), p.runs(), p.ordinal(), p.zone());
            case Plan.Boundary p -> new Plan.Boundary(change.apply(p.input()), p.label(), p.notes());
        };
    }

    /** The same step with {@code change} applied to each expression that it computes. */
    public static Plan mapExpressions(Plan plan, UnaryOperator<Expr> change) {
        return switch (plan) {
            case Plan.Rows _, Plan.Latest _, Plan.Sort _, Plan.Limit _, Plan.Numbering _ -> plan;
            case Plan.Boundary _, Plan.Union _, Plan.Fill _, Plan.FirstObservation _ -> plan;
            case Plan.TimeJoin p ->
                new Plan.TimeJoin(
                        p.left(),
                        p.right(),
                        p.match()
                                .mapCalls(calls -> calls.stream()
                                        .map(call -> call.map(change))
                                        .toList()));
            case Plan.Join p ->
                new Plan.Join(p.kind(), p.left(), p.right(), Exprs.map(p.conditions(), change), p.holdsLeft());
            case Plan.Scan p ->
                new Plan.Scan(p.table(), p.outputs(), p.columns(), Exprs.map(p.conditions(), change), p.latestPerKey());
            case Plan.Window p ->
                p.withCalls(p.calls().stream().map(call -> call.map(change)).toList());
            case Plan.Filter p -> new Plan.Filter(p.input(), change.apply(p.condition()));
            case Plan.Project p -> new Plan.Project(p.input(), Assignment.map(p.assignments(), change));
            case Plan.Aggregate p ->
                new Plan.Aggregate(
                        p.input(),
                        Assignment.map(p.keys(), change),
                        p.calls().stream().map(call -> call.map(change)).toList(),
                        p.step());
            case Plan.Series p ->
                new Plan.Series(
                        p.input(), p.runs().stream().map(run -> run.map(change)).toList(), p.ordinal(), p.zone());
        };
    }

    /** The expressions that one step computes. */
    public static List<Expr> expressions(Plan plan) {
        List<Expr> exprs = new ArrayList<>();
        mapExpressions(plan, expr -> {
            exprs.add(expr);
            return expr;
        });
        return exprs;
    }

    /** The distinct operations of one kind in all steps of a plan, but not within its subqueries. */
    public static <T extends Operation> Set<T> operations(Plan plan, Class<T> kind) {
        Set<T> found = new LinkedHashSet<>();
        collectOperations(plan, kind, found);
        return found;
    }

    private static <T extends Operation> void collectOperations(Plan plan, Class<T> kind, Set<T> into) {
        for (Expr expr : expressions(plan)) {
            Exprs.collectOperations(expr, kind, into);
        }
        for (Plan input : inputs(plan)) {
            collectOperations(input, kind, into);
        }
    }

    /** Whether two runs of a plan on the same rows may differ. */
    public static boolean isVolatile(Plan plan) {
        return operations(plan, Operation.class).stream()
                .anyMatch(operation ->
                        operation instanceof Subquery subquery ? isVolatile(subquery.plan()) : operation.isVolatile());
    }

    /** Applies {@code change} to every step, inputs first. */
    public static Plan transform(Plan plan, UnaryOperator<Plan> change) {
        return change.apply(mapInputs(plan, input -> transform(input, change)));
    }

    public static Plan mapScans(Plan plan, Function<Plan.Scan, Plan> change) {
        return transform(plan, step -> step instanceof Plan.Scan scan ? change.apply(scan) : step);
    }

    /** The same plan over other versions of its tables, but for those in its subqueries. */
    public static Plan mapTables(Plan plan, UnaryOperator<Table> change) {
        return plan instanceof Plan.Scan scan
                ? new Plan.Scan(
                        change.apply(scan.table()),
                        scan.outputs(),
                        scan.columns(),
                        scan.conditions(),
                        scan.latestPerKey())
                : mapInputs(plan, input -> mapTables(input, change));
    }

    /** Every scan of a plan, and then those of its subqueries. */
    public static List<Plan.Scan> scans(Plan plan) {
        List<Plan.Scan> scans = new ArrayList<>();
        mapScans(plan, scan -> {
            scans.add(scan);
            return scan;
        });
        operations(plan, Subquery.class).forEach(subquery -> scans.addAll(scans(subquery.plan())));
        return scans;
    }

    /** The variables of its inputs that a step reads for its own work, apart from those that it only passes on. */
    private static Set<Variable> reads(Plan plan) {
        List<? extends Expr> exprs = switch (plan) {
            case Plan.Rows _, Plan.Limit _, Plan.Numbering _, Plan.Boundary _ -> List.of();
            case Plan.Union _, Plan.Series _ -> expressions(plan);
            case Plan.Scan p -> p.conditions();
            case Plan.Filter p -> List.of(p.condition());
            case Plan.Project p -> Assignment.values(p.assignments());
            case Plan.Aggregate p -> aggregateReads(p);
            case Plan.Latest p ->
                Stream.concat(p.keys().stream(), Stream.of(p.time(), p.sequence()))
                        .toList();
            case Plan.Join p -> p.conditions();
            case Plan.TimeJoin p -> p.match().reads();
            case Plan.Fill p -> p.gaps().reads();
            case Plan.FirstObservation p -> List.of(p.time());
            case Plan.Window p -> p.reads();
            case Plan.Sort p -> p.keys().stream().map(SortKey::variable).toList();
        };
        Set<Variable> variables = new HashSet<>();
        exprs.forEach(expr -> Exprs.collectVariables(expr, variables));
        return variables;
    }

    /** The variables that a step needs from its inputs, if {@code wanted} are needed from it. */
    public static Set<Variable> needs(Plan plan, Set<Variable> wanted) {
        Set<Variable> needed = reads(plan);
        if (!(plan instanceof Plan.Project || plan instanceof Plan.Aggregate)) {
            needed.addAll(wanted);
        }
        return needed;
    }

    /** The scan whose rows a plan gives one for one, through projections alone, if it is such a plan. */
    public static Plan.@Nullable Scan scanBelow(Plan plan) {
        return switch (plan) {
            case Plan.Scan scan -> scan;
            case Plan.Project project -> scanBelow(project.input());
            case Plan.Boundary boundary -> scanBelow(boundary.input());
            default -> null;
        };
    }

    /** An expression over a plan's outputs, written over the outputs of the first step that is no projection. One that would grow too large becomes a variable that no step has. */
    public static Expr inline(Plan plan, Expr expr) {
        return switch (plan) {
            case Plan.Project project ->
                Exprs.substituteIfSmall(expr, Assignment.definitions(project.assignments())) instanceof Expr below
                        ? inline(project.input(), below)
                        : new Variable("$unknown", expr.type());
            case Plan.Boundary boundary -> inline(boundary.input(), expr);
            default -> expr;
        };
    }

    /** The same below windows. A key such as {@code date_trunc('day', ts)} is computed once below them, and again above. */
    public static Expr inlineBelowWindows(Plan plan, Expr expr) {
        return plan instanceof Plan.Window window ? inlineBelowWindows(window.input(), expr) : inline(plan, expr);
    }

    /** The plan with its rows filtered, if there are conditions. */
    public static Plan filter(Plan plan, List<Expr> conditions) {
        return conditions.isEmpty() ? plan : new Plan.Filter(plan, Exprs.and(conditions));
    }

    private static List<Expr> aggregateReads(Plan.Aggregate aggregate) {
        List<Expr> exprs = new ArrayList<>(Assignment.values(aggregate.keys()));
        for (AggregateCall call : aggregate.calls()) {
            if (aggregate.step().readsStates()) {
                exprs.addAll(call.state());
            } else {
                exprs.addAll(call.arguments());
                exprs.add(call.filter());
            }
        }
        return exprs;
    }
}
