package io.kdb.sql.expr;

import io.kdb.store.column.DataType;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Walking, rewriting and combining expressions. */
public final class Exprs {
    private static final int MAX_GROWTH = 2_000;

    private Exprs() {}

    public static List<Expr> children(Expr expr) {
        return switch (expr) {
            case Variable _, Literal _ -> List.of();
            case Expr.Call call -> call.arguments();
            case Expr.And and -> and.terms();
            case Expr.Or or -> or.terms();
            case Expr.In in -> List.of(in.value());
            case Expr.Coalesce coalesce -> coalesce.terms();
            case Expr.Bucket bucket -> List.of(bucket.time());
            case Expr.Case choice ->
                Stream.of(choice.conditions(), choice.results(), List.of(choice.otherwise()))
                        .flatMap(List::stream)
                        .toList();
        };
    }

    /** The same expression with {@code change} applied to each of its children. */
    public static Expr mapChildren(Expr expr, UnaryOperator<Expr> change) {
        return switch (expr) {
            case Variable _, Literal _ -> expr;
            case Expr.Call call -> new Expr.Call(call.operation(), map(call.arguments(), change), call.type());
            case Expr.And and -> new Expr.And(map(and.terms(), change), and.isOneCondition());
            case Expr.Or or -> new Expr.Or(map(or.terms(), change));
            case Expr.In in -> new Expr.In(change.apply(in.value()), in.candidates());
            case Expr.Coalesce coalesce -> new Expr.Coalesce(map(coalesce.terms(), change), coalesce.type());
            case Expr.Bucket bucket -> new Expr.Bucket(change.apply(bucket.time()), bucket.buckets());
            case Expr.Case choice ->
                new Expr.Case(
                        map(choice.conditions(), change),
                        map(choice.results(), change),
                        change.apply(choice.otherwise()),
                        choice.type());
        };
    }

    /** Replaces each variable that has a definition. */
    public static Expr substitute(Expr expr, Map<Variable, ? extends Expr> definitions) {
        if (expr instanceof Variable variable) {
            Expr definition = definitions.get(variable);
            return definition == null ? variable : definition;
        }
        return mapChildren(expr, child -> substitute(child, definitions));
    }

    /**
     * The same as {@link #substitute}, or {@code null} if that adds very much. A stack of subqueries that each use a
     * column twice would otherwise double the expression at every level.
     */
    public static @Nullable Expr substituteIfSmall(Expr expr, Map<Variable, ? extends Expr> definitions) {
        Expr result = substitute(expr, definitions);
        return size(result) <= size(expr) + MAX_GROWTH ? result : null;
    }

    private static long size(Expr expr) {
        long size = 1;
        for (Expr child : children(expr)) {
            size += size(child);
        }
        return size;
    }

    /** The variables that an expression reads, in order of appearance. */
    public static Set<Variable> variables(Expr expr) {
        Set<Variable> found = new LinkedHashSet<>();
        collectVariables(expr, found);
        return found;
    }

    public static void collectVariables(Expr expr, Set<Variable> into) {
        if (expr instanceof Variable variable) {
            into.add(variable);
        }
        for (Expr child : children(expr)) {
            collectVariables(child, into);
        }
    }

    public static <T extends Operation> void collectOperations(Expr expr, Class<T> kind, Set<T> into) {
        if (expr instanceof Expr.Call call && kind.isInstance(call.operation())) {
            into.add(kind.cast(call.operation()));
        }
        for (Expr child : children(expr)) {
            collectOperations(child, kind, into);
        }
    }

    /** Whether the expression or any part of it passes a test. */
    public static boolean contains(Expr expr, Predicate<Expr> test) {
        if (test.test(expr)) {
            return true;
        }
        for (Expr child : children(expr)) {
            if (contains(child, test)) {
                return true;
            }
        }
        return false;
    }

    public static boolean isVolatile(Expr expr) {
        return contains(
                expr, part -> part instanceof Expr.Call call && call.operation().isVolatile());
    }

    /** The conditions that must all hold for this one to hold. */
    public static List<Expr> conjuncts(Expr condition) {
        if (condition instanceof Expr.And and) {
            List<Expr> terms = new ArrayList<>();
            and.terms().forEach(term -> terms.addAll(conjuncts(term)));
            return terms;
        }
        return condition.equals(Literal.TRUE) ? List.of() : List.of(condition);
    }

    /** The same as the query has them: the two ends of a range stay together. */
    public static List<Expr> conditions(Expr condition) {
        if (condition instanceof Expr.And and && !and.isOneCondition()) {
            List<Expr> terms = new ArrayList<>();
            and.terms().forEach(term -> terms.addAll(conditions(term)));
            return terms;
        }
        return condition.equals(Literal.TRUE) ? List.of() : List.of(condition);
    }

    /** Marks the two ends of a range as one condition, unless they read different columns and may go different ways. */
    public static Expr asOneCondition(Expr range) {
        return range instanceof Expr.And and
                        && variables(and.terms().getFirst())
                                .equals(variables(and.terms().getLast()))
                ? new Expr.And(and.terms(), true)
                : range;
    }

    public static Expr and(List<Expr> conditions) {
        return switch (conditions.size()) {
            case 0 -> Literal.TRUE;
            case 1 -> conditions.getFirst();
            default -> new Expr.And(List.copyOf(conditions));
        };
    }

    public static List<DataType> types(List<? extends Expr> exprs) {
        List<DataType> types = new ArrayList<>(exprs.size());
        exprs.forEach(expr -> types.add(expr.type()));
        return types;
    }

    public static List<Expr> map(List<Expr> exprs, UnaryOperator<Expr> change) {
        List<Expr> changed = new ArrayList<>(exprs.size());
        for (Expr expr : exprs) {
            changed.add(change.apply(expr));
        }
        return changed;
    }
}
