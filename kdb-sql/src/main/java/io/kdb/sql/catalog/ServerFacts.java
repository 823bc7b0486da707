package io.kdb.sql.catalog;

import static io.kdb.sql.function.Signature.takes;
import static io.kdb.sql.function.SqlFunction.function;
import static io.kdb.store.column.DataType.Kind.ARRAY;
import static io.kdb.store.column.DataType.Kind.BOOLEAN;
import static io.kdb.store.column.DataType.Kind.LONG;
import static io.kdb.store.column.DataType.Kind.STRING;

import io.kdb.sql.function.ArrayValue;
import io.kdb.sql.function.SqlFunction;
import io.kdb.sql.setting.Setting;
import io.kdb.store.column.DataType;
import java.util.List;

/** The functions whose values are the same for every database. */
final class ServerFacts {
    static final List<SqlFunction> ALL = List.of(
            function(
                    "version",
                    "The version of PostgreSQL that KDB answers as, and its own name.",
                    takes().rows(STRING, _ -> "PostgreSQL " + Setting.SERVER_VERSION.initial() + " (KDB)")),
            function(
                    "current_database",
                    "`kdb`, whatever name the client connected to.",
                    takes().rows(STRING, _ -> Inventory.DATABASE)),
            function(
                    "current_schema",
                    "`public`, which holds all tables and views.",
                    takes().rows(STRING, _ -> Namespace.PUBLIC.sqlName())),
            function(
                    "current_schemas",
                    "The schemas in which names are looked up; with `pg_catalog` if the argument is true.",
                    takes(BOOLEAN)
                            .binds(
                                    ARRAY,
                                    site -> site.rows(
                                            DataType.arrayOf(DataType.STRING), row -> searched(row.integer(0) != 0)))),
            function(
                    "pg_encoding_to_char",
                    "The name of the encoding with a number. KDB has only UTF8.",
                    takes(LONG).rows(STRING, row -> row.integer(0) == ServerRows.UTF8 ? "UTF8" : "")),
            function("pg_is_in_recovery", "False: a server is never a standby.", takes().rows(BOOLEAN, _ -> false)),
            function("pg_my_temp_schema", "Zero: there are no temporary schemas.", takes().rows(LONG, _ -> 0)),
            function(
                    "pg_is_other_temp_schema",
                    "False: there are no temporary schemas.",
                    takes(LONG).rows(BOOLEAN, _ -> false)));

    private ServerFacts() {}

    private static ArrayValue searched(boolean withImplicit) {
        String own = Namespace.PUBLIC.sqlName();
        return ArrayValue.of(withImplicit ? List.of(Namespace.PG_CATALOG.sqlName(), own) : List.of(own));
    }
}
