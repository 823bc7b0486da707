package io.kdb.sql.differential;

/** Makes aggregate calls over a scope. */
final class Aggregates {
    private final Dice dice;
    private final Scope scope;
    private final Expressions values;

    Aggregates(Dice dice, Scope scope) {
        this.dice = dice;
        this.scope = scope;
        values = new Expressions(dice, scope);
    }

    /** One whose value is exact. */
    Term exact() {
        Sql filter = filter();
        Term value = values.any(1);
        return switch (dice.below(scope.ordered() ? 13 : 9)) {
            case 0 -> Term.of(Type.INTEGER, "count(DISTINCT #1)#2", value, filter);
            case 1 -> sum("DISTINCT ", number(), filter);
            case 2 ->
                Term.of(
                        Type.TEXT,
                        "string_agg(#1, ',' ORDER BY #1)#2",
                        Term.of(Type.TEXT, "left(#1, 1)", values.columnOrConstant(Type.TEXT)),
                        filter);
            case 9, 10, 11 ->
                new Term(
                        value.type(),
                        new Sql("#1(#2)#4", "#1(#2 ORDER BY #3)#4")
                                .with(dice.pick("first", "last"), value, scope.orderKeys(), filter));
            case 12 ->
                new Term(
                        value.type(),
                        new Sql("#1_not_null(#2)", "#1(#2 ORDER BY #3) FILTER (WHERE #2 IS NOT NULL)")
                                .with(dice.pick("first", "last"), value, scope.orderKeys()));
            default -> basic(filter);
        };
    }

    /** One that any order of rows gives the same value. The suffix is a FILTER, an OVER, both or nothing. */
    Term basic(Sql suffix) {
        Term value = values.any(1);
        return switch (dice.below(9)) {
            case 0 -> Term.of(Type.INTEGER, "count(*)#1", suffix);
            case 1 -> Term.of(Type.INTEGER, "count(#1)#2", value, suffix);
            case 2, 3, 4 -> Term.of(value.type(), "#1(#2)#3", dice.pick("min", "max"), value, suffix);
            case 5 -> sum("", values.of(Type.DECIMAL, 1), suffix);
            default -> sum("", number(), suffix);
        };
    }

    Term rounded(Sql suffix) {
        Sql template = switch (dice.below(8)) {
            case 0 -> Sql.of(dice.pick("stddev_samp", "var_samp", "var_pop") + "(#1)#3");
            case 1 -> Sql.of("covar_pop(#1, #2)#3");
            case 2 -> Sql.of("median(#1)#3");
            case 3, 4 -> Sql.of("sum(#1 * #2)#3");
            case 5 -> new Sql("vwap(#1, #2)#3", "(sum(#1 * #2)#3 / nullif(sum(#2)#3, 0))");
            default -> Sql.of("avg(#1)#3");
        };
        return new Term(Type.ROUNDED, template.with(number(), number(), suffix));
    }

    Sql filter() {
        return dice.oneIn(5) ? Sql.of(" FILTER (WHERE #1)", values.condition(1)) : Sql.EMPTY;
    }

    private Term number() {
        return values.of(dice.pick(Type.NUMBERS), dice.below(2));
    }

    /** DuckDB sums integers to a wider type than KDB's LONG. */
    private static Term sum(String modifier, Term value, Sql suffix) {
        String duck = value.type() == Type.INTEGER ? "CAST(sum(#1#2)#3 AS BIGINT)" : "sum(#1#2)#3";
        return new Term(value.type(), new Sql("sum(#1#2)#3", duck).with(modifier, value, suffix));
    }
}
