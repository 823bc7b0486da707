package io.kdb.sql.differential;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Makes single SELECTs. Only an outermost one may show {@link Type#ROUNDED} values.
 *
 * @param depth how many levels of subqueries may lie below
 */
record Selects(Dice dice, Sources sources, int depth, boolean outermost) {
    Query any() {
        return switch (dice.below(12)) {
            case 0, 1, 2 -> grouped();
            case 3, 4 -> sampled();
            case 5 -> latest();
            case 6 -> windowJoin();
            default -> plain();
        };
    }

    /** A query with columns of the given types, to stand beside another in a set operation. */
    Query ofTypes(List<Term> like) {
        Sources.From from = sources.from(depth);
        Expressions values = new Expressions(dice, from.scope());
        List<Term> items = like.stream()
                .map(column -> values.of(column.type(), dice.below(2)))
                .toList();
        return SelectList.select(dice, items, Sql.of("#1#2", from.sql(), where(from.scope())), from.scope());
    }

    private Query plain() {
        Sources.From from = sources.from(depth);
        List<Term> items = items(from.scope());
        if (dice.oneIn(7)) {
            items.add(subqueries(from.scope()).value());
        }
        return finish(items, Sql.of("#1#2", from.sql(), where(from.scope())), from.scope());
    }

    private Query grouped() {
        Sources.From from = sources.from(depth);
        Aggregates aggregates = new Aggregates(dice, from.scope());
        List<Term> keys = new Expressions(dice, from.scope()).keys(0, 2);
        List<Term> calls = dice.several(1, 3, aggregates::exact);
        Scope groups = new Scope(
                Stream.concat(keys.stream(), calls.stream()).toList(),
                List.of(),
                null,
                keys.isEmpty() ? 1 : from.scope().rows());
        List<Term> items = dice.oneIn(3) ? items(groups) : new ArrayList<>(keys);
        items.addAll(calls);
        if (outermost && dice.oneIn(2)) {
            items.add(aggregates.rounded(aggregates.filter()));
        }
        Sql having = dice.oneIn(4) ? Sql.of(" HAVING #1", new Expressions(dice, groups).condition(1)) : Sql.EMPTY;
        return finish(
                items,
                Sql.of("#1#2#3#4", from.sql(), where(from.scope()), Sql.clause("GROUP BY", keys), having),
                groups);
    }

    private Query sampled() {
        Sources.From from = sources.from(depth);
        if (from.scope().time() == null) {
            return sampled();
        }
        Term condition = dice.oneIn(2) ? condition(from.scope()) : Term.of(Type.BOOLEAN, "true");
        return new Samples(dice, from).query(condition, outermost);
    }

    private Query latest() {
        Sources.Item item = sources.timed(depth);
        Scope scope = item.scope();
        Expressions values = new Expressions(dice, scope);
        List<Term> keys = dice.several(1, 2, values::column);
        if (dice.oneIn(2) && !scope.columns(Type.TEXT).isEmpty()) {
            keys = scope.columns(Type.TEXT).subList(0, 1);
        }
        Sql rest = new Sql(
                        "#1#2 LATEST ON #3 PARTITION BY #4",
                        "(SELECT * FROM #1#2 QUALIFY row_number() OVER (PARTITION BY #4 ORDER BY #5) = 1) #6")
                .with(
                        item.from().sql(),
                        where(scope),
                        scope.time(),
                        Sql.join(", ", keys),
                        scope.reversedKeys(),
                        item.alias());
        return finish(items(scope), rest, scope);
    }

    private Query windowJoin() {
        Sources.From left = sources.timed(depth).from();
        Sources.Item right = sources.timed(depth);
        if (left.scope().rows() * right.query().rows() > 4 * Sources.MOST_PAIRS) {
            return plain();
        }
        return new TimeJoins(dice, left, right).window(where(left.scope()), outermost);
    }

    private List<Term> items(Scope scope) {
        Expressions values = new Expressions(dice, scope);
        List<Term> items = dice.several(1, 4, () -> values.any(2));
        if (scope.time() != null && !dice.oneIn(4)) {
            items.addFirst(scope.time());
        }
        if (outermost && dice.oneIn(8)) {
            items.add(dice.oneIn(3) ? values.of(Type.ROUNDED, 1) : new Windows(dice, scope).rounded());
        }
        return items;
    }

    /** Adds windows, QUALIFY and DISTINCT, each now and then. */
    private Query finish(List<Term> items, Sql rest, Scope scope) {
        Sql qualify = Sql.EMPTY;
        if (dice.oneIn(4)) {
            Windows windows = new Windows(dice, scope);
            items.addAll(dice.several(1, 2, windows::exact));
            if (dice.oneIn(3)) {
                qualify = Sql.of(
                        " QUALIFY #1",
                        new Expressions(dice, scope).test(dice.oneIn(2) ? items.getLast() : windows.exact()));
            }
        }
        Sql clauses = Sql.of("#1#2", rest, qualify);
        return dice.oneIn(10) && items.stream().noneMatch(item -> item.type() == Type.ROUNDED)
                ? SelectList.distinct(dice, items, clauses, scope.rows())
                : SelectList.select(dice, items, clauses, scope);
    }

    private Sql where(Scope scope) {
        return dice.oneIn(2) ? Sql.of(" WHERE #1", condition(scope)) : Sql.EMPTY;
    }

    private Term condition(Scope scope) {
        Term plain = new Expressions(dice, scope).condition(2);
        return switch (dice.below(14)) {
            case 0, 1 -> subqueries(scope).condition();
            case 2 ->
                Term.of(
                        Type.BOOLEAN,
                        "(#1 #2 #3)",
                        plain,
                        dice.pick("AND", "OR"),
                        subqueries(scope).condition());
            default -> plain;
        };
    }

    private Subqueries subqueries(Scope scope) {
        return new Subqueries(dice, sources, scope, depth);
    }
}
