package io.kdb.api;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A bind parameter means what the same value means as a literal, wherever it stands. */
class ParameterPlacesTest {
    private static Database db;
    private static Session session;

    @BeforeAll
    static void open() {
        db = Database.temporary(Settings.defaults());
        session = db.session();
        session.execute("CREATE TABLE t (ts TIMESTAMP, sym SYMBOL, px DECIMAL(8, 2), qty LONG) TIMESERIES(ts)");
        session.execute("INSERT INTO t VALUES ('2026-01-01', 'A', 1.1, 1), ('2026-01-02', 'A', 2.2, 2),"
                + " ('2026-01-02', 'B', 3.3, 3), ('2026-01-05', 'A', 4.4, 4)");
    }

    @AfterAll
    static void close() {
        db.close();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT lag(qty, $1, $1) OVER (ORDER BY ts) FROM t WHERE sym = $2 AND ts >= $3",
                "SELECT sum(px) OVER (ORDER BY ts ROWS $1 PRECEDING) FROM t WHERE sym = $2 AND ts >= $3",
                "SELECT sum(px) OVER (ORDER BY ts RANGE $4 PRECEDING) + $1 FROM t WHERE sym = $2 AND ts >= $3",
                "SELECT sma(px, $1) + ntile($1) OVER (ORDER BY ts) FROM t WHERE sym = $2 OR ts IN $3",
                "SELECT sum(qty) FROM t WHERE sym IN ($2) SAMPLE BY 1d FROM $3 FILL($1)",
                "SELECT b.qty FROM t a ASOF JOIN t b ON b.sym = $2 AND b.ts <= a.ts + $4::INTERVAL AND b.qty > $1",
                "SELECT b.qty FROM t a LEFT JOIN t b ON b.qty = a.qty + $1 AND b.sym = $2 ORDER BY a.qty",
                "SELECT sum(b.qty * $1) FROM t a WINDOW JOIN t b ON b.sym = $2 RANGE 1 day PRECEDING",
                "SELECT (SELECT qty FROM t b WHERE b.ts >= a.ts ORDER BY qty LIMIT 1 OFFSET $1) FROM t a",
                "SELECT qty / $1 FROM t GROUP BY qty / $1 ORDER BY 1 LIMIT $1",
                "SELECT time_bucket($4, ts) FROM t GROUP BY time_bucket($4, ts) ORDER BY 1",
                "SELECT px * $5 FROM t WHERE px >= $5",
            })
    void givesWhatTheLiteralGives(String sql) {
        Object[] values = {2, "A", "2026-01-01", "1 day", 2.2};
        List<Object> used = new ArrayList<>();
        String literal = sql;
        String bound = sql;
        for (int i = 0; i < values.length; i++) {
            String name = "$" + (i + 1);
            if (sql.contains(name)) {
                used.add(values[i]);
                bound = bound.replace(name, "$" + used.size());
                literal = literal.replace(name, values[i] instanceof String ? "'" + values[i] + "'" : "" + values[i]);
            }
        }
        assertThat(column(bound, used.toArray())).isNotEmpty().isEqualTo(column(literal));
    }

    private static List<String> column(String sql, Object... values) {
        List<String> column = new ArrayList<>();
        try (Result result = session.execute(sql, values)) {
            while (result.next()) {
                column.add(result.getString(0));
            }
        }
        return column;
    }
}
