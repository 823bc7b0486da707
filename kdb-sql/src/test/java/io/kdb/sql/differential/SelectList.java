package io.kdb.sql.differential;

import java.util.List;
import java.util.stream.IntStream;

/** Names the items of a select list, and carries a scope's order and time into the query. */
final class SelectList {
    private SelectList() {}

    /** @param rest all that follows the word FROM */
    static Query select(Dice dice, List<Term> items, Sql rest, Scope scope) {
        List<Term> columns = names(dice, items);
        Sql sequence = scope.ordered()
                ? Sql.duckOnly(", row_number() OVER (ORDER BY #1) AS seq", scope.orderKeys())
                : Sql.EMPTY;
        int time = scope.time() == null ? -1 : items.indexOf(scope.time());
        Sql sql = Sql.of("SELECT #1#2 FROM #3", aliased(items, columns), sequence, rest);
        return new Query(sql, columns, scope.ordered(), time < 0 ? null : columns.get(time), scope.rows());
    }

    static Query distinct(Dice dice, List<Term> items, Sql rest, long rows) {
        List<Term> columns = names(dice, items);
        return new Query(
                Sql.of("SELECT DISTINCT #1 FROM #2", aliased(items, columns), rest), columns, false, null, rows);
    }

    static List<Term> names(Dice dice, List<Term> items) {
        return items.stream()
                .map(item -> new Term(item.type(), Sql.of(dice.name("c"))))
                .toList();
    }

    static Sql aliased(List<Term> items, List<Term> names) {
        return Sql.join(
                ", ",
                IntStream.range(0, items.size())
                        .mapToObj(i -> Sql.of("#1 AS #2", items.get(i), names.get(i)))
                        .toList());
    }
}
