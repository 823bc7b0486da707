package io.kdb.sql.view.rewrite;

import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Exprs;
import io.kdb.sql.expr.Literal;
import io.kdb.sql.expr.Variable;
import io.kdb.sql.plan.Range;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What follows from conditions that all hold. A "no" may also mean that it is too hard to tell. */
final class Conditions {
    private Conditions() {}

    /** A test that a value is one of some integers or texts. */
    private record OneOf(Expr subject, List<Literal> values) {
        static @Nullable OneOf of(Expr condition, String operator) {
            OneOf test = switch (condition) {
                case Expr.In in when operator.equals("=") -> new OneOf(in.value(), in.candidates());
                case Expr.Call call
                when call.name().equals(operator) && call.arguments().getLast() instanceof Literal value ->
                    new OneOf(call.arguments().getFirst(), List.of(value));
                default -> null;
            };
            return test != null && test.values.stream().allMatch(test::comparesByEquals) ? test : null;
        }

        private boolean comparesByEquals(Literal value) {
            return value.type().form() == subject.type().form()
                    && (value.value() instanceof Long || value.value() instanceof String);
        }

        boolean has(Literal other) {
            return values.stream().anyMatch(value -> Objects.equals(value.value(), other.value()));
        }
    }

    /** Whether they leave an expression just one value. */
    static boolean fix(List<Expr> given, Expr subject) {
        return given.stream()
                .anyMatch(condition -> OneOf.of(condition, "=") instanceof OneOf test
                        && test.subject.equals(subject)
                        && test.values.size() == 1);
    }

    static boolean imply(List<Expr> given, Expr wanted) {
        boolean byParts = switch (wanted) {
            case Expr.And and -> and.terms().stream().allMatch(term -> imply(given, term));
            case Expr.Or or -> or.terms().stream().anyMatch(term -> imply(given, term));
            default -> false;
        };
        return byParts || given.stream().anyMatch(condition -> implies(condition, wanted));
    }

    private static boolean implies(Expr given, Expr wanted) {
        if (given.equals(wanted)) {
            return true;
        }
        if (given instanceof Expr.Or or) {
            return or.terms().stream().allMatch(term -> imply(Exprs.conjuncts(term), wanted));
        }
        if (Range.of(given) instanceof Range narrow
                && (isNotNull(wanted, narrow.column()) || liesWithin(narrow, wanted))) {
            return true;
        }
        return OneOf.of(given, "=") instanceof OneOf test
                && (isNotNull(wanted, test.subject)
                        || test.values.stream().allMatch(value -> passes(test.subject, value, wanted)));
    }

    private static boolean passes(Expr subject, Literal value, Expr condition) {
        if (OneOf.of(condition, "=") instanceof OneOf allowed) {
            return allowed.subject.equals(subject) && allowed.has(value);
        }
        if (OneOf.of(condition, "<>") instanceof OneOf barred) {
            return barred.subject.equals(subject) && !barred.has(value);
        }
        return subject instanceof Variable column
                && value.value() instanceof Long number
                && liesWithin(new Range(column, number, number), condition);
    }

    private static boolean liesWithin(Range narrow, Expr condition) {
        return Range.of(condition) instanceof Range wide
                && wide.column().equals(narrow.column())
                && wide.intersect(narrow).equals(narrow);
    }

    private static boolean isNotNull(Expr condition, Expr subject) {
        return condition instanceof Expr.Call not
                && not.name().equals("not")
                && not.arguments().getFirst() instanceof Expr.Call test
                && test.name().equals("is_null")
                && test.arguments().getFirst().equals(subject);
    }
}
