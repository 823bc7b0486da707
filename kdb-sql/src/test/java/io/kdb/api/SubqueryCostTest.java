package io.kdb.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** How many rows subqueries read, and what they do at the limit of memory. */
class SubqueryCostTest {
    private static final long ROWS = 20_000;
    private static final Pattern ROWS_READ = Pattern.compile("from (\\d+) row\\(s\\) read");

    private Database database;
    private Session session;

    @BeforeEach
    void load() {
        database = Database.temporary(Settings.defaults().withThreads(2).withMaxResultMemory(8 << 20));
        session = database.session();
        session.execute("CREATE TABLE t (ts TIMESTAMP, sym SYMBOL, id LONG, px DOUBLE) TIMESERIES(ts)")
                .close();
        session.execute(
                        "INSERT INTO t SELECT TIMESTAMP '2026-09-01' + i * INTERVAL '1 minute', 's' || i % 10, i / 4, i"
                                + " FROM generate_series(0, $1) i",
                        ROWS - 1)
                .close();
        database.checkpoint();
    }

    @AfterEach
    void close() {
        session.close();
        database.close();
    }

    @Test
    void scansPruneOnAnUncorrelatedValue() {
        assertThat(rowsRead("SELECT px FROM t WHERE ts = (SELECT max(ts) FROM t)"))
                .isLessThan(ROWS + ROWS / 10);
        assertThat(rowsRead("SELECT px FROM t WHERE sym IN (SELECT 's1' UNION SELECT 's2')"))
                .isEqualTo(ROWS / 5);
    }

    @Test
    void anUncorrelatedSubqueryRunsOnceEvenInsideACorrelatedOne() {
        assertThat(rowsRead("SELECT (SELECT n + (SELECT sum(px) FROM t)) FROM generate_series(1, 50) n"))
                .isEqualTo(ROWS);
    }

    @Test
    void anEqualityKeepsACorrelatedSubqueryLinear() {
        assertThat(rowsRead("SELECT px - (SELECT avg(px) FROM t u WHERE u.id = t.id) FROM t"))
                .isEqualTo(2 * ROWS);
        assertThat(rowsRead("SELECT px - (SELECT avg(px) FROM t u WHERE u.sym = t.sym) FROM t"))
                .isEqualTo(2 * ROWS);
        String later = "SELECT count(*) FROM t WHERE EXISTS (SELECT 1 FROM t u WHERE u.id = t.id AND u.px > t.px)";
        assertThat(rowsRead(later)).isEqualTo(2 * ROWS);
        assertThat(number(later)).isEqualTo(ROWS / 4 * 3);
    }

    @Test
    void whatSubqueriesAndAggregatesHoldIsCounted() {
        assertThatThrownBy(
                        () -> number("SELECT count(*) FROM t WHERE id IN (SELECT * FROM generate_series(1, 2000000))"))
                .hasMessageContaining("max_result_memory");
        assertThatThrownBy(() -> number("SELECT median(n)::LONG FROM generate_series(1, 2000000) n"))
                .hasMessageContaining("max_result_memory");
        assertThat(number("SELECT sum(DISTINCT n % 10) FROM generate_series(1, 2000000) n"))
                .isEqualTo(45);
    }

    @Test
    void keysThatDoNotFitInMemoryAreComputedOneByOne() {
        assertThat(number(
                        "SELECT (SELECT sum(n) FROM generate_series(1, 2000000) n WHERE n = id) FROM t WHERE px = 20"))
                .isEqualTo(5);
    }

    private long number(String sql) {
        try (Result result = session.execute(sql)) {
            assertThat(result.next()).isTrue();
            return result.getLong(0);
        }
    }

    private long rowsRead(String sql) {
        StringBuilder plan = new StringBuilder();
        try (Result result = session.execute("EXPLAIN ANALYZE " + sql)) {
            while (result.next()) {
                plan.append(result.getString(0));
            }
        }
        Matcher read = ROWS_READ.matcher(plan);
        assertThat(read.find()).isTrue();
        return Long.parseLong(read.group(1));
    }
}
