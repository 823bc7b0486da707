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
                "SELECT date_trunc($6, ts) FROM t WHERE sym = $2",
                "SELECT date_part($6, ts) FROM t WHERE sym = $2",
                "SELECT date_trunc($6, ts AT TIME ZONE $7) FROM t WHERE ts IN $3",
                "SELECT dateadd($6, $1, ts) FROM t",
                "SELECT qty FROM t WHERE qty = ANY($9)",
                "SELECT round(px, $1) FROM t",
                "SELECT percentile_cont($8) WITHIN GROUP (ORDER BY qty) FROM t",
                "SELECT string_agg(sym, $2 ORDER BY qty) FROM t",
                "SELECT * FROM generate_series($1, 5, $1)",
                "SELECT * FROM generate_series($3::TIMESTAMP, '2026-01-03', $4)",
                "SELECT to_char(ts, $2) FROM t WHERE sym LIKE $2 AND sym ~ $2",
                "SELECT ts + $4 FROM t WHERE ts > now() - $4::INTERVAL * 100000",
                "SELECT coalesce($1, qty) FROM t WHERE $2 IS NOT NULL",
                "SELECT CASE WHEN qty > $1 THEN $2 ELSE sym END FROM t",
                "SELECT $1 UNION ALL SELECT qty FROM t",
                "SELECT sym FROM t WHERE $1 IN (SELECT qty FROM t)",
            })
    void givesWhatTheLiteralGives(String sql) {
        Object[] values = {2, "A", "2026-01-01", "1 day", 2.2, "day", "UTC", 0.5, "{1,3}"};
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
        List<String> expected = column(session.execute(literal));
        assertThat(column(session.execute(bound, used.toArray()))).isNotEmpty().isEqualTo(expected);

        Prepared prepared = session.prepare(bound);
        List<Column> described = prepared.columns();
        Result fromText = prepared.execute(used.stream().map(String::valueOf).toArray());
        assertThat(fromText.columns())
                .extracting(Column::type)
                .isEqualTo(described.stream().map(Column::type).toList());
        assertThat(column(fromText)).isEqualTo(expected);
    }

    private static List<String> column(Result result) {
        List<String> column = new ArrayList<>();
        try (result) {
            while (result.next()) {
                column.add(result.getString(0));
            }
        }
        return column;
    }
}
