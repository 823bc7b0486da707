package io.kdb.sql.session;

import static org.assertj.core.api.Assertions.assertThat;

import io.kdb.sql.view.ViewDatabase;
import io.kdb.store.StoreOptions;
import java.nio.file.Path;
import java.time.InstantSource;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A table whose 20,000 symbols have a few rows a day must answer as its twin does, which is not stored by them. */
class ThinSymbolsTest {
    private static final String ROWS = "SELECT (x * 7919 % 400000 * 1000000)::TIMESTAMP,"
            + " CASE WHEN x % 1013 > 0 THEN 'S' || x * x % 1000003 % 20000 END, x % 11, x % 997 FROM generate_series";

    @TempDir
    static Path directory;

    private static ViewDatabase database;

    @BeforeAll
    static void load() {
        database = new ViewDatabase(
                directory, StoreOptions.defaults().withBackground(false), false, InstantSource.system());
        database.run("CREATE TABLE thin (ts TIMESTAMP, sym SYMBOL, broker INT, qty LONG) TIMESERIES(ts)");
        database.run("CREATE TABLE twin (ts TIMESTAMP, sym STRING, broker INT, qty LONG) TIMESERIES(ts)");
        database.run(
                "CREATE TABLE sectors AS SELECT 'S' || x AS sym, x % 7 AS sector FROM generate_series(9, 15000) g(x)");
        for (String table : new String[] {"thin", "twin"}) {
            database.run("INSERT INTO " + table + " " + ROWS + "(1::LONG, 300000) g(x)");
            database.run("CHECKPOINT");
            database.run("INSERT INTO " + table + " " + ROWS + "(395000::LONG, 405000) g(x)");
            database.run("DELETE FROM " + table + " WHERE qty = 5");
            database.run(("CREATE VIEW @_daily AS SELECT date_trunc('day', ts) AS day, broker, sym, sum(qty) AS s"
                            + " FROM @ GROUP BY day, broker, sym")
                    .replace("@", table));
        }
    }

    @AfterAll
    static void close() {
        database.close();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT * FROM @ WHERE ts >= '1970-01-02T23:58' AND ts < '1970-01-03T00:03'",
                "SELECT * FROM @ WHERE sym IN ('S1', 'S4', 'S9', 'S77') AND ts > '1970-01-02T12:00'",
                "SELECT sym, count(*), sum(qty) FROM @ GROUP BY sym ORDER BY sym",
                "SELECT count(*), sum(s * s), count(sym) FROM (SELECT sym, broker, sum(qty) AS s FROM @ GROUP BY sym, broker)",
                "SELECT broker, sector, sum(s) FROM @_daily d JOIN sectors x ON d.sym = x.sym GROUP BY 1, 2 ORDER BY 1, 2",
                "SELECT sum(m * qty) FROM (SELECT qty, sum(qty) OVER (PARTITION BY sym ORDER BY ts ROWS 2 PRECEDING) AS m FROM @)",
                "SELECT count(*), count(p), sum(p * s) FROM (SELECT day, s, lag(s) OVER (PARTITION BY broker, sym ORDER BY day) AS p FROM @_daily) WHERE day = '1970-01-05'"
            })
    void answersAsItsTwin(String query) {
        assertThat(database.rows(query.replace("@", "thin")))
                .isNotEmpty()
                .isEqualTo(database.rows(query.replace("@", "twin")));
    }
}
