package io.kdb.sql.rule;

import static org.assertj.core.api.Assertions.assertThat;

import io.kdb.api.Database;
import io.kdb.api.Result;
import io.kdb.api.Session;
import io.kdb.api.Settings;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A database with an empty table of ticks {@code t} and a table of sectors, and ways to ask it. */
final class Ticks implements AutoCloseable {
    private static final Pattern ROWS_READ = Pattern.compile("from (\\d+) row\\(s\\) read");

    private final Database database;
    private final Session session;

    Ticks(Settings settings) {
        database = Database.temporary(settings);
        session = database.session();
        run("CREATE TABLE t (ts TIMESTAMP, sym SYMBOL, broker INT, qty LONG) TIMESERIES(ts) PARTITION BY DAY");
        run("CREATE TABLE sectors (sym SYMBOL, sector STRING)");
        run("INSERT INTO sectors SELECT 's' || i, 'x' || i % 3 FROM generate_series(0, 7) i");
    }

    static <T> T without(List<RuleSwitches> rules, Supplier<T> work) {
        rules.forEach(rule -> System.setProperty(rule.variable(), "1"));
        try {
            return work.get();
        } finally {
            rules.forEach(rule -> System.clearProperty(rule.variable()));
        }
    }

    void run(String sql) {
        session.execute(sql).close();
    }

    void checkpoint() {
        database.checkpoint();
    }

    List<String> rows(String sql) {
        List<String> rows = new ArrayList<>();
        try (Result result = session.execute(sql)) {
            while (result.next()) {
                List<String> cells = new ArrayList<>();
                for (int column = 0; column < result.columns().size(); column++) {
                    cells.add(result.getString(column));
                }
                rows.add(String.join(" ", cells));
            }
        }
        return rows;
    }

    long rowsRead(String sql) {
        Matcher read = ROWS_READ.matcher(rows("EXPLAIN ANALYZE " + sql).getLast());
        assertThat(read.find()).isTrue();
        return Long.parseLong(read.group(1));
    }

    @Override
    public void close() {
        session.close();
        database.close();
    }
}
