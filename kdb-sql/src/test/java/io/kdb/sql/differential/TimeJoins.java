package io.kdb.sql.differential;

import java.util.ArrayList;
import java.util.List;

/**
 * Makes an ASOF, LT or WINDOW JOIN. For DuckDB each right row gets the time {@code until} which it is in force, that of
 * the next row with its keys, and then plain conditions say the same.
 */
final class TimeJoins {
    private final Dice dice;
    private final Sources.From left;
    private final Sources.Item item;
    private final Scope right;
    private final List<Term> rightKeys = new ArrayList<>();
    private final List<Sql> equalities = new ArrayList<>();

    TimeJoins(Dice dice, Sources.From left, Sources.Item item) {
        this.dice = dice;
        this.left = left;
        this.item = item;
        right = item.scope();
        for (Type type : dice.several(0, 2, () -> dice.oneIn(4) ? Type.INTEGER : Type.TEXT)) {
            if (!left.scope().columns(type).isEmpty() && !right.columns(type).isEmpty()) {
                rightKeys.add(dice.pick(right.columns(type)));
                equalities.add(Sql.of("#1 = #2", dice.pick(left.scope().columns(type)), rightKeys.getLast()));
            }
        }
    }

    Sources.From asOf() {
        boolean strict = dice.oneIn(3);
        Sql match = duck(strict ? "#1 > #2 AND #1 <= #3" : "#1 >= #2 AND #1 < #3", 0, 0);
        Sql tolerance = dice.oneIn(3) ? tolerance(dice.between(1, 6)) : Sql.EMPTY;
        Sql sql = new Sql("#1 #2 JOIN #3#4#6", "#1 LEFT JOIN #3 ON #5#6")
                .with(left.sql(), strict ? "LT" : "ASOF", rightSide(), on(), match, tolerance);
        return new Sources.From(sql, left.scope().plus(right));
    }

    /** A whole query, since the aggregates of a WINDOW JOIN are in its select list. */
    Query window(Sql where, boolean outermost) {
        int start = dice.between(-6, 2);
        int end = dice.between(start, 5);
        String prevailing = dice.pick("", " INCLUDE PREVAILING", " EXCLUDE PREVAILING", " EXCLUDE PREVAILING");
        String inside = "#2 BETWEEN #1 + to_seconds(#4) AND #1 + to_seconds(#5)";
        String before =
                prevailing.contains("EXCLUDE") ? "" : " OR #2 < #1 + to_seconds(#4) AND #3 > #1 + to_seconds(#4)";
        Sql match = duck("(" + inside + before + ")", start, end);
        Aggregates aggregates = new Aggregates(dice, right);
        List<Term> items = dice.several(1, 2, () -> new Expressions(dice, left.scope()).any(1));
        items.add(left.scope().time());
        for (Term call : dice.several(
                1, 3, () -> outermost && dice.oneIn(4) ? aggregates.rounded(Sql.EMPTY) : aggregates.exact())) {
            items.add(new Term(
                    call.type(), new Sql("#1", "(SELECT #1 FROM #2 WHERE #3)").with(call, rightSide(), match)));
        }
        Sql from = new Sql("#1 WINDOW JOIN #2#3 RANGE BETWEEN #4 AND #5#6#7", "#1#7")
                .with(
                        left.sql(),
                        rightSide(),
                        on(),
                        Windows.edge("%d seconds", start),
                        Windows.edge("%d seconds", end),
                        prevailing,
                        where);
        return SelectList.select(dice, items, from, left.scope());
    }

    private Sql tolerance(int seconds) {
        return new Sql(" TOLERANCE #1s", " AND #2 <= #3 + to_seconds(#1)")
                .with(seconds, left.scope().time(), right.time());
    }

    private Sql on() {
        return equalities.isEmpty() ? Sql.EMPTY : Sql.of(" ON #1", Sql.join(" AND ", equalities));
    }

    /** The keys, and a condition on the left time (#1), the right time (#2), its end (#3) and two offsets. */
    private Sql duck(String condition, int start, int end) {
        List<Sql> all = new ArrayList<>(equalities);
        all.add(Sql.duckOnly(condition, left.scope().time(), right.time(), item.alias() + ".until", start, end));
        return Sql.join(" AND ", all);
    }

    private Sql rightSide() {
        return new Sql(
                        "#1",
                        "(SELECT *, lead(#2, 1, TIMESTAMP '2100-01-01') OVER (#3 ORDER BY #4) AS until FROM #1) #5")
                .with(
                        item.from().sql(),
                        right.time(),
                        Sql.clause("PARTITION BY", rightKeys),
                        right.orderKeys(),
                        item.alias());
    }
}
