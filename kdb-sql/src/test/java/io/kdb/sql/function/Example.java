package io.kdb.sql.function;

import io.kdb.sql.eval.Evaluators;
import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Literal;
import io.kdb.sql.expr.Variable;
import io.kdb.sql.parse.Parser;
import io.kdb.sql.syntax.Expression;
import io.kdb.sql.syntax.TypeName;
import io.kdb.sql.time.Timestamps;
import io.kdb.store.column.Batch;
import io.kdb.store.column.ConstantVector;
import io.kdb.store.column.DataType;
import io.kdb.store.column.DoubleVector;
import io.kdb.store.column.LongVector;
import io.kdb.store.column.ObjectVector;
import io.kdb.store.column.SymbolTable;
import io.kdb.store.column.SymbolVector;
import io.kdb.store.column.Vector;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * An expression in SQL, in which {@code col(x)} is a column that holds the constant x. The row before that value is NULL,
 * over bits that overflow any kernel which looks at them.
 */
final class Example {
    private final FunctionContext context;
    private final List<Variable> layout = new ArrayList<>();
    private final List<Literal> values = new ArrayList<>();
    private final Expr expr;

    Example(String sql, ZoneId zone) {
        context = new FunctionContext(zone, Timestamps.parse("2026-09-10T02:00:00", ZoneOffset.UTC));
        expr = bind(Parser.expression(sql));
    }

    Expr expr() {
        return expr;
    }

    /** The value as text, with the columns as constant vectors. */
    String onConstants() {
        Vector[] columns = values.stream()
                .map(value -> new ConstantVector(value.type(), value.value()))
                .toArray(Vector[]::new);
        return ValueText.format(
                Evaluators.compile(expr, layout).evaluate(new Batch(2, columns)).get(1), expr.type());
    }

    /** The value as text, with the columns as arrays. */
    String onArrays() {
        Vector[] columns = values.stream().map(Example::afterNull).toArray(Vector[]::new);
        return ValueText.format(
                Evaluators.compile(expr, layout).evaluate(new Batch(2, columns)).get(1), expr.type());
    }

    private static Vector afterNull(Literal literal) {
        Object value = literal.value();
        boolean[] nulls = {true, value == null};
        if (literal.type().equals(DataType.SYMBOL)) {
            SymbolTable symbols = new SymbolTable();
            symbols.intern("in no row");
            return new SymbolVector(new int[] {SymbolTable.NULL_CODE, symbols.intern((String) value)}, symbols);
        }
        return switch (literal.type().form()) {
            case LONG ->
                new LongVector(new long[] {Long.MIN_VALUE, value == null ? Long.MAX_VALUE : (Long) value}, nulls);
            case DOUBLE ->
                new DoubleVector(new double[] {-Double.MAX_VALUE, value == null ? 0 : (Double) value}, nulls);
            case TEXT, OBJECT -> new ObjectVector(new Object[] {null, value});
        };
    }

    private Expr bind(Expression syntax) {
        return switch (syntax) {
            case Expression.NullLiteral _ -> Literal.NULL;
            case Expression.BooleanLiteral truth -> truth.value() ? Literal.TRUE : Literal.FALSE;
            case Expression.NumberLiteral number
            when number.text().matches("-?\\d+") -> new Literal(Long.parseLong(number.text()), DataType.LONG);
            case Expression.NumberLiteral number -> new Literal(Double.parseDouble(number.text()), DataType.DOUBLE);
            case Expression.StringLiteral text -> new Literal(text.value(), DataType.STRING);
            case Expression.TypedLiteral typed -> cast(new Literal(typed.text(), DataType.STRING), typed.type());
            case Expression.Cast cast -> cast(bind(cast.operand()), cast.type());
            case Expression.Negate negate -> call("-", List.of(negate.operand()));
            case Expression.Not not -> call("not", List.of(not.operand()));
            case Expression.And and -> Functions.and(bind(and.operands()));
            case Expression.Or or -> Functions.or(bind(or.operands()));
            case Expression.Binary binary -> call(binary.operator().symbol(), List.of(binary.left(), binary.right()));
            case Expression.InList in -> Functions.in(bind(in.operand()), bind(in.values()), context);
            case Expression.InPeriod in ->
                Functions.inPeriod(bind(in.operand()), ((Expression.StringLiteral) in.period()).value(), context);
            case Expression.Like like ->
                call(
                        like.anyCase() ? "ilike" : "like",
                        Stream.of(like.operand(), like.pattern(), like.escape())
                                .filter(Objects::nonNull)
                                .toList());
            case Expression.Case choice ->
                Functions.choose(
                        bind(choice.branches().stream()
                                .map(Expression.When::test)
                                .toList()),
                        bind(choice.branches().stream()
                                .map(Expression.When::result)
                                .toList()),
                        choice.otherwise() == null ? null : bind(choice.otherwise()),
                        context);
            case Expression.FunctionCall call
            when call.name().equals("col") -> column(call.arguments().getFirst());
            case Expression.FunctionCall call -> call(call.name(), call.arguments());
            default -> throw new IllegalArgumentException("not for an example: " + syntax);
        };
    }

    private List<Expr> bind(List<Expression> operands) {
        return operands.stream().map(this::bind).toList();
    }

    private Expr call(String name, List<Expression> operands) {
        return Functions.call(name, bind(operands), context);
    }

    private Expr cast(Expr value, TypeName type) {
        return Casts.explicit(value, TypeNames.resolve(type.name(), type.arguments()), context);
    }

    private Expr column(Expression value) {
        values.add(Evaluators.constant(bind(value)));
        layout.add(new Variable("c" + layout.size(), values.getLast().type()));
        return layout.getLast();
    }
}
