package io.kdb.sql.eval;

import static org.assertj.core.api.Assertions.assertThat;

import io.kdb.api.Database;
import io.kdb.api.Result;
import io.kdb.api.Session;
import io.kdb.api.Settings;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The tail's times are decoded one by one, while those of a stored block are searched for the ends of the buckets. */
class BucketKernelTest {
    @ParameterizedTest
    @ValueSource(strings = {"n * 7", "n / 40 * 60", "n * n / 300", "n % 900 + n / 900 * 20000"})
    void storedBlocksFallIntoTheSameBuckets(String second) {
        try (Database database = Database.temporary(Settings.defaults());
                Session session = database.session()) {
            session.execute("CREATE TABLE t (ts TIMESTAMP, sym SYMBOL, n LONG) TIMESERIES(ts) PARTITION BY YEAR");
            session.execute("INSERT INTO t SELECT '2026-03-07'::TIMESTAMP + (" + second
                    + ") * INTERVAL '1 second', 'S' || n % 2, n FROM generate_series(0, 9999) g(n)");
            List<String> fromTail = answers(session);
            session.execute("CHECKPOINT");

            assertThat(answers(session)).hasSizeGreaterThan(10_000).isEqualTo(fromTail);
        }
    }

    private static List<String> answers(Session session) {
        List<String> rows = new ArrayList<>();
        for (String query : List.of(
                "SELECT ts, sum(n) FROM t SAMPLE BY 5m",
                "SELECT ts, first(n) * 10000 + last(n), sym FROM t WHERE ts > '2026-03-07T00:07:01' SAMPLE BY 1h",
                "SELECT ts, count(*) FROM t SAMPLE BY 1d ALIGN TO CALENDAR TIME ZONE 'America/New_York'",
                "SELECT date_trunc('hour', ts), n FROM t")) {
            try (Result result = session.execute(query)) {
                while (result.next()) {
                    rows.add(result.getString(0) + " " + result.getString(1));
                }
            }
        }
        return rows;
    }
}
