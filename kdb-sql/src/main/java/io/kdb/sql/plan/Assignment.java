package io.kdb.sql.plan;

import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Variable;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** Gives a variable the value of an expression. */
public record Assignment(Variable target, Expr value) {
    /** Passes each of the variables through as it is. */
    public static List<Assignment> identity(Collection<Variable> variables) {
        List<Assignment> assignments = new ArrayList<>(variables.size());
        variables.forEach(variable -> assignments.add(new Assignment(variable, variable)));
        return assignments;
    }

    public static List<Variable> targets(List<Assignment> assignments) {
        List<Variable> targets = new ArrayList<>(assignments.size());
        assignments.forEach(assignment -> targets.add(assignment.target));
        return targets;
    }

    public static List<Expr> values(List<Assignment> assignments) {
        List<Expr> values = new ArrayList<>(assignments.size());
        assignments.forEach(assignment -> values.add(assignment.value));
        return values;
    }

    public static Map<Variable, Expr> definitions(List<Assignment> assignments) {
        Map<Variable, Expr> definitions = new HashMap<>();
        assignments.forEach(assignment -> definitions.put(assignment.target, assignment.value));
        return definitions;
    }

    public static List<Assignment> map(List<Assignment> assignments, UnaryOperator<Expr> change) {
        List<Assignment> changed = new ArrayList<>(assignments.size());
        for (Assignment each : assignments) {
            changed.add(new Assignment(each.target, change.apply(each.value)));
        }
        return changed;
    }
}
