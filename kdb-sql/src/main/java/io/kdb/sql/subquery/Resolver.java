package io.kdb.sql.subquery;

import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Exprs;
import io.kdb.sql.plan.Plan;
import io.kdb.sql.plan.Plans;
import io.kdb.sql.plan.Subquery;
import io.kdb.store.column.DataType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Makes a plan with subqueries runnable. An uncorrelated one is run, and its value takes its place, so that scans prune
 * on it as on any constant. A correlated one becomes an operation that all the query's threads share.
 */
public final class Resolver {
    private final Host host;
    private final Map<Subquery, Answers> answers = new HashMap<>();
    private final Map<Subquery, Members> members = new HashMap<>();

    public Resolver(Host host) {
        this.host = host;
    }

    public Plan resolve(Plan plan) {
        return Plans.transform(plan, step -> Plans.mapExpressions(step, this::resolve));
    }

    private Expr resolve(Expr expr) {
        Expr resolved = Exprs.mapChildren(expr, this::resolve);
        if (!(resolved instanceof Expr.Call(Subquery subquery, List<Expr> arguments, DataType type))) {
            return Folding.fold(resolved);
        }
        if (subquery.kind() == Subquery.Kind.IN) {
            if (!members.containsKey(subquery)) {
                members.put(subquery, new Members(resolve(subquery.plan()), host));
            }
            return Folding.fold(Objects.requireNonNull(members.get(subquery)).test(arguments.getFirst()));
        }
        if (!answers.containsKey(subquery)) {
            answers.put(subquery, new Answers(subquery.mapPlans(this::resolve), this::resolve, type, host));
        }
        return Folding.fold(new Expr.Call(Objects.requireNonNull(answers.get(subquery)), arguments, type));
    }
}
