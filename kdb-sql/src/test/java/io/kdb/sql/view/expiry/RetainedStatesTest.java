package io.kdb.sql.view.expiry;

import static org.assertj.core.api.Assertions.assertThat;

import io.kdb.sql.view.ViewDatabase;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RetainedStatesTest {
    private static final String QUERY = """
            SELECT ts, sym, count(*) AS n, sum(px) AS total, first(qty) AS o, min(note) AS least, arg_max(note, qty) AS top,
                round(stddev(px), 6) AS sd, round(corr(px, qty), 6) AS r, round(twap(px, ts), 6) AS tw, median(px) AS mid,
                approx_percentile(px, 0.9) AS p90, count(DISTINCT qty) AS sizes, count(DISTINCT note) AS notes,
                count(DISTINCT ts - TIMESTAMP '2020-03-01') FILTER (WHERE qty < 50) AS ages,
                approx_count_distinct(qty) AS about, sum(DISTINCT CAST(px AS DECIMAL(9,2))) FILTER (WHERE qty < 50) AS d,
                string_agg(note, ',') FILTER (WHERE qty < 50) AS trail
            FROM t SAMPLE BY 1M""";

    /** Symbol A's states on the first day are each too large for one row; those of B are a few values. */
    @Test
    void everyKindOfStateOutlivesItsRows(@TempDir Path directory) {
        try (ViewDatabase database = new ViewDatabase(directory, false)) {
            database.run("""
                    CREATE TABLE t TIMESERIES(ts) AS
                    SELECT TIMESTAMP '2020-03-01' + n * INTERVAL '2 seconds' AS ts,
                        CAST(CASE WHEN n % 1000 = 7 THEN 'B' ELSE 'A' END AS SYMBOL) AS sym,
                        CAST(n % 997 - 300 AS DOUBLE) / 4 AS px, n * 7919 % 50021 AS qty, 'n' || n % 13 AS note
                    FROM generate_series(1, 50000) AS s(n)""");
            database.run("CREATE MATERIALIZED VIEW v AS " + QUERY);
            List<String> before = database.rows("SELECT * FROM v ORDER BY sym");

            database.run("ALTER TABLE t DROP PARTITION LIST '2020-03-01'");
            database.reopen();
            database.run("REFRESH MATERIALIZED VIEW v");

            assertThat(database.status("v").retainedStates()).isGreaterThan(2);
            assertThat(database.rows("SELECT * FROM v ORDER BY sym")).hasSize(2).isEqualTo(before);
        }
    }
}
