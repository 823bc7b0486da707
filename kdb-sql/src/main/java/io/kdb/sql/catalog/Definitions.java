package io.kdb.sql.catalog;

import static io.kdb.sql.function.Signature.ANY;
import static io.kdb.sql.function.Signature.takes;
import static io.kdb.sql.function.SqlFunction.function;
import static io.kdb.store.column.DataType.Kind.BOOLEAN;
import static io.kdb.store.column.DataType.Kind.LONG;
import static io.kdb.store.column.DataType.Kind.STRING;

import io.kdb.sql.function.Row;
import io.kdb.sql.function.SqlFunction;
import io.kdb.sql.print.Printer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The functions that give the SQL behind an object. Their last arguments choose a layout, of which KDB has one. */
record Definitions(Inventory inventory, ObjectNames names) {
    List<SqlFunction> functions() {
        return List.of(
                function(
                        "pg_get_expr",
                        "The SQL of a default or a generated column, from `pg_attrdef.adbin`.",
                        takes(STRING, LONG).rows(STRING, row -> row.text(0)),
                        takes(STRING, LONG, BOOLEAN).rows(STRING, row -> row.text(0))),
                function(
                        "pg_get_viewdef",
                        "The query of a view.",
                        takes(ANY).rows(STRING, this::view),
                        takes(ANY, ANY).rows(STRING, this::view)),
                function(
                        "pg_get_constraintdef",
                        "The clause that declares a key.",
                        takes(LONG).rows(STRING, this::constraint),
                        takes(LONG, BOOLEAN).rows(STRING, this::constraint)),
                function(
                        "pg_get_indexdef",
                        "The index that stands for a unique key, or its column with a number.",
                        takes(LONG).rows(STRING, row -> index(row.integer(0), 0)),
                        takes(LONG, LONG, BOOLEAN).rows(STRING, row -> index(row.integer(0), row.integer(1)))),
                absent("obj_description, col_description, shobj_description", "comments"),
                absent(
                        "pg_get_serial_sequence, pg_get_ruledef, pg_get_triggerdef, pg_get_statisticsobjdef_columns, pg_get_partkeydef, pg_tablespace_location",
                        "sequences, rules, triggers, statistics objects, child tables or tablespaces"),
                absent(
                        "pg_get_functiondef, pg_get_function_result, pg_get_function_arguments, pg_get_function_identity_arguments, pg_get_function_sqlbody",
                        "stored functions"),
                function(
                        "pg_relation_is_publishable",
                        "False: KDB has no logical replication.",
                        takes(ANY).rows(BOOLEAN, _ -> false)));
    }

    private static SqlFunction absent(String names, String objects) {
        return function(
                names, "NULL: KDB has no " + objects + ".", takes(ANY).orMore().rows(STRING, _ -> null));
    }

    private @Nullable String view(Row row) {
        return names.relation(row.value(0)) instanceof Relation view && view.query() != null
                ? view.query() + ";"
                : null;
    }

    private @Nullable String constraint(Row row) {
        return inventory.key(row.integer(0)) instanceof Key key ? key.definition() : null;
    }

    private @Nullable String index(long oid, long column) {
        if (!(inventory.uniqueKey(oid) instanceof Key.Unique key) || key.index().oid() != oid) {
            return null;
        }
        if (column == 0) {
            return key.indexDefinition();
        }
        return column > 0 && column <= key.columns().size()
                ? Printer.name(key.columnNames().get((int) column - 1))
                : "";
    }
}
