package io.kdb.sql.bind;

import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Variable;
import io.kdb.sql.plan.Assignment;
import io.kdb.sql.plan.Plan;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Builds a projection in which a column that only passes through stays the same variable. */
final class Projection {
    private final List<Assignment> assignments = new ArrayList<>();
    private final Map<Expr, Variable> computed = new HashMap<>();

    /** Adds an output, even if an equal one is there already. */
    Variable add(Expr value, String name) {
        Variable target = value instanceof Variable column && !computed.containsKey(column)
                ? column
                : new Variable(name, value.type());
        assignments.add(new Assignment(target, value));
        computed.putIfAbsent(value, target);
        return target;
    }

    /** The output that holds a value; it is added if there is none. */
    Variable variableFor(Expr value, String name) {
        Variable known = find(value);
        return known != null ? known : add(value, name);
    }

    void keep(Variable column) {
        variableFor(column, column.name());
    }

    @Nullable
    Variable find(Expr value) {
        return computed.get(value);
    }

    List<Assignment> assignments() {
        return List.copyOf(assignments);
    }

    Plan over(Plan input) {
        return Assignment.targets(assignments).equals(input.outputs()) ? input : new Plan.Project(input, assignments());
    }
}
