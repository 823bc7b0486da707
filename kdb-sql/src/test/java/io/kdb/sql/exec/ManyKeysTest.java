package io.kdb.sql.exec;

import static org.assertj.core.api.Assertions.assertThat;

import io.kdb.api.Database;
import io.kdb.api.Result;
import io.kdb.api.Session;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Groupings and joins with enough keys to be shared out by their hashes, against answers known from the keys' formulas. */
class ManyKeysTest {
    private static final int ROWS = 1_100_000;

    /** The key of row {@code x} is {@code x % KEYS}, but NULL in place of 0. */
    private static final int KEYS = 700_000;

    @TempDir
    static Path directory;

    private static Database database;
    private static Session session;

    @BeforeAll
    static void load() {
        database = Database.open(directory);
        session = database.session();
        session.execute("CREATE TABLE t TIMESERIES(ts) AS SELECT (x * 100000)::TIMESTAMP AS ts, nullif(x % " + KEYS
                        + ", 0) AS k FROM generate_series(0::LONG, " + (ROWS - 1) + ") g(x)")
                .close();
        database.checkpoint();
    }

    @AfterAll
    static void close() {
        session.close();
        database.close();
    }

    @Test
    void eachGroupIsInOneShare() {
        assertThat(
                        row(
                                "SELECT count(*), count(k), sum(n), max(n) FROM (SELECT k, k / 2.0, count(*) n FROM t GROUP BY 1, 2)"))
                .containsExactly(KEYS, KEYS - 1, ROWS, 2);
    }

    @Test
    void theDistinctCountsOfTheSharesAddUp() {
        assertThat(row("SELECT count(DISTINCT k) FROM t")).containsExactly(KEYS - 1);
    }

    @Test
    void aRandomValueIsCountedOnceHoweverOftenItIsDrawn() {
        // So many draws meet 444,600 of the values on average, with a standard deviation of 200.
        assertThat(row("SELECT count(DISTINCT floor(random() * 500000)) FROM t")[0])
                .isBetween(440_000L, 450_000L);
    }

    @Test
    void aFullJoinKeepsEachUnmatchedRowOnce() {
        // The keys below 300,000 of a meet those from 400,000 on of b, which has each of them once.
        long pairs = 2 * (300_000 - 1);
        long onlyA = ROWS - pairs;
        long onlyB = ROWS - pairs / 2;
        assertThat(row("SELECT count(*), count(a.ts), count(b.ts) FROM t a FULL JOIN t b ON a.k + 400000 = b.k"))
                .containsExactly(pairs + onlyA + onlyB, pairs + onlyA, pairs + onlyB);
    }

    private static long[] row(String sql) {
        try (Result result = session.execute(sql)) {
            assertThat(result.next()).isTrue();
            return IntStream.range(0, result.columns().size())
                    .mapToLong(result::getLong)
                    .toArray();
        }
    }
}
