package io.kdb.sql.bind;

import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.eval.Evaluators;
import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Exprs;
import io.kdb.sql.expr.Literal;
import io.kdb.sql.function.ArrayExpressions;
import io.kdb.sql.function.Casts;
import io.kdb.sql.function.FunctionContext;
import io.kdb.sql.function.Functions;
import io.kdb.sql.function.NamedCasts;
import io.kdb.sql.function.Placeholder;
import io.kdb.sql.function.Quantifiers;
import io.kdb.sql.function.TypeNames;
import io.kdb.sql.syntax.CallOptions;
import io.kdb.sql.syntax.Expression;
import io.kdb.sql.syntax.Expressions;
import io.kdb.sql.syntax.TypeName;
import io.kdb.store.column.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Expressions in one scope and at one {@link Level}. The registry of functions does the typing and the folding. */
final class ExpressionBinder {
    /** The words that stand for a call where no column has their name. */
    private static final Map<String, String> BARE_FUNCTIONS = Map.of(
            "current_catalog",
            "current_database",
            "current_schema",
            "current_schema",
            "current_user",
            "current_user",
            "current_role",
            "current_user",
            "user",
            "current_user",
            "session_user",
            "session_user");

    /** The types whose names PostgreSQL also has as functions: {@code date(ts)}. */
    private static final Set<String> CAST_FUNCTIONS =
            Set.of("bool", "date", "float4", "float8", "int2", "int4", "int8", "name", "oid", "text", "timestamptz");

    private final BindContext context;
    private final FunctionContext functions;
    private final Scope scope;
    private final Level level;
    private final @Nullable SelectList aliases;
    private final Predicates predicates;
    private final PlanSize size = new PlanSize();

    ExpressionBinder(BindContext context, Scope scope, Level level) {
        this(context, scope, level, null);
    }

    private ExpressionBinder(BindContext context, Scope scope, Level level, @Nullable SelectList aliases) {
        this.context = context;
        this.functions = context.functions();
        this.scope = scope;
        this.level = level;
        this.aliases = aliases;
        this.predicates = new Predicates(functions, this::part);
    }

    static ExpressionBinder ofRows(BindContext context, Scope scope, String clause) {
        return new ExpressionBinder(context, scope, new Level.EachRow(clause));
    }

    static ExpressionBinder ofConstants(BindContext context, String clause) {
        return ofRows(context, Scope.EMPTY, clause);
    }

    /** A binder in which a name that is no usable column of FROM may be that of an item. */
    ExpressionBinder withAliases(SelectList list) {
        return new ExpressionBinder(context, scope, level, list);
    }

    Expr bind(Expression expression) {
        Expr bound = part(expression);
        level.check(bound);
        return bound;
    }

    Expr bind(SelectList.Item item) {
        Expr bound = switch (item) {
            case SelectList.Expanded expanded -> level.column(expanded.column(), item.at());
            case SelectList.Written written -> part(written.value());
        };
        level.check(bound);
        return bound;
    }

    Expr condition(Expression expression, String clause) {
        return predicates.truth(bind(expression), expression.at(), clause);
    }

    /** The value of an expression in an empty scope, as it is written. The type is only for a parameter without one. */
    Literal unconverted(Expression expression, DataType expected) {
        return Evaluators.constant(Placeholder.expecting(bindConstant(expression), expected));
    }

    Literal constant(Expression expression, DataType type) {
        try {
            return Evaluators.constant(Casts.assign(bindConstant(expression), type, functions));
        } catch (SqlException e) {
            throw e.at(expression.at());
        }
    }

    /** Only its value gets into the plan, so nothing later could tell that the next binding may have another. */
    private Expr bindConstant(Expression expression) {
        Expr bound = bind(expression);
        if (Exprs.isVolatile(bound) && functions.nowNanos() == FunctionContext.NO_CLOCK) {
            throw new SqlException(
                    SqlState.FEATURE_NOT_SUPPORTED,
                    expression.at(),
                    "a view that follows its tables cannot use random(): its rows would change without a commit; give"
                            + " it a schedule with REFRESH EVERY, AFTER or MANUAL");
        }
        return bound;
    }

    /** A piece of an expression, which its level has yet to check as a whole. */
    Expr part(Expression expression) {
        try {
            long before = size.counted();
            Expr bound = translate(expression);
            size.count(bound, before, SubqueryBinder.isSubquery(expression));
            return level.recognise(bound);
        } catch (SqlException e) {
            throw e.at(expression.at());
        }
    }

    private Expr translate(Expression expression) {
        return switch (expression) {
            case Expression.NullLiteral _ -> Literal.NULL;
            case Expression.BooleanLiteral literal -> literal.value() ? Literal.TRUE : Literal.FALSE;
            case Expression.NumberLiteral literal -> Literals.number(literal.text());
            case Expression.StringLiteral literal -> new Literal(literal.value(), DataType.STRING);
            case Expression.TypedLiteral literal -> cast(new Literal(literal.text(), DataType.STRING), literal.type());
            case Expression.Parameter parameter -> Literals.parameter(parameter.number(), context.parameters());
            case Expression.ColumnName column -> column(column);
            case Expression.Negate negate -> call("-", negate.operand());
            case Expression.Binary binary -> binary(binary);
            case Expression.Not not -> predicates.not(predicates.condition(not.operand(), "NOT"));
            case Expression.And and -> Functions.and(predicates.conditions(and.operands(), "AND"));
            case Expression.Or or -> Functions.or(predicates.conditions(or.operands(), "OR"));
            case Expression.Is is -> predicates.is(is);
            case Expression.Between between -> predicates.between(between);
            case Expression.InList in -> predicates.in(in);
            case Expression.InPeriod in -> predicates.inPeriod(in);
            case Expression.Like like -> predicates.like(like);
            case Expression.Case choice -> choice(choice);
            case Expression.Cast cast -> cast(part(cast.operand()), cast.type());
            case Expression.FunctionCall call -> function(call);
            case Expression.Default _ ->
                throw new SqlException(SqlState.SYNTAX_ERROR, "DEFAULT is only a value of INSERT or UPDATE");
            case Expression.Row _ ->
                throw new SqlException(
                        SqlState.SYNTAX_ERROR, "a row of values in brackets can only be compared with another");
            case Expression.ArrayOf array -> ArrayExpressions.of(parts(array.elements()), functions);
            case Expression.Subscript part -> subscript(part);
            case Expression.FieldOf field -> ArrayExpressions.field(part(field.operand()), field.name(), functions);
            case Expression.QuantifiedArray test ->
                Quantifiers.bind(
                        test.operator().symbol(), part(test.operand()), test.all(), part(test.array()), functions);
            case Expression.ArrayQuery _,
                    Expression.Subquery _,
                    Expression.Exists _,
                    Expression.InQuery _,
                    Expression.Quantified _ -> SubqueryBinder.bind(expression, context, this);
        };
    }

    private Expr column(Expression.ColumnName column) {
        if (find(column) instanceof Expr value) {
            return value;
        }
        String function =
                column.qualifier() == null ? BARE_FUNCTIONS.get(column.name().toLowerCase(Locale.ROOT)) : null;
        return function != null ? call(function) : scope.resolve(column).variable();
    }

    private Expr subscript(Expression.Subscript subscript) {
        List<Expr> arguments = parts(Expressions.children(subscript));
        arguments.set(0, ArrayExpressions.required(arguments.getFirst(), "a subscript", functions));
        return Functions.call(subscript.last() == null ? "array_element" : "array_slice", arguments, functions);
    }

    /** What a name means here, or else in the queries around this one. */
    @Nullable
    Expr find(Expression.ColumnName column) {
        Field field = scope.find(column);
        boolean usable = field != null && level.offers(field.variable());
        SelectList.Item item = aliases == null || usable ? null : aliases.named(column);
        if (item != null) {
            return new ExpressionBinder(context, scope, level).bind(item);
        }
        if (field != null) {
            return level.column(field.variable(), column.at());
        }
        Correlation outer = context.enclosing().correlation();
        return outer == null || scope.claims(column) ? null : outer.find(column);
    }

    private Expr binary(Expression.Binary binary) {
        return switch (binary.operator()) {
            case EQUAL, NOT_EQUAL, LESS, LESS_OR_EQUAL, GREATER, GREATER_OR_EQUAL ->
                predicates.compare(binary.operator(), binary.left(), binary.right());
            case AT_TIME_ZONE -> call("timezone", binary.right(), binary.left());
            case SUBTRACT -> subtract(part(binary.left()), part(binary.right()));
            default -> call(binary.operator().symbol(), binary.left(), binary.right());
        };
    }

    private Expr subtract(Expr left, Expr right) {
        return Functions.call("-", List.of(left, Placeholder.takenFrom(left, right)), functions);
    }

    private Expr choice(Expression.Case choice) {
        Expr operand = choice.operand() == null ? null : part(choice.operand());
        List<Expr> conditions = new ArrayList<>();
        List<Expr> results = new ArrayList<>();
        for (Expression.When branch : choice.branches()) {
            conditions.add(
                    operand == null
                            ? predicates.condition(branch.test(), "WHEN")
                            : predicates.call("=", operand, part(branch.test())));
            results.add(part(branch.result()));
        }
        return Functions.choose(
                conditions, results, choice.otherwise() == null ? Literal.NULL : part(choice.otherwise()), functions);
    }

    private Expr cast(Expr value, TypeName name) {
        if (context.catalog().cast(value, name) instanceof Expr special) {
            return special;
        }
        DataType type;
        try {
            type = TypeNames.resolve(name.name(), name.arguments());
        } catch (SqlException e) {
            throw e.at(name.at());
        }
        return NamedCasts.bind(value, name.name(), name.arguments(), type, functions);
    }

    private Expr function(Expression.FunctionCall call) {
        if (Windows.isWindowCall(call)) {
            return level.window(call);
        }
        if (Grouping.isAggregate(call)) {
            return level.aggregate(call);
        }
        if (CAST_FUNCTIONS.contains(call.name())
                && call.arguments().size() == 1
                && call.options().equals(CallOptions.NONE)) {
            return cast(
                    part(call.arguments().getFirst()),
                    new TypeName(call.at(), call.name().toUpperCase(Locale.ROOT), List.of()));
        }
        SetFunction set = SetFunction.find(call.name());
        if (!call.options().equals(CallOptions.NONE) && (set != null || Functions.exists(call.name()))) {
            throw new SqlException(
                    SqlState.WRONG_OBJECT_TYPE,
                    call.name() + "() is not an aggregate, so it takes no *, DISTINCT, ORDER BY or FILTER");
        }
        return set != null
                ? level.set(set, call)
                : call(call.name(), call.arguments().toArray(Expression[]::new));
    }

    private Expr call(String name, Expression... arguments) {
        List<Expr> bound = parts(List.of(arguments));
        return scalarCall(name, bound, context) instanceof Expr value ? value : Functions.call(name, bound, functions);
    }

    /** A call of a built-in function or of one of the catalog's; {@code null} if neither has the name. */
    static @Nullable Expr scalarCall(String name, List<Expr> arguments, BindContext context) {
        return Functions.exists(name)
                ? Functions.call(name, arguments, context.functions())
                : context.catalog().function(name, arguments);
    }

    private List<Expr> parts(List<Expression> expressions) {
        List<Expr> bound = new ArrayList<>(expressions.size());
        for (Expression expression : expressions) {
            bound.add(part(expression));
        }
        return bound;
    }
}
