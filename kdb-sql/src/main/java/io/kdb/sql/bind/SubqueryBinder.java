package io.kdb.sql.bind;

import io.kdb.sql.aggregate.Aggregates;
import io.kdb.sql.aggregate.BasicAggregates;
import io.kdb.sql.budget.Allowance;
import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Exprs;
import io.kdb.sql.expr.Literal;
import io.kdb.sql.expr.Variable;
import io.kdb.sql.function.ArrayValue;
import io.kdb.sql.function.Casts;
import io.kdb.sql.function.Functions;
import io.kdb.sql.plan.AggregateCall;
import io.kdb.sql.plan.Assignment;
import io.kdb.sql.plan.OuterValue;
import io.kdb.sql.plan.Plan;
import io.kdb.sql.plan.Plans;
import io.kdb.sql.plan.Subquery;
import io.kdb.sql.print.Printer;
import io.kdb.sql.syntax.BinaryOperator;
import io.kdb.sql.syntax.Expression;
import io.kdb.sql.syntax.Query;
import io.kdb.store.column.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * One subquery in an expression. IN, ANY and ALL are written in terms of EXISTS and scalar subqueries over its rows,
 * except for the plain uncorrelated IN, which becomes a set.
 */
final class SubqueryBinder {
    private static final Literal UNKNOWN = new Literal(null, DataType.BOOLEAN);

    private final BindContext context;
    private final Function<Expression, Expr> operands;
    private final Predicates predicates;
    private final Correlation correlation;
    private final Query query;
    private final Relation relation;
    private final Plan rows;
    private final long planBytes;
    private int uses;

    /** Equal for two subqueries with the same rows, so that one in GROUP BY is recognised in the select list. */
    private final Object identity;

    private SubqueryBinder(Query query, BindContext context, ExpressionBinder outer) {
        this.context = context;
        this.query = query;
        operands = outer::part;
        predicates = new Predicates(context.functions(), operands);
        correlation = new Correlation(outer::find);
        BindContext inner = context.within(new Enclosing(context.enclosing().with(), correlation));
        long before = Allowance.current().spent();
        relation = new QueryBinder(inner).bind(query);
        planBytes = Allowance.current().spent() - before;
        rows = relation.visible().plan();
        identity = List.of(context, Plans.isVolatile(rows) ? query : Printer.print(query));
    }

    static boolean isSubquery(Expression expression) {
        return expression instanceof Expression.Subquery
                || expression instanceof Expression.ArrayQuery
                || expression instanceof Expression.Exists
                || expression instanceof Expression.InQuery
                || expression instanceof Expression.Quantified;
    }

    static Expr bind(Expression expression, BindContext context, ExpressionBinder outer) {
        return switch (expression) {
            case Expression.Subquery scalar -> new SubqueryBinder(scalar.query(), context, outer).scalar();
            case Expression.ArrayQuery array -> new SubqueryBinder(array.query(), context, outer).array();
            case Expression.Exists exists ->
                new SubqueryBinder(exists.query(), context, outer).exists("any", Literal.TRUE);
            case Expression.InQuery in ->
                new SubqueryBinder(in.query(), context, outer)
                        .quantified(
                                in.operand(),
                                in.negated() ? BinaryOperator.NOT_EQUAL : BinaryOperator.EQUAL,
                                in.negated());
            case Expression.Quantified test ->
                new SubqueryBinder(test.query(), context, outer)
                        .quantified(test.operand(), test.operator(), test.all());
            default -> throw new IllegalArgumentException("no subquery: " + expression);
        };
    }

    private Expr scalar() {
        checkWidth(1);
        return value("value", rows, rows.outputs().getFirst());
    }

    private Expr array() {
        checkWidth(1);
        Relation.Sequenced ordered = relation.sequenced();
        List<AggregateCall> calls = new ArrayList<>();
        Expr all = Aggregates.bind(
                "array_agg",
                List.of(rows.outputs().getFirst()),
                Aggregates.Options.NONE,
                List.of(ordered.time(), ordered.sequence()),
                context.functions(),
                (aggregation, arguments) -> {
                    calls.add(AggregateCall.of(
                            new Variable("array", aggregation.type()), aggregation, arguments, Literal.TRUE));
                    return calls.getLast().result();
                });
        Expr found = value("array", new Plan.Aggregate(ordered.plan(), List.of(), calls), all);
        return predicates.call("coalesce", found, new Literal(ArrayValue.EMPTY, all.type()));
    }

    /** {@code x > ALL (rows)} is {@code NOT (x <= ANY (rows))}. */
    private Expr quantified(Expression operand, BinaryOperator operator, boolean all) {
        List<Expression> written = operand instanceof Expression.Row row ? row.values() : List.of(operand);
        checkWidth(written.size());
        List<Expr> values = new ArrayList<>();
        List<Expr> columns = new ArrayList<>();
        for (int i = 0; i < written.size(); i++) {
            Expr value = operands.apply(written.get(i));
            Expr column = rows.outputs().get(i);
            DataType type = Casts.commonType(List.of(value, column));
            values.add(comparable(value, type));
            columns.add(comparable(column, type));
        }
        String sign = all ? opposite(operator) : operator.symbol();
        if (values.size() > 1 && !sign.equals("=")) {
            throw new SqlException(
                    SqlState.FEATURE_NOT_SUPPORTED, "a row of values can meet a subquery only with IN or NOT IN");
        }
        Expr any;
        if (values.size() == 1 && isOneRow(rows)) {
            any = predicates.call(sign, values.getFirst(), value("value", rows, columns.getFirst()));
        } else {
            any = sign.equals("=") ? in(values, columns) : any(sign, values.getFirst(), columns.getFirst());
        }
        return all ? predicates.not(any) : any;
    }

    private Expr in(List<Expr> values, List<Expr> columns) {
        if (values.size() == 1 && OuterValue.readBy(rows).isEmpty()) {
            Expr column = columns.getFirst();
            Plan distinct = new Plan.Aggregate(rows, List.of(output(column)), List.of());
            Subquery set =
                    new Subquery(List.of(identity, "in", column.type()), Subquery.Kind.IN, distinct, List.of(), null);
            return new Expr.Call(set, values, DataType.BOOLEAN);
        }
        Expr equal = Functions.and(IntStream.range(0, values.size())
                .mapToObj(i -> predicates.call("=", columns.get(i), correlation.pass(values.get(i))))
                .toList());
        // Without a match, the answer is unknown if a NULL on either side hides what might be one.
        Expr anyNull = Functions.or(List.of(anyNull(values), exists("null", anyNull(columns))));
        Expr hidden =
                values.size() == 1 ? exists("any", Literal.TRUE) : exists("unknown", predicates.call("is_null", equal));
        return Functions.or(List.of(exists("equal", equal), Functions.and(List.of(UNKNOWN, anyNull, hidden))));
    }

    /** A value is below some row if it is below the greatest, and differs from some if it does from either extreme. */
    private Expr any(String sign, Expr value, Expr column) {
        List<Expr> tests = new ArrayList<>();
        if (sign.contains("<")) {
            tests.add(predicates.call(sign, value, extreme("max", column)));
        }
        if (sign.contains(">")) {
            tests.add(predicates.call(sign, value, extreme("min", column)));
        }
        tests.add(Functions.and(List.of(UNKNOWN, exists("null", anyNull(List.of(column))))));
        return Functions.and(List.of(exists("any", Literal.TRUE), Functions.or(tests)));
    }

    private Expr extreme(String name, Expr column) {
        Variable result = new Variable(name, column.type());
        AggregateCall call = AggregateCall.of(
                result, BasicAggregates.extreme(column.type(), name.equals("max")), List.of(column), Literal.TRUE);
        return value(name, new Plan.Aggregate(rows, List.of(), List.of(call)), result);
    }

    private Expr exists(String role, Expr condition) {
        Plan matching = new Plan.Project(Plans.filter(rows, Exprs.conjuncts(condition)), List.of());
        return call(role, Subquery.Kind.EXISTS, matching, DataType.BOOLEAN);
    }

    private Expr value(String role, Plan plan, Expr value) {
        return call(role, Subquery.Kind.SCALAR, new Plan.Project(plan, List.of(output(value))), value.type());
    }

    private Expr call(String role, Subquery.Kind kind, Plan plan, DataType type) {
        // The calls share the rows' plan, but each later stage takes it once for each of them.
        Allowance.current().spend(uses++ == 0 ? 0 : planBytes);
        List<Variable> parameters = OuterValue.readBy(plan);
        Subquery subquery =
                new Subquery(List.of(identity, role, type, Exprs.types(parameters)), kind, plan, parameters, null);
        return new Expr.Call(
                subquery, parameters.stream().map(correlation::argumentFor).toList(), type);
    }

    private Expr anyNull(List<Expr> values) {
        return Functions.or(
                values.stream().map(value -> predicates.call("is_null", value)).toList());
    }

    /** Texts and integers compare as they are, and a cast would hide the column from its scan. */
    private Expr comparable(Expr value, DataType type) {
        boolean same = (value.type().isText() && type.isText()) || (value.type().isInteger() && type.isInteger());
        return same ? value : Casts.implicit(value, type, context.functions());
    }

    private void checkWidth(int wanted) {
        if (rows.outputs().size() != wanted) {
            throw new SqlException(
                    SqlState.SYNTAX_ERROR,
                    query.at(),
                    "the subquery must return " + wanted + " column(s), but it has "
                            + rows.outputs().size());
        }
    }

    private static Assignment output(Expr value) {
        return new Assignment(value instanceof Variable column ? column : new Variable("value", value.type()), value);
    }

    private static boolean isOneRow(Plan plan) {
        return plan instanceof Plan.Project project
                ? isOneRow(project.input())
                : plan instanceof Plan.Aggregate aggregate && aggregate.keys().isEmpty();
    }

    private static String opposite(BinaryOperator comparison) {
        return switch (comparison) {
            case EQUAL -> "<>";
            case NOT_EQUAL -> "=";
            case LESS -> ">=";
            case LESS_OR_EQUAL -> ">";
            case GREATER -> "<=";
            case GREATER_OR_EQUAL -> "<";
            default -> throw new IllegalArgumentException("no comparison: " + comparison);
        };
    }
}
