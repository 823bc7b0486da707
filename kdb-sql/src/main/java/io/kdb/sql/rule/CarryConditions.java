package io.kdb.sql.rule;

import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Exprs;
import io.kdb.sql.expr.Literal;
import io.kdb.sql.expr.Variable;
import io.kdb.sql.plan.JoinKeys;
import io.kdb.sql.plan.JoinKind;
import io.kdb.sql.plan.Plan;
import io.kdb.store.column.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The part of {@link PushConditions} that repeats a condition on the other side of a join's equalities.
 *
 * <pre>
 * join on d.day = t.day               join on d.day = t.day
 *   d, where day = '2026-10-15'  ->     d, where day = '2026-10-15'
 *   t                                   t, where day = '2026-10-15'
 * </pre>
 *
 * It carries only comparisons with constants. They cannot fail on a row that the query would never have tested, and
 * cannot tell equal values apart.
 */
final class CarryConditions {
    private static final Set<String> TESTS = Set.of("=", "<>", "<", "<=", ">", ">=", "not");

    private CarryConditions() {}

    /** What follows for one side from conditions that every matching pair satisfies. */
    static List<Expr> across(List<Expr> known, Plan from, Plan to) {
        if (!RuleSwitches.CARRY_CONDITIONS.isOn()) {
            return List.of();
        }
        List<Expr> equalities = new ArrayList<>(known);
        addInnerConditions(from, equalities);
        equalities.removeIf(condition -> JoinKeys.equated(condition).isEmpty());
        List<Expr> carried = new ArrayList<>();
        for (Expr condition : known) {
            Set<Variable> columns = Exprs.variables(condition);
            if (columns.size() != 1 || !JoinKeys.isDecidedBy(from, condition) || !isPlain(condition)) {
                continue;
            }
            Variable column = columns.iterator().next();
            for (Expr equal : equalTo(column, equalities)) {
                if (JoinKeys.isDecidedBy(to, equal)) {
                    carried.add(Exprs.substitute(condition, Map.of(column, equal)));
                }
            }
        }
        return carried;
    }

    /** The conditions of the joins within a side that hold for all of its rows. */
    private static void addInnerConditions(Plan side, List<Expr> into) {
        if (side instanceof Plan.Join join) {
            if (join.kind() == JoinKind.INNER) {
                into.addAll(join.conditions());
            }
            if (!join.kind().keepsRight()) {
                addInnerConditions(join.left(), into);
            }
            if (!join.kind().keepsLeft()) {
                addInnerConditions(join.right(), into);
            }
        }
    }

    /** The column, and all that a chain of equalities ties to it. */
    private static List<Expr> equalTo(Variable column, List<Expr> conditions) {
        List<Expr> found = new ArrayList<>(List.of(column));
        for (int i = 0; i < found.size(); i++) {
            for (Expr condition : conditions) {
                List<Expr> pair = JoinKeys.equated(condition);
                if (pair.contains(found.get(i))) {
                    Expr other = pair.get(1 - pair.indexOf(found.get(i)));
                    if (!found.contains(other) && canStandFor(other, column)) {
                        found.add(other);
                    }
                }
            }
        }
        return found;
    }

    private static boolean canStandFor(Expr other, Variable column) {
        DataType type = column.type();
        boolean alike = type.equals(other.type())
                || (type.isText() && other.type().isText())
                || (type.isInteger() && other.type().isInteger());
        return alike && isPlain(other) && !Exprs.variables(other).isEmpty();
    }

    private static boolean isPlain(Expr expr) {
        boolean plain = switch (expr) {
            case Variable _, Literal _, Expr.And _, Expr.Or _, Expr.In _, Expr.Bucket _ -> true;
            case Expr.Call call -> TESTS.contains(call.name()) || SafeConditions.readsCalendar(call);
            default -> false;
        };
        return plain && Exprs.children(expr).stream().allMatch(CarryConditions::isPlain);
    }
}
