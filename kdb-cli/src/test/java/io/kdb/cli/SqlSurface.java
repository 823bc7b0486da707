package io.kdb.cli;

import io.kdb.api.Database;
import io.kdb.api.Result;
import io.kdb.api.Session;
import io.kdb.api.Settings;
import io.kdb.sql.function.TypeNames;
import io.kdb.sql.session.Engine;
import io.kdb.sql.session.SqlSession;
import io.kdb.sql.stream.RecordWriter;
import io.kdb.sql.syntax.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.function.Function;

/** The reserved words, functions, types and settings, and the columns of what describes a database. */
final class SqlSurface {
    private static final List<String> LISTINGS = List.of(
            "SELECT * FROM functions()",
            "SELECT * FROM kafka_rejects",
            "SELECT * FROM materialized_views()",
            "SELECT * FROM pg_get_keywords()",
            "SELECT * FROM queries()",
            "SELECT * FROM view_dependencies()",
            "SELECT * FROM view_refreshes()",
            "SELECT * FROM views()",
            "SHOW ALL",
            "SHOW COLUMNS FROM ticks",
            "SHOW CREATE TABLE ticks",
            "SHOW PARTITIONS FROM bars",
            "SHOW PARTITIONS FROM ticks",
            "SHOW TABLES",
            "SHOW USERS",
            "SHOW VIEWS",
            "VERIFY MATERIALIZED VIEW bars");

    private static final String TYPE_NAMES = """
            BIGINT BOOL BOOLEAN BPCHAR BYTE CHAR CHARACTER DATE DATETIME DEC DECIMAL DOUBLE FLOAT FLOAT4 FLOAT8 INT INT2 INT4
            INT8 INTEGER INTERVAL LONG NAME NUMERIC OID REAL SHORT SMALLINT STRING SYMBOL TEXT TIMESTAMP TIMESTAMP_NS
            TIMESTAMPTZ TINYINT VARCHAR""";

    private SqlSurface() {}

    /** A temporary database with the table {@code ticks} and the materialized view {@code bars}. */
    static Database smallDatabase() {
        Database database = Database.temporary(Settings.defaults());
        try (Session session = database.session()) {
            session.execute("CREATE TABLE ticks (ts TIMESTAMP, sym SYMBOL, qty LONG) TIMESERIES(ts)");
            session.execute("CREATE MATERIALIZED VIEW bars AS SELECT ts, sym, sum(qty) AS qty FROM ticks SAMPLE BY 1m");
        }
        return database;
    }

    static List<String> language() {
        return read(session -> {
            List<String> lines = new ArrayList<>();
            lines.add("reserved words: " + String.join(" ", new TreeSet<>(Words.RESERVED)));
            try (Result functions = session.execute("SELECT kind, name, signatures, aliases FROM functions()")) {
                while (functions.next()) {
                    addFunction(functions, lines);
                }
            }
            for (String name : TYPE_NAMES.split("\\s", -1)) {
                lines.add("type " + name + " is " + TypeNames.resolve(name, List.of()));
            }
            firstColumn(session, "SHOW ALL").forEach(name -> lines.add("setting " + name));
            return lines;
        });
    }

    static List<String> systemTables() {
        return read(session -> {
            List<String> lines = firstColumn(session, """
                    SELECT nspname || '.' || relname || ': ' || attname || ' ' || format_type(atttypid, atttypmod)
                    FROM pg_attribute JOIN pg_class c ON c.oid = attrelid JOIN pg_namespace n ON n.oid = relnamespace
                    WHERE nspname <> 'public'""");
            for (String listing : LISTINGS) {
                try (Result result = session.execute(listing)) {
                    for (int place = 0; place < result.columns().size(); place++) {
                        lines.add("%s: %02d %s"
                                .formatted(listing, place + 1, result.columns().get(place)));
                    }
                }
            }
            return lines;
        });
    }

    private static void addFunction(Result row, List<String> lines) {
        for (String signature : row.getString(2).split("; ")) {
            lines.add(row.getString(0) + " " + signature);
        }
        if (!row.isNull(3)) {
            for (String alias : row.getString(3).split(", ")) {
                lines.add(row.getString(0) + " " + alias + " is " + row.getString(1));
            }
        }
    }

    private static List<String> firstColumn(Session session, String query) {
        List<String> values = new ArrayList<>();
        try (Result result = session.execute(query)) {
            while (result.next()) {
                values.add(result.getString(0));
            }
        }
        return values;
    }

    private static List<String> read(Function<Session, List<String>> reading) {
        try (Database database = smallDatabase();
                Session session = database.session()) {
            createRejects(database.unwrap(Engine.class));
            return reading.apply(session);
        }
    }

    /** As a Kafka feed does when it starts. */
    private static void createRejects(Engine engine) {
        try (SqlSession session = engine.newSession()) {
            session.writeRecords(
                    new RecordWriter(engine.store(), Map.of()),
                    new RecordWriter.Request(List.of(), List.of(), (_, _) -> {}));
        }
    }
}
