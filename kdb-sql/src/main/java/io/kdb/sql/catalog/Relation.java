package io.kdb.sql.catalog;

import io.kdb.sql.print.Printer;
import io.kdb.store.table.Table;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A row of {@code pg_class}: anything that has columns.
 *
 * @param columns asked for only when needed, since those of a view take binding its query
 * @param table where the rows are stored, if they are
 * @param query a view's query
 */
record Relation(
        long oid,
        Namespace schema,
        String name,
        Relation.Sort sort,
        Supplier<List<Attribute>> columns,
        @Nullable Table table,
        @Nullable String query) {
    /** A cached view counts as a materialized one, as it does in SHOW VIEWS. */
    enum Sort {
        TABLE("r"),
        VIEW("v"),
        MATERIALIZED_VIEW("m"),
        INDEX("i");

        final String relkind;

        Sort(String relkind) {
            this.relkind = relkind;
        }
    }

    List<Attribute> attributes() {
        return columns.get();
    }

    /** Whether INSERT, UPDATE and DELETE apply to it. */
    boolean takesWrites() {
        return sort == Sort.TABLE && table != null;
    }

    /** Its segments, and the rows that are in none yet. */
    long bytes() {
        return table == null ? 0 : table.diskBytes() + table.contents().tailBytes();
    }

    String sqlName() {
        return Printer.name(name);
    }
}
