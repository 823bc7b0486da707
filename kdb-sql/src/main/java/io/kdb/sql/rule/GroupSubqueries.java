package io.kdb.sql.rule;

import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Exprs;
import io.kdb.sql.expr.Literal;
import io.kdb.sql.expr.Variable;
import io.kdb.sql.plan.Assignment;
import io.kdb.sql.plan.OuterValue;
import io.kdb.sql.plan.Plan;
import io.kdb.sql.plan.Plans;
import io.kdb.sql.plan.Subquery;
import io.kdb.store.column.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Computes a subquery that is correlated only by equalities once for all outer rows, which then look their key up.
 *
 * <pre>
 * subquery for each t.id                      subquery looked up by t.id
 *   aggregate avg(px)                 ->        aggregate avg(px) by id
 *     filter id = outer t.id                      scan fills
 *       scan fills
 * </pre>
 *
 * It declines where the only key is the symbol by which the table is stored, as each run then reads only its own rows.
 */
final class GroupSubqueries implements Rule {
    /**
     * A step that gives its rows for every key.
     *
     * @param counts set above an aggregate without keys, which has a row even for a key that is absent. A filter there
     *     only marks its rows in this column, or a key that it rejects could not be told from an absent one.
     */
    private record Keyed(
            Plan plan,
            List<Variable> keys,
            List<Expr> probes,
            @Nullable Variable counts) {
        Keyed with(Plan other) {
            return new Keyed(other, keys, probes, counts);
        }

        Keyed counting(Expr condition) {
            Variable mark = new Variable("$counts", DataType.BOOLEAN);
            return new Keyed(extend(plan, List.of(new Assignment(mark, condition))), keys, probes, mark);
        }

        List<Variable> carried() {
            return counts == null ? keys : concat(keys, List.of(counts));
        }
    }

    @Override
    public Plan apply(Plan plan) {
        return Subquery.mapAll(plan, subquery -> subquery.parameters().isEmpty() ? subquery : group(subquery));
    }

    private static Subquery group(Subquery subquery) {
        List<Plan.Limit> limits = new ArrayList<>();
        Keyed keyed = pullUp(withoutLimit(subquery.plan(), limits));
        if (keyed == null || isStoredBy(keyed)) {
            return subquery;
        }
        Keyed marked = keyed.counts == null ? keyed.counting(Literal.TRUE) : keyed;
        Plan rows = new Plan.Project(
                marked.plan,
                Assignment.identity(concat(marked.carried(), subquery.plan().outputs())));
        long offset = limits.isEmpty() ? 0 : limits.getFirst().offset();
        long count = limits.isEmpty() ? Long.MAX_VALUE : limits.getFirst().count();
        return subquery.withGrouped(new Subquery.Grouped(rows, keyed.probes, offset, count));
    }

    private static Plan withoutLimit(Plan plan, List<Plan.Limit> taken) {
        return switch (plan) {
            case Plan.Limit limit -> {
                taken.add(limit);
                yield limit.input();
            }
            case Plan.Project _, Plan.Boundary _ -> Plans.mapInputs(plan, input -> withoutLimit(input, taken));
            default -> plan;
        };
    }

    private static boolean isStoredBy(Keyed keyed) {
        Plan step = keyed.plan;
        Expr key = keyed.keys.size() == 1 ? keyed.keys.getFirst() : Literal.NULL;
        while (Plans.inputs(step).size() == 1) {
            key = step instanceof Plan.Project project
                    ? Exprs.substitute(key, Assignment.definitions(project.assignments()))
                    : key;
            step = Plans.inputs(step).getFirst();
        }
        return step instanceof Plan.Scan scan
                && key.type().equals(DataType.SYMBOL)
                && scan.table().schema().keyColumn() >= 0
                && key.equals(scan.variableOf(scan.table().schema().keyColumn()));
    }

    private static @Nullable Keyed pullUp(Plan plan) {
        if (OuterValue.readBy(plan).isEmpty()) {
            return new Keyed(plan, List.of(), List.of(), null);
        }
        List<Plan> inputs = Plans.inputs(plan);
        if (inputs.size() != 1 || !(pullUp(inputs.getFirst()) instanceof Keyed input)) {
            return null;
        }
        if (plan instanceof Plan.Filter filter) {
            return filter(input, filter.condition());
        }
        if (Plans.expressions(plan).stream().anyMatch(OuterValue::occursIn)) {
            return null;
        }
        return switch (plan) {
            case Plan.Boundary _, Plan.Sort _, Plan.Numbering _ -> input.with(Plans.mapInputs(plan, _ -> input.plan));
            case Plan.Project project ->
                input.with(new Plan.Project(
                        input.plan, concat(project.assignments(), Assignment.identity(input.carried()))));
            case Plan.Latest latest
            when input.counts == null ->
                input.with(new Plan.Latest(
                        input.plan, concat(latest.keys(), input.keys), latest.time(), latest.sequence()));
            case Plan.Aggregate aggregate
            when input.counts == null -> {
                List<Assignment> keys = concat(aggregate.keys(), Assignment.identity(input.keys));
                Keyed groups = input.with(new Plan.Aggregate(input.plan, keys, aggregate.calls()));
                yield aggregate.keys().isEmpty() ? groups.counting(Literal.TRUE) : groups;
            }
            default -> null;
        };
    }

    private static @Nullable Keyed filter(Keyed input, Expr condition) {
        if (input.counts != null) {
            return OuterValue.occursIn(condition) ? null : input.counting(Exprs.and(List.of(input.counts, condition)));
        }
        List<Expr> kept = new ArrayList<>();
        List<Assignment> keys = new ArrayList<>();
        List<Expr> probes = new ArrayList<>(input.probes);
        for (Expr term : Exprs.conjuncts(condition)) {
            if (OuterValue.equalityIn(term) instanceof OuterValue.Equality(Expr inner, Expr outer)) {
                keys.add(new Assignment(new Variable("$key", inner.type()), inner));
                probes.add(OuterValue.replace(outer, parameter -> parameter));
            } else if (OuterValue.occursIn(term)) {
                return null;
            } else {
                kept.add(term);
            }
        }
        Plan rows = extend(Plans.filter(input.plan, kept), keys);
        return new Keyed(rows, concat(input.keys, Assignment.targets(keys)), probes, null);
    }

    private static Plan extend(Plan plan, List<Assignment> more) {
        return new Plan.Project(plan, concat(Assignment.identity(plan.outputs()), more));
    }

    private static <T> List<T> concat(List<T> first, List<T> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }
}
