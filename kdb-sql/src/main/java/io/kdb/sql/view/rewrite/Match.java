package io.kdb.sql.view.rewrite;

import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Exprs;
import io.kdb.sql.expr.Variable;
import io.kdb.sql.plan.AggregateCall;
import io.kdb.sql.plan.Assignment;
import io.kdb.sql.plan.Plan;
import io.kdb.sql.plan.ScanBounds;
import io.kdb.sql.time.Period;
import io.kdb.store.schema.ScanSpec;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Fits one {@link Request} to one view. */
final class Match {
    private final Request request;
    private final Contents contents;
    private final Plan.Scan view;
    private final Period asked;
    private final Translation translation;
    private final Map<Variable, Expr> tableColumns = new HashMap<>();

    /** The request's conditions over the table's columns, but for its range of time. */
    private final List<Expr> conditions;

    private Match(Request request, Candidate candidate, ScanBounds bounds) {
        this.request = request;
        contents = candidate.contents();
        view = Plan.Scan.of(candidate.view());
        asked = new Period(bounds.from(), bounds.to());
        translation = new Translation(contents, view, asked);
        List<Variable> source = contents.source().columns();
        for (int column : request.scan().columns()) {
            tableColumns.put(
                    Objects.requireNonNull(request.scan().variableOf(column)),
                    column == ScanSpec.ARRIVAL ? source.getLast() : source.get(column));
        }
        conditions = bounds.residual().stream()
                .map(condition -> Exprs.substitute(condition, tableColumns))
                .toList();
    }

    /** How the view answers the request, for the times at which it is fresh; null if it cannot. */
    static @Nullable Splice of(Request request, Candidate candidate, ScanBounds bounds) {
        if (candidate.contents().groups() != null) {
            return request.grouping() == null ? null : new Match(request, candidate, bounds).splice();
        }
        Splice rows = new Match(request.grouping() == null ? request : request.ofScan(), candidate, bounds).splice();
        return rows == null || request.grouping() == null ? rows : rows.below(request.top());
    }

    private @Nullable Splice splice() {
        List<Expr> tests = translation.ofAll(conditions.stream()
                .filter(condition -> !Conditions.imply(contents.conditions(), condition))
                .toList());
        if (tests == null || !hasAllRows()) {
            return null;
        }
        Plan.Scan rows = new Plan.Scan(view.table(), view.outputs(), view.columns(), tests, false);
        return contents.groups() instanceof Contents.Groups groups
                        && request.grouping() instanceof Plan.Aggregate grouping
                ? ofGroups(rows, groups, grouping)
                : asStored(rows, tableColumns);
    }

    private boolean hasAllRows() {
        return contents.conditions().stream()
                        .allMatch(wanted -> contents.timeRange(wanted) != null || Conditions.imply(conditions, wanted))
                && contents.premises().stream().allMatch(this::holds);
    }

    /** Where it fails, the view has a row of the table in another bucket, so only one of them may have rows in the period. */
    private boolean holds(Nesting premise) {
        return premise.holdsIn(view.table(), asked)
                && premise.holdsIn(request.scan().table(), asked);
    }

    private @Nullable Splice ofGroups(Plan.Scan rows, Contents.Groups groups, Plan.Aggregate grouping) {
        List<Assignment> keys = Assignment.map(grouping.keys(), this::overTable);
        List<Expr> keyValues = Assignment.values(keys);
        if (translation.ofAll(keyValues) == null) {
            return null;
        }
        Measures measures =
                new Measures(contents, groups, translation, contents.hasOneRowPerBucketFor(keyValues, conditions));
        List<AggregateCall> calls =
                grouping.calls().stream().map(call -> call.map(this::overTable)).toList();
        if (!keys.isEmpty() && contents.hasOneRowFor(keyValues, conditions) && keepsBucketsApart(keyValues)) {
            Map<Variable, Expr> values = Assignment.definitions(keys);
            calls.forEach(
                    call -> values.put(call.result(), Objects.requireNonNullElse(measures.same(call), call.result())));
            if (asStored(rows, values) instanceof Splice splice) {
                return splice;
            }
        }
        List<AggregateCall> rolled =
                calls.stream().map(measures::rolledUp).filter(Objects::nonNull).toList();
        return rolled.size() < calls.size()
                ? null
                : Splice.ofStates(request, grouping, new Plan.Aggregate(rows, translated(keys), rolled));
    }

    /** Whether no group has rows in two buckets of the view, which might come from two parts of the plan. */
    private boolean keepsBucketsApart(List<Expr> keys) {
        return !(contents.time() instanceof Expr time)
                || keys.stream().map(Contents::dateAsBucket).anyMatch(time::equals);
    }

    /** Each row of the view is one of the answer. */
    private @Nullable Splice asStored(Plan.Scan rows, Map<Variable, Expr> values) {
        List<Assignment> outputs = Assignment.map(request.outputs(), output -> Exprs.substitute(output, values));
        return translation.ofAll(Assignment.values(outputs)) == null
                ? null
                : Splice.ofRows(request, new Plan.Project(rows, translated(outputs)));
    }

    private List<Assignment> translated(List<Assignment> assignments) {
        return Assignment.map(assignments, value -> Objects.requireNonNull(translation.of(value)));
    }

    private Expr overTable(Expr expr) {
        return Exprs.substitute(request.overScan(expr), tableColumns);
    }
}
