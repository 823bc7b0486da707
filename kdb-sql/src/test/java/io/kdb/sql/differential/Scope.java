package io.kdb.sql.differential;

import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * The rows or groups that expressions are made over.
 *
 * @param order what DuckDB must sort by to get KDB's order; empty if that is not fixed
 * @param time the designated time, or null
 */
record Scope(List<Term> columns, List<Sql> order, Term time, long rows) {
    static Scope of(Query query, String alias) {
        UnaryOperator<Term> qualify = column -> Term.of(column.type(), "#1.#2", alias, column);
        Term time = query.time() == null ? null : qualify.apply(query.time());
        List<Sql> order = new ArrayList<>();
        if (time != null) {
            order.add(time.sql());
        }
        if (query.ordered()) {
            order.add(Sql.of(alias + ".seq"));
        }
        return new Scope(query.columns().stream().map(qualify).toList(), order, time, query.rows());
    }

    boolean ordered() {
        return !order.isEmpty();
    }

    Sql orderKeys() {
        return Sql.join(", ", order);
    }

    Sql reversedKeys() {
        return Sql.of("#1 DESC", Sql.join(" DESC, ", order));
    }

    List<Term> columns(Type type) {
        return columns.stream().filter(column -> column.type() == type).toList();
    }

    /** These rows, with another side's columns too. */
    Scope plus(Scope other) {
        return new Scope(Stream.concat(columns.stream(), other.columns.stream()).toList(), order, time, rows);
    }
}
