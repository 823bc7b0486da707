package io.kdb.sql.catalog;

import static io.kdb.sql.function.Signature.ANY;
import static io.kdb.sql.function.Signature.takes;
import static io.kdb.sql.function.SqlFunction.function;
import static io.kdb.store.column.DataType.Kind.LONG;
import static io.kdb.store.column.DataType.Kind.STRING;

import io.kdb.sql.function.SqlFunction;
import java.util.List;

/** The functions that say how much room something takes. Rows that are in no segment yet count as they lie in memory. */
record Sizes(Inventory inventory, ObjectNames names) {
    private static final List<String> UNITS = List.of("bytes", "kB", "MB", "GB", "TB", "PB");
    private static final int STEP = 1024;

    List<SqlFunction> functions() {
        return List.of(
                function(
                        "pg_relation_size, pg_table_size, pg_total_relation_size",
                        "The bytes in a table or materialized view.",
                        takes(ANY)
                                .rows(
                                        LONG,
                                        row -> names.relation(row.value(0)) instanceof Relation found
                                                ? found.bytes()
                                                : null)),
                function(
                        "pg_indexes_size, pg_stat_get_numscans",
                        "Zero: no index is stored or scanned.",
                        takes(ANY).rows(LONG, row -> names.relation(row.value(0)) == null ? null : 0)),
                function(
                        "pg_database_size",
                        "The bytes in all tables and materialized views.",
                        takes(ANY)
                                .rows(
                                        LONG,
                                        row -> names.isDatabase(row.value(0))
                                                ? inventory.relations().stream()
                                                        .mapToLong(Relation::bytes)
                                                        .sum()
                                                : null)),
                function(
                        "pg_size_pretty",
                        "A number of bytes with a unit, such as `12 MB`.",
                        takes(LONG).rows(STRING, row -> pretty(row.integer(0)))));
    }

    /** A unit is used from ten of it on. */
    private static String pretty(long bytes) {
        double amount = Math.abs((double) bytes);
        int unit = 0;
        while (unit < UNITS.size() - 1 && Math.round(amount) >= 10 * STEP) {
            amount /= STEP;
            unit++;
        }
        return Long.signum(bytes) * Math.round(amount) + " " + UNITS.get(unit);
    }
}
