package io.kdb.sql.differential;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Makes a SAMPLE BY query. For DuckDB it groups by a bucket, and fills by a join to a grid of buckets and keys. */
final class Samples {
    private static final String START = "2026-09-14 23:59:13";
    private static final String END = "2026-09-15 00:00:05";

    private final Dice dice;
    private final Sources.From from;
    private final boolean bounded;
    private final boolean filled;
    private final int seconds;

    Samples(Dice dice, Sources.From from) {
        this.dice = dice;
        this.from = from;
        bounded = dice.oneIn(4);
        filled = from.scope().rows() < 500 && dice.oneIn(3);
        seconds =
                dice.pick(bounded ? List.of(5, 7, 60) : filled ? List.of(1800, 3600) : List.of(1, 5, 60, 3600, 86_400));
    }

    Query query(Term condition, boolean outermost) {
        Scope scope = from.scope();
        Aggregates aggregates = new Aggregates(dice, scope);
        List<Term> keys = new Expressions(dice, scope)
                .keys(0, filled ? 1 : 2).stream()
                        .filter(key -> key.type() != Type.TIME)
                        .toList();
        List<Term> calls = dice.several(
                1, 3, () -> outermost && dice.oneIn(4) ? aggregates.rounded(Sql.EMPTY) : aggregates.exact());
        Term bucket = new Term(
                Type.TIME,
                new Sql("#1", "time_bucket(to_seconds(#2), #1, TIMESTAMP '#3')")
                        .with(scope.time(), seconds, bounded ? START : "1970-01-01"));
        List<Term> groups = Stream.concat(Stream.of(bucket), keys.stream()).toList();
        Sql bounds = bounded
                ? new Sql(" FROM '#2' TO '#3'", " AND #1 >= TIMESTAMP '#2' AND #1 < TIMESTAMP '#3'")
                        .with(scope.time(), START, END)
                : Sql.EMPTY;
        Sql rest = new Sql("#1 WHERE #2 SAMPLE BY #3s#4", "#1 WHERE #2#4 GROUP BY #5")
                .with(from.sql(), condition, seconds, bounds, Sql.join(", ", groups));
        Scope grouped = new Scope(groups, groups.stream().map(Term::sql).toList(), bucket, scope.rows());
        Query query = SelectList.select(
                dice, Stream.concat(groups.stream(), calls.stream()).toList(), rest, grouped);
        return filled ? fill(query, calls, !keys.isEmpty()) : query;
    }

    /** One fill serves all the aggregates. */
    private Query fill(Query query, List<Term> calls, boolean keyed) {
        String fill = dice.pick("NULL", "PREV");
        Term time = query.time();
        Sql key = keyed ? query.columns().get(1).sql() : Sql.EMPTY;
        Sql span = bounded
                ? Sql.of("TIMESTAMP '#1', TIMESTAMP '#2' - to_microseconds(1)", START, END)
                : Sql.of("(SELECT min(#1) FROM found), (SELECT max(#1) FROM found)", time);
        Sql grid = Sql.of(
                "(SELECT unnest(generate_series(#1, to_seconds(#2))) AS bucket)"
                        + (keyed ? " CROSS JOIN (SELECT DISTINCT #4 AS key FROM found)" : "")
                        + " LEFT JOIN found ON bucket = #3"
                        + (keyed ? " AND key IS NOT DISTINCT FROM #4" : ""),
                span,
                seconds,
                time,
                key);
        List<Sql> items = new ArrayList<>(List.of(Sql.of("bucket AS #1", time)));
        if (keyed) {
            items.add(Sql.of("key AS #1", key));
        }
        String previous =
                "(last_value(CASE WHEN found.seq > 0 THEN [#1] END IGNORE NULLS) OVER (#2 ORDER BY bucket))[1] AS #1";
        for (Term column : query.columns().reversed().subList(0, calls.size()).reversed()) {
            items.add(fill.equals("PREV") ? Sql.of(previous, column, keyed ? "PARTITION BY key" : "") : column.sql());
        }
        Sql sql = new Sql("#1 FILL(#2)", "WITH found AS (#1) SELECT #3, row_number() OVER (ORDER BY #4) AS seq FROM #5")
                .with(query.sql(), fill, Sql.join(", ", items), keyed ? "bucket, key" : "bucket", grid);
        return new Query(sql, query.columns(), true, time, keyed ? 200 : 50);
    }
}
