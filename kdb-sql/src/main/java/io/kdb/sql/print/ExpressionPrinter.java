package io.kdb.sql.print;

import io.kdb.sql.syntax.BinaryOperator;
import io.kdb.sql.syntax.Expression;
import io.kdb.sql.syntax.Precedence;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Expressions, with brackets only around an operand that holds more loosely than its place allows. */
final class ExpressionPrinter {
    private ExpressionPrinter() {}

    static void expression(SqlText out, Expression expression) {
        switch (expression) {
            case Expression.NullLiteral _ -> out.add("NULL");
            case Expression.BooleanLiteral literal -> out.add(literal.value() ? "TRUE" : "FALSE");
            case Expression.NumberLiteral literal -> out.add(literal.text());
            case Expression.StringLiteral literal -> out.string("", literal.value());
            case Expression.TypedLiteral literal ->
                out.add(Printer.print(literal.type())).string(" ", literal.text());
            case Expression.Parameter parameter -> out.add("$" + parameter.number());
            case Expression.Default _ -> out.add("DEFAULT");
            case Expression.ColumnName written -> {
                Expression.ColumnName column = out.printed(written);
                qualifier(out, column.qualifier()).add(Printer.name(column.name()));
            }
            case Expression.Row row -> out.expressions("(", row.values()).add(")");
            // Brackets also keep two minus signs from starting a comment.
            case Expression.Negate negate -> operand(out.add("-"), negate.operand(), Precedence.PRIMARY);
            case Expression.Not not -> operand(out.add("NOT "), not.operand(), Precedence.NOT);
            case Expression.And and -> chain(out, and.operands(), Precedence.AND);
            case Expression.Or or -> chain(out, or.operands(), Precedence.OR);
            case Expression.Binary binary -> binary(out, binary);
            case Expression.Is is ->
                operand(out, is.operand(), Precedence.IS).word(is.negated() ? " IS NOT " : " IS ", is.truth());
            case Expression.Between between -> between(out, between);
            case Expression.InList in ->
                member(out, in.operand(), in.negated())
                        .expressions("IN (", in.values())
                        .add(")");
            case Expression.InQuery in ->
                member(out, in.operand(), in.negated()).add("IN ").subquery(in.query());
            case Expression.InPeriod in ->
                member(out, in.operand(), in.negated()).expression("IN ", in.period());
            case Expression.Quantified test ->
                quantified(out, test.operand(), test.operator(), test.all()).subquery(test.query());
            case Expression.QuantifiedArray test ->
                quantified(out, test.operand(), test.operator(), test.all())
                        .expression("(", test.array())
                        .add(")");
            case Expression.ArrayOf array ->
                out.add("ARRAY[").expressions("", array.elements()).add("]");
            case Expression.ArrayQuery array -> out.add("ARRAY").subquery(array.query());
            case Expression.Subscript part -> subscript(out, part);
            case Expression.FieldOf field ->
                out.expression("(", field.operand()).add(")." + Printer.name(field.name()));
            case Expression.Like like -> like(out, like);
            case Expression.Case choice -> choice(out, choice);
            case Expression.Cast cast ->
                out.expression("CAST(", cast.operand()).add(" AS " + Printer.print(cast.type()) + ")");
            case Expression.Subquery subquery -> out.subquery(subquery.query());
            case Expression.Exists exists -> out.add("EXISTS ").subquery(exists.query());
            case Expression.FunctionCall call -> CallPrinter.call(out, call);
        }
    }

    static SqlText qualifier(SqlText out, @Nullable String qualifier) {
        return qualifier == null ? out : out.add(Printer.name(qualifier)).add(".");
    }

    static SqlText operand(SqlText out, Expression operand, Precedence loosest) {
        boolean brackets = precedence(operand).isLooserThan(loosest);
        expression(out.addIf(brackets, "("), operand);
        return out.addIf(brackets, ")");
    }

    private static Precedence precedence(Expression expression) {
        return switch (expression) {
            case Expression.Or _ -> Precedence.OR;
            case Expression.And _ -> Precedence.AND;
            case Expression.Not _ -> Precedence.NOT;
            case Expression.Is _ -> Precedence.IS;
            case Expression.Binary binary -> binary.operator().precedence();
            case Expression.Quantified _ -> Precedence.COMPARISON;
            case Expression.QuantifiedArray test -> test.operator().precedence();
            case Expression.Between _, Expression.Like _ -> Precedence.MEMBERSHIP;
            case Expression.InList _, Expression.InQuery _, Expression.InPeriod _ -> Precedence.MEMBERSHIP;
            case Expression.Negate _ -> Precedence.SIGN;
            case Expression.NumberLiteral number when number.text().startsWith("-") -> Precedence.SIGN;
            default -> Precedence.PRIMARY;
        };
    }

    private static void chain(SqlText out, List<Expression> operands, Precedence level) {
        for (int i = 0; i < operands.size(); i++) {
            operand(out.addIf(i > 0, " " + level.name() + " "), operands.get(i), level);
        }
    }

    private static void binary(SqlText out, Expression.Binary binary) {
        Precedence level = binary.operator().precedence();
        operand(out, binary.left(), level).add(" " + binary.operator().symbol() + " ");
        operand(out, binary.right(), level.tighter());
    }

    private static SqlText quantified(SqlText out, Expression value, BinaryOperator operator, boolean all) {
        return operand(out, value, operator.precedence()).add(" " + operator.symbol() + (all ? " ALL " : " ANY "));
    }

    private static void subscript(SqlText out, Expression.Subscript part) {
        boolean brackets = !(part.array() instanceof Expression.ColumnName column)
                || out.printed(column).name().equalsIgnoreCase("ARRAY");
        out.addIf(brackets, "(").expression(part.array()).addIf(brackets, ")");
        out.expression("[", part.index()).expression(":", part.last()).add("]");
    }

    private static SqlText member(SqlText out, Expression operand, boolean negated) {
        return operand(out, operand, Precedence.MEMBERSHIP).add(negated ? " NOT " : " ");
    }

    private static void between(SqlText out, Expression.Between between) {
        member(out, between.operand(), between.negated()).add("BETWEEN ");
        operand(out, between.low(), Precedence.OTHER).add(" AND ");
        operand(out, between.high(), Precedence.OTHER);
    }

    private static void like(SqlText out, Expression.Like like) {
        member(out, like.operand(), like.negated()).add(like.anyCase() ? "ILIKE " : "LIKE ");
        operand(out, like.pattern(), Precedence.OTHER);
        if (like.escape() != null) {
            operand(out.add(" ESCAPE "), like.escape(), Precedence.OTHER);
        }
    }

    private static void choice(SqlText out, Expression.Case choice) {
        out.add("CASE").expression(" ", choice.operand());
        for (Expression.When branch : choice.branches()) {
            out.expression(" WHEN ", branch.test()).expression(" THEN ", branch.result());
        }
        out.expression(" ELSE ", choice.otherwise()).add(" END");
    }
}
