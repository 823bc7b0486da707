package io.kdb.sql.plan;

import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Literal;
import io.kdb.sql.expr.Variable;
import io.kdb.sql.function.ValueText;
import io.kdb.store.column.DataType;
import java.util.List;
import java.util.stream.Collectors;

/** A bound expression as EXPLAIN shows it. */
final class ExprText {
    private static final int LONGEST_LIST = 10;

    private ExprText() {}

    static String of(Expr expr) {
        return switch (expr) {
            case Variable variable -> variable.name();
            case Literal literal -> literal(literal);
            case Expr.Call(OuterValue outer, var _, var _) -> outer.name();
            case Expr.Call call when isOperator(call) -> joined(call.arguments(), " " + call.name() + " ");
            case Expr.Call call
            when call.name().equals("cast") -> operand(call.arguments().getFirst()) + "::" + call.type();
            case Expr.Call call -> call.name() + "(" + list(call.arguments()) + ")";
            case Expr.And and -> conditions(and.terms(), " AND ");
            case Expr.Or or -> "(" + conditions(or.terms(), " OR ") + ")";
            case Expr.In in
            when in.candidates().size() > LONGEST_LIST ->
                operand(in.value()) + " IN (" + in.candidates().size() + " values)";
            case Expr.In in -> operand(in.value()) + " IN (" + list(in.candidates()) + ")";
            case Expr.Coalesce coalesce -> "coalesce(" + list(coalesce.terms()) + ")";
            case Expr.Bucket bucket -> "bucket(" + of(bucket.time()) + ", " + bucket.buckets() + ")";
            case Expr.Case choice -> choice(choice);
        };
    }

    static String list(List<? extends Expr> exprs) {
        return exprs.stream().map(ExprText::of).collect(Collectors.joining(", "));
    }

    private static String conditions(List<Expr> terms, String word) {
        return terms.stream().map(ExprText::of).collect(Collectors.joining(word));
    }

    private static String joined(List<Expr> operands, String sign) {
        return operands.stream().map(ExprText::operand).collect(Collectors.joining(sign));
    }

    private static String operand(Expr expr) {
        boolean compound = expr instanceof Expr.And || (expr instanceof Expr.Call call && isOperator(call));
        return compound ? "(" + of(expr) + ")" : of(expr);
    }

    private static boolean isOperator(Expr.Call call) {
        return call.arguments().size() == 2 && !Character.isLetter(call.name().charAt(0));
    }

    private static String literal(Literal literal) {
        Object value = literal.value();
        if (value == null) {
            return "NULL";
        }
        String text = ValueText.format(value, literal.type());
        return literal.type().isNumber() || literal.type().equals(DataType.BOOLEAN) ? text : "'" + text + "'";
    }

    private static String choice(Expr.Case choice) {
        StringBuilder text = new StringBuilder("CASE");
        for (int i = 0; i < choice.conditions().size(); i++) {
            text.append(" WHEN ").append(of(choice.conditions().get(i)));
            text.append(" THEN ").append(of(choice.results().get(i)));
        }
        return text.append(" ELSE ")
                .append(of(choice.otherwise()))
                .append(" END")
                .toString();
    }
}
