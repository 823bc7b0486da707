package io.kdb.sql.differential;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Makes whole queries: a SELECT, a set operation or a WITH, and maybe an ORDER BY and a LIMIT. */
final class Queries {
    private final Dice dice;
    private final List<Query> named;
    private final Sources sources;

    private Queries(long seed, List<Query> tables) {
        dice = new Dice(seed);
        named = new ArrayList<>(tables);
        sources = new Sources(dice, named, depth -> query(depth, false));
    }

    static Query generate(long seed, List<Query> tables) {
        Queries queries = new Queries(seed, tables);
        return queries.query(queries.dice.pick(List.of(0, 0, 1, 1, 1, 2)), true);
    }

    private Query query(int depth, boolean outermost) {
        Query query = switch (dice.below(depth == 0 ? 1 : 8)) {
            case 1 -> setOperation(depth - 1);
            case 2 -> with(depth - 1, outermost);
            default -> new Selects(dice, sources, depth, outermost).any();
        };
        boolean exact = query.columns().stream().noneMatch(column -> column.type() == Type.ROUNDED);
        return exact && dice.oneIn(4) ? sorted(query) : query;
    }

    private Query with(int depth, boolean outermost) {
        Query definition = query(depth, false);
        String name = dice.name("w");
        Query reference = definition.withSql(Sql.of(name));
        List<Query> often = Collections.nCopies(4, reference);
        named.addAll(often);
        Query body = new Selects(dice, sources, depth, outermost).any();
        named.removeAll(often);
        return body.withSql(new Sql("WITH #1 AS (#2) #3", "WITH #1 AS (#2) SELECT * FROM (#3)")
                .with(name, definition.sql(), body.sql()));
    }

    private Query setOperation(int depth) {
        Query left = query(depth, false);
        Query right = new Selects(dice, sources, depth, false).ofTypes(left.columns());
        String operator =
                dice.pick("UNION", "UNION ALL", "UNION ALL", "INTERSECT", "INTERSECT ALL", "EXCEPT", "EXCEPT ALL");
        Sql sql = Sql.of("(#1) #2 (#3)", withoutSequence(left), operator, withoutSequence(right));
        return new Query(sql, left.columns(), false, null, left.rows() + right.rows());
    }

    private static Sql withoutSequence(Query query) {
        return new Sql("#1", "SELECT #2 FROM (#1)").with(query.sql(), Sql.join(", ", query.columns()));
    }

    /** Ties keep the order that the rows had. If they had none, the sort is by every column. */
    private Query sorted(Query query) {
        List<Term> keys = dice.several(1, 2, () -> dice.pick(query.columns()));
        if (!query.ordered()) {
            keys.addAll(query.columns());
        }
        Sql order = Sql.join(
                ", ",
                keys.stream()
                        .distinct()
                        .map(key -> Expressions.sortKey(dice, key))
                        .toList());
        String limit = dice.pick("", " LIMIT 1", " LIMIT 5", " LIMIT 20", " LIMIT 4 OFFSET 2", " OFFSET 3");
        Sql sql = new Sql(
                        "#1 ORDER BY #2#5",
                        "SELECT * FROM (SELECT #3, row_number() OVER (ORDER BY #2#4) AS seq FROM (#1)) ORDER BY seq#5")
                .with(query.sql(), order, Sql.join(", ", query.columns()), query.ordered() ? ", seq" : "", limit);
        return new Query(
                sql, query.columns(), true, null, limit.contains("LIMIT") ? Math.min(20, query.rows()) : query.rows());
    }
}
