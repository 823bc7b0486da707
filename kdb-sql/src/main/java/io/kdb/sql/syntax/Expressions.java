package io.kdb.sql.syntax;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Walking expressions. A subquery is a leaf: its expressions belong to another SELECT. */
public final class Expressions {
    private Expressions() {}

    /** Whether the expression or any part of it passes a test. */
    public static boolean contains(Expression expression, Predicate<Expression> test) {
        if (test.test(expression)) {
            return true;
        }
        for (Expression child : children(expression)) {
            if (contains(child, test)) {
                return true;
            }
        }
        return false;
    }

    public static List<Expression> children(Expression expression) {
        return switch (expression) {
            case Expression.NullLiteral _, Expression.BooleanLiteral _, Expression.NumberLiteral _ -> List.of();
            case Expression.StringLiteral _, Expression.TypedLiteral _, Expression.Parameter _ -> List.of();
            case Expression.Default _, Expression.ColumnName _, Expression.Subquery _, Expression.Exists _ -> List.of();
            case Expression.Row row -> row.values();
            case Expression.ArrayQuery _ -> List.of();
            case Expression.ArrayOf array -> array.elements();
            case Expression.QuantifiedArray test -> List.of(test.operand(), test.array());
            case Expression.Subscript part ->
                part.last() == null
                        ? List.of(part.array(), part.index())
                        : List.of(part.array(), part.index(), part.last());
            case Expression.FieldOf field -> List.of(field.operand());
            case Expression.Negate negate -> List.of(negate.operand());
            case Expression.Not not -> List.of(not.operand());
            case Expression.And and -> and.operands();
            case Expression.Or or -> or.operands();
            case Expression.Binary binary -> List.of(binary.left(), binary.right());
            case Expression.Is is -> List.of(is.operand());
            case Expression.Between between -> List.of(between.operand(), between.low(), between.high());
            case Expression.InList in ->
                Stream.concat(Stream.of(in.operand()), in.values().stream()).toList();
            case Expression.InQuery in -> List.of(in.operand());
            case Expression.InPeriod in -> List.of(in.operand(), in.period());
            case Expression.Quantified quantified -> List.of(quantified.operand());
            case Expression.Like like ->
                like.escape() == null
                        ? List.of(like.operand(), like.pattern())
                        : List.of(like.operand(), like.pattern(), like.escape());
            case Expression.Case choice -> partsOf(choice);
            case Expression.Cast cast -> List.of(cast.operand());
            case Expression.FunctionCall call -> partsOf(call);
        };
    }

    private static List<Expression> partsOf(Expression.Case choice) {
        List<Expression> parts = new ArrayList<>();
        addIfPresent(parts, choice.operand());
        choice.branches().forEach(branch -> Collections.addAll(parts, branch.test(), branch.result()));
        addIfPresent(parts, choice.otherwise());
        return parts;
    }

    private static List<Expression> partsOf(Expression.FunctionCall call) {
        List<Expression> parts = new ArrayList<>(call.arguments());
        CallOptions options = call.options();
        options.orderBy().forEach(item -> parts.add(item.key()));
        options.withinGroup().forEach(item -> parts.add(item.key()));
        addIfPresent(parts, options.filter());
        WindowSpec window = options.over();
        if (window != null) {
            parts.addAll(partsOf(window));
        }
        return parts;
    }

    /** The keys of a window, and the offsets of its frame. */
    public static List<Expression> partsOf(WindowSpec window) {
        List<Expression> parts = new ArrayList<>(window.partitionBy());
        window.orderBy().forEach(item -> parts.add(item.key()));
        FrameSpec frame = window.frame();
        if (frame != null) {
            addIfPresent(parts, frame.start().offset());
            addIfPresent(parts, frame.end().offset());
        }
        return parts;
    }

    private static void addIfPresent(List<Expression> parts, @Nullable Expression part) {
        if (part != null) {
            parts.add(part);
        }
    }
}
