package io.kdb.sql.differential;

import java.util.List;

/** Makes expressions of a wanted type over a scope. */
record Expressions(Dice dice, Scope scope) {
    Term any(int depth) {
        return depth == 0 || dice.oneIn(2) ? column() : of(dice.pick(Type.EXACT), depth);
    }

    Term column() {
        return dice.pick(scope.columns());
    }

    Term of(Type type, int depth) {
        if (type != Type.ROUNDED && (depth <= 0 || dice.oneIn(3))) {
            return dice.oneIn(6) ? constant(type) : columnOrConstant(type);
        }
        return type == Type.BOOLEAN ? condition(depth - 1) : call(type, depth);
    }

    Term columnOrConstant(Type type) {
        List<Term> columns = scope.columns(type);
        return columns.isEmpty() ? constant(type) : dice.pick(columns);
    }

    Term condition(int depth) {
        return switch (dice.below(depth <= 0 ? 1 : 7)) {
            case 3 -> Term.of(Type.BOOLEAN, "(#1 AND #2)", condition(depth - 1), condition(depth - 1));
            case 4 -> Term.of(Type.BOOLEAN, "(#1 OR #2)", condition(depth - 1), condition(depth - 1));
            case 5 -> Term.of(Type.BOOLEAN, "(NOT #1)", condition(depth - 1));
            case 6 -> call(Type.BOOLEAN, depth);
            default -> test(dice.oneIn(4) ? any(depth) : column());
        };
    }

    /** A condition on a value, mostly against constants, as scans and rewrites like them. */
    Term test(Term value) {
        Type type = value.type();
        return switch (dice.below(9)) {
            case 0 -> Term.of(Type.BOOLEAN, "(#1 IS #2)", value, dice.pick("NULL", "NOT NULL", "NOT NULL"));
            case 1 -> Term.of(Type.BOOLEAN, "(#1 BETWEEN #2 AND #3)", value, constant(type), constant(type));
            case 2 ->
                Term.of(Type.BOOLEAN, "(#1 IN (#2))", value, Sql.join(", ", dice.several(2, 5, () -> constant(type))));
            case 3 -> compare(value, of(type, 1));
            default -> compare(value, constant(type));
        };
    }

    Term compare(Term left, Term right) {
        return Term.of(Type.BOOLEAN, "(#1 #2 #3)", left, dice.pick("=", "<>", "<>", "<", "<=", ">", ">="), right);
    }

    /** Something to group, partition or sort by. It is never a constant, which could be taken for a position. */
    Term key() {
        Term column = dice.oneIn(3) && !scope.columns(Type.TEXT).isEmpty() ? columnOrConstant(Type.TEXT) : column();
        if (!dice.oneIn(4)) {
            return column;
        }
        return switch (column.type()) {
            case INTEGER -> Term.of(Type.INTEGER, "(#1 % 3)", column);
            case TEXT -> Term.of(Type.TEXT, "upper(#1)", column);
            case TIME -> Term.of(Type.TIME, "date_trunc('#1', #2)", dice.pick("second", "minute", "hour"), column);
            default -> Term.of(Type.BOOLEAN, "(#1 IS NULL)", column);
        };
    }

    List<Term> keys(int least, int most) {
        return dice.several(least, most, this::key).stream().distinct().toList();
    }

    /** In KDB a NULL is the greatest value; in DuckDB it comes last in both directions. */
    static Sql sortKey(Dice dice, Term key) {
        String direction = dice.pick("", "", " DESC", " DESC", " NULLS FIRST", " DESC NULLS LAST");
        return new Sql("#1#2", direction.equals(" DESC") ? "#1 DESC NULLS FIRST" : "#1#2").with(key, direction);
    }

    private Term constant(Type type) {
        return dice.oneIn(25) ? Literals.nullOf(type) : Literals.of(type, dice);
    }

    private Term call(Type type, int depth) {
        Forms.Form form = dice.pick(Forms.giving(type));
        Object[] operands =
                form.operands().stream().map(operand -> of(operand, depth - 1)).toArray();
        return new Term(type, form.template().with(operands));
    }
}
