package io.kdb.sql.differential;

/** Makes window calls over a scope. Where the order of ties shows, DuckDB is given KDB's as further sort keys. */
final class Windows {
    private final Dice dice;
    private final Scope scope;
    private final Expressions values;
    private final Aggregates aggregates;

    Windows(Dice dice, Scope scope) {
        this.dice = dice;
        this.scope = scope;
        values = new Expressions(dice, scope);
        aggregates = new Aggregates(dice, scope);
    }

    Term exact() {
        return switch (dice.below(scope.ordered() ? 10 : 3)) {
            case 0 -> Term.of(Type.INTEGER, "#1()#2", dice.pick("rank", "dense_rank"), over(byPeers(), ""));
            case 1, 2 -> aggregates.basic(Sql.of("#1#2", aggregates.filter(), range()));
            case 3, 4 ->
                Term.of(
                        Type.INTEGER,
                        "#1#2",
                        dice.pick("row_number()", "row_number()", "ntile(3)"),
                        over(byRows(), ""));
            case 5 -> neighbour();
            case 6 -> frameValue();
            default -> aggregates.basic(Sql.of("#1#2", aggregates.filter(), rows()));
        };
    }

    Term rounded() {
        return switch (dice.below(scope.ordered() ? 6 : 3)) {
            case 0 -> Term.of(Type.ROUNDED, "#1()#2", dice.pick("percent_rank", "cume_dist"), over(byPeers(), ""));
            case 1, 2 -> aggregates.rounded(range());
            default -> aggregates.rounded(rows());
        };
    }

    private Term neighbour() {
        Term value = values.any(1);
        Sql rest = switch (dice.below(3)) {
            case 0 -> Sql.EMPTY;
            case 1 -> Sql.of(", #1", dice.below(4));
            default -> Sql.of(", #1, #2", dice.below(4), Literals.of(value.type(), dice));
        };
        return Term.of(
                value.type(),
                "#1(#2#3)#4",
                dice.pick("lag", "lead"),
                values.columnOrConstant(value.type()),
                rest,
                over(byRows(), ""));
    }

    private Term frameValue() {
        Term value = values.any(1);
        String call = dice.pick("first_value(#1", "last_value(#1", "nth_value(#1, 2");
        Sql template =
                dice.oneIn(3) ? new Sql(call + ") IGNORE NULLS#2", call + " IGNORE NULLS)#2") : Sql.of(call + ")#2");
        return new Term(value.type(), template.with(value, rows()));
    }

    private Sql rows() {
        return over(byRows(), frame("ROWS", "%d", dice.oneIn(6) ? 50 : 1));
    }

    private Sql range() {
        Term key = orderKey();
        Sql order = Sql.of(" ORDER BY #1", Expressions.sortKey(dice, key));
        if (dice.oneIn(3)) {
            return over(dice.oneIn(2) ? Sql.EMPTY : byPeers(), "");
        }
        return switch (key.type()) {
            case TIME -> over(order, frame("RANGE", "INTERVAL '%d seconds'", dice.between(1, 5)));
            case INTEGER, DOUBLE -> over(order, frame("RANGE", "%d", 1));
            default -> over(order, " RANGE BETWEEN CURRENT ROW AND UNBOUNDED FOLLOWING");
        };
    }

    private String frame(String unit, String distance, int scale) {
        int start = dice.between(-4, 2);
        int end = dice.between(start, 3);
        return " %s BETWEEN %s AND %s"
                .formatted(
                        unit,
                        dice.oneIn(4) ? "UNBOUNDED PRECEDING" : edge(distance, start * scale),
                        dice.oneIn(6) ? "UNBOUNDED FOLLOWING" : edge(distance, end * scale));
    }

    /** One end of a frame, by its signed offset from the current row. */
    static String edge(String distance, int offset) {
        return offset == 0
                ? "CURRENT ROW"
                : distance.formatted(Math.abs(offset)) + (offset < 0 ? " PRECEDING" : " FOLLOWING");
    }

    private Sql over(Sql order, String frame) {
        return Sql.of(" OVER (#1#2#3)", Sql.clause("PARTITION BY", values.keys(0, dice.between(1, 2))), order, frame);
    }

    private Sql byPeers() {
        return Sql.clause("ORDER BY", dice.several(1, 2, () -> Expressions.sortKey(dice, orderKey())));
    }

    private Sql byRows() {
        return new Sql("#1", "#1, #2").with(byPeers(), scope.orderKeys());
    }

    private Term orderKey() {
        return scope.time() != null && dice.oneIn(2) ? scope.time() : values.key();
    }
}
