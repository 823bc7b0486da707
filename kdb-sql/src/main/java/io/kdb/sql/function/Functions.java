package io.kdb.sql.function;

import io.kdb.sql.error.Spelling;
import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.eval.Evaluators;
import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Exprs;
import io.kdb.sql.expr.Literal;
import io.kdb.sql.time.Period;
import io.kdb.store.column.DataType;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Binds calls of scalar functions and operators: finds the signature, converts the arguments, and folds constants. */
public final class Functions {
    private static final List<SqlFunction> ALL = Stream.of(
                    ArithmeticFunctions.ALL,
                    LogicFunctions.ALL,
                    MathFunctions.ALL,
                    TextFunctions.ALL,
                    PatternFunctions.ALL,
                    ArrayFunctions.ALL,
                    QuotingFunctions.ALL,
                    TimeFunctions.ALL,
                    CalendarFunctions.ALL)
            .flatMap(List::stream)
            .sorted(Comparator.comparing(SqlFunction::name))
            .toList();
    private static final Map<String, SqlFunction> BY_NAME = ALL.stream()
            .flatMap(declared -> declared.names().stream().map(name -> Map.entry(name, declared)))
            .collect(Collectors.toUnmodifiableMap(Map.Entry::getKey, Map.Entry::getValue));

    private Functions() {}

    /** Every function and operator, by name. */
    public static List<SqlFunction> all() {
        return ALL;
    }

    public static boolean exists(String name) {
        return BY_NAME.containsKey(name.toLowerCase(Locale.ROOT));
    }

    /** A call of a function by its name, or of an operator by its sign or words. Errors have no position. */
    public static Expr call(String name, List<Expr> arguments, FunctionContext context) {
        SqlFunction declared = BY_NAME.get(name.toLowerCase(Locale.ROOT));
        if (declared == null) {
            throw new SqlException(
                    SqlState.UNDEFINED_FUNCTION,
                    "unknown function '" + name + "'" + Spelling.suggestion(name, BY_NAME.keySet()));
        }
        return call(declared, arguments, context);
    }

    /** A call of a function that need not be in the registry. */
    public static Expr call(SqlFunction declared, List<Expr> arguments, FunctionContext context) {
        Signature best = null;
        long least = Coercions.IMPOSSIBLE;
        for (Signature signature : declared.signatures()) {
            long cost = signature.cost(arguments);
            if (cost < least) {
                best = signature;
                least = cost;
            }
        }
        if (best == null) {
            throw noSignature(declared, arguments);
        }
        return best.bind(declared.name(), arguments, context);
    }

    /** {@code value IN (candidates)}. */
    public static Expr in(Expr value, List<Expr> candidates, FunctionContext context) {
        if (candidates.size() == 1 || !candidates.stream().allMatch(Bound::isConstant)) {
            return or(candidates.stream()
                    .map(candidate -> Comparison.EQUAL.bind(value, candidate, context))
                    .toList());
        }
        List<Expr> possible = new ArrayList<>();
        for (Expr candidate : candidates) {
            Bound bound = Bound.of(candidate, value.type(), context.zone());
            if (bound == null || bound.side() == 0) {
                possible.add(bound == null ? candidate : bound.value());
            }
        }
        DataType type = Coercions.comparisonType(
                Stream.concat(Stream.of(value), possible.stream()).toList());
        List<Literal> constants = possible.stream()
                .map(candidate -> Evaluators.constant(Coercions.comparable(candidate, type, context)))
                .distinct()
                .toList();
        return fold(new Expr.In(Coercions.comparable(value, type, context), constants));
    }

    /** {@code time IN '2026-09'}. */
    public static Expr inPeriod(Expr time, String period, FunctionContext context) {
        Expr instant = Casts.implicit(time, DataType.TIMESTAMP, context);
        Period bounds = Period.parse(period, context.zone());
        return and(List.of(
                Comparison.GREATER_OR_EQUAL.bind(instant, new Literal(bounds.from(), DataType.TIMESTAMP), context),
                Comparison.LESS_OR_EQUAL.bind(instant, new Literal(bounds.to(), DataType.TIMESTAMP), context)));
    }

    public static Expr and(List<Expr> terms) {
        return connect(terms, Literal.TRUE, Literal.FALSE, Expr.And::new);
    }

    public static Expr or(List<Expr> terms) {
        return connect(terms, Literal.FALSE, Literal.TRUE, Expr.Or::new);
    }

    /** CASE, without the branches that constants rule out. Without {@code otherwise} the rest is NULL. */
    public static Expr choose(
            List<Expr> conditions, List<Expr> results, @Nullable Expr otherwise, FunctionContext context) {
        Expr rest = otherwise == null ? Literal.NULL : otherwise;
        DataType type = Casts.commonType(
                Stream.concat(results.stream(), Stream.of(rest)).toList());
        List<Expr> tests = new ArrayList<>();
        List<Expr> values = new ArrayList<>();
        for (int i = 0; i < conditions.size(); i++) {
            Expr test = condition(conditions.get(i));
            if (test.equals(Literal.TRUE)) {
                rest = results.get(i);
                break;
            }
            if (!(test instanceof Literal)) {
                tests.add(test);
                values.add(Casts.implicit(results.get(i), type, context));
            }
        }
        Expr last = Casts.implicit(rest, type, context);
        return tests.isEmpty() ? last : new Expr.Case(List.copyOf(tests), List.copyOf(values), last, type);
    }

    /** An expression's value, if its children are literals and it always gives the same. */
    static Expr fold(Expr expr) {
        boolean constant = Exprs.children(expr).stream().allMatch(Literal.class::isInstance);
        return constant && !Exprs.isVolatile(expr) ? Evaluators.constant(expr) : expr;
    }

    private static Expr connect(
            List<Expr> terms, Literal neutral, Literal deciding, Function<List<Expr>, Expr> connective) {
        List<Expr> kept = terms.stream()
                .map(Functions::condition)
                .filter(term -> !term.equals(neutral))
                .toList();
        if (kept.contains(deciding)) {
            return deciding;
        }
        return kept.isEmpty() ? neutral : kept.size() == 1 ? kept.getFirst() : fold(connective.apply(kept));
    }

    private static Expr condition(Expr expr) {
        return Casts.implicit(expr, DataType.BOOLEAN, new FunctionContext(ZoneOffset.UTC, 0));
    }

    private static SqlException noSignature(SqlFunction declared, List<Expr> arguments) {
        String name = declared.name();
        String types = arguments.stream().map(each -> each.type().toString()).collect(Collectors.joining(", "));
        return new SqlException(
                SqlState.UNDEFINED_FUNCTION,
                (Character.isLetter(name.charAt(0)) ? "function '" : "operator '") + name + "' does not take (" + types
                        + "); it has: " + String.join("; ", declared.usages()));
    }
}
