package io.kdb.sql.differential;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Stream;

/** Makes FROM clauses: tables, subqueries, and the joins of them. */
final class Sources {
    /** A join or a correlated subquery is made only where it has at most this many pairs of rows to look at. */
    static final long MOST_PAIRS = 12_000;

    private final Dice dice;
    private final List<Query> named;
    private final IntFunction<Query> subqueries;

    record From(Sql sql, Scope scope) {}

    /** A table or subquery under its alias. */
    record Item(Query query, String alias) {
        Scope scope() {
            return Scope.of(query, alias);
        }

        From from() {
            return new From(Sql.of("#1 #2", query.sql(), alias), scope());
        }
    }

    /** @param named the tables, and after them the WITH queries that can be seen at the moment */
    Sources(Dice dice, List<Query> named, IntFunction<Query> subqueries) {
        this.dice = dice;
        this.named = named;
        this.subqueries = subqueries;
    }

    Item item(int depth) {
        Query query = depth > 0 && dice.oneIn(2) ? subqueries.apply(depth - 1).inParentheses() : dice.pick(named);
        return new Item(query, dice.name("t"));
    }

    Item timed(int depth) {
        Item item = item(depth);
        return item.query.time() == null ? timed(depth) : item;
    }

    /** An item that is small enough to pair with each row of a scope. */
    Item partner(Scope scope, int depth) {
        Item item = item(depth);
        return item.query.rows() * scope.rows() <= MOST_PAIRS
                ? item
                : new Item(Collections.min(named, Comparator.comparingLong(Query::rows)), item.alias);
    }

    From from(int depth) {
        From from = item(depth).from();
        for (int joins = 0; joins < 2 && from.scope.rows() < MOST_PAIRS / 10 && dice.oneIn(3); joins++) {
            from = from.scope.time() != null && dice.oneIn(2)
                    ? new TimeJoins(dice, from, timed(depth)).asOf()
                    : join(from, partner(from.scope, depth).from());
        }
        return from;
    }

    /** Conditions that pair columns of two sides, mostly by equality. */
    List<Term> links(Scope left, Scope right) {
        Expressions rightValues = new Expressions(dice, right);
        return dice.several(1, dice.oneIn(3) ? 2 : 1, () -> {
            Term key = new Expressions(dice, left).key();
            Term other = rightValues.columnOrConstant(key.type());
            return switch (dice.below(8)) {
                case 0 -> rightValues.compare(key, other);
                case 1 -> Term.of(Type.BOOLEAN, "(#1 IS NOT DISTINCT FROM #2)", key, other);
                default -> Term.of(Type.BOOLEAN, "#1 = #2", key, other);
            };
        });
    }

    private From join(From left, From right) {
        String kind = dice.pick("INNER", "INNER", "LEFT", "LEFT", "RIGHT", "FULL", "CROSS");
        Scope both = left.scope.plus(right.scope);
        List<Term> conditions = links(left.scope, right.scope);
        if (dice.oneIn(3)) {
            conditions.add(new Expressions(dice, both).condition(1));
        }
        Sql on = kind.equals("CROSS") ? Sql.EMPTY : Sql.of(" ON #1", Sql.join(" AND ", conditions));
        Sql sql = Sql.of("#1 #2 JOIN #3#4", left.sql, kind, right.sql, on);
        long rows = left.scope.rows() * right.scope.rows();
        if (kind.equals("RIGHT") || kind.equals("FULL") || !left.scope.ordered() || !right.scope.ordered()) {
            return new From(sql, new Scope(both.columns(), List.of(), null, rows));
        }
        List<Sql> order = Stream.concat(left.scope.order().stream(), right.scope.order().stream())
                .toList();
        return new From(sql, new Scope(both.columns(), order, left.scope.time(), rows));
    }
}
