package io.kdb.sql.rule;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.kdb.api.Settings;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** How many rows queries of views read, and that a year of them runs in little memory. */
class PushdownCostTest {
    private static final int DAYS = 365;
    private static final long ROWS_PER_DAY = 720;

    private static Ticks small;
    private static Ticks large;

    @BeforeAll
    static void load() {
        small = year(Settings.defaults().withThreads(4).withMaxResultMemory(4 << 20));
        large = year(Settings.defaults().withThreads(1));
    }

    @AfterAll
    static void close() {
        small.close();
        large.close();
    }

    /** Each of 10 symbols trades with each of 72 brokers once a day. One more trades in January and in December. */
    private static Ticks year(Settings settings) {
        Ticks ticks = new Ticks(settings);
        ticks.run("INSERT INTO t SELECT TIMESTAMP '2026-01-01' + i * INTERVAL '2 minutes', 's' || i % 10, i / 10 % 72,"
                + " i * 7919 % 1009 FROM generate_series(0, " + (DAYS * ROWS_PER_DAY - 1) + ") i");
        ticks.run("INSERT INTO t VALUES ('2026-01-02', 'rare', 1, 5), ('2026-12-20', 'rare', 1, 6)");
        ticks.checkpoint();
        Stream.of(
                        "daily AS SELECT date_trunc('day', ts) AS ts, sym, broker, sum(qty) AS qty FROM t"
                                + " GROUP BY 1, 2, 3",
                        "totals AS SELECT ts, broker, sum(qty) AS qty FROM daily GROUP BY ts, broker",
                        "moves AS SELECT ts, sym, lag(qty) OVER (PARTITION BY broker, sym ORDER BY ts) AS x FROM daily",
                        "steps AS SELECT ts, sym, lag(qty) OVER (PARTITION BY sym ORDER BY ts) AS x FROM t",
                        "turns AS SELECT ts, sym, lag(qty) OVER (PARTITION BY broker ORDER BY ts) AS x FROM t",
                        "ranks AS SELECT ts, sym, rank() OVER (PARTITION BY ts, sym ORDER BY qty) AS x FROM daily",
                        "pairs AS SELECT b.ts, a.sym, a.qty * b.qty AS x FROM daily a JOIN daily b"
                                + " ON a.ts = b.ts AND a.sym = b.sym AND a.broker = b.broker",
                        "shares AS SELECT d.ts, d.sym, d.qty / (u.qty + 0.1) AS x FROM daily d LEFT JOIN totals u"
                                + " ON d.ts = u.ts AND d.broker = u.broker",
                        "leaders AS SELECT p.ts, p.sym, rank() OVER (PARTITION BY p.ts, s.sector ORDER BY p.x) AS x"
                                + " FROM sectors s JOIN pairs p ON p.sym = s.sym")
                .forEach(view -> ticks.run("CREATE VIEW " + view));
        return ticks;
    }

    @Test
    void conditionsNarrowEveryScanOfAJoin() {
        assertThat(large.rowsRead("SELECT x FROM shares WHERE ts = '2026-06-10'"))
                .isEqualTo(2 * ROWS_PER_DAY);
        assertThat(large.rowsRead("SELECT x FROM ranks WHERE ts IN '2026-06-10' AND sym = 's1'"))
                .isEqualTo(ROWS_PER_DAY / 10);
    }

    @Test
    void aDayOfLagsReadsThatDayAndTheOneBefore() {
        String query = "SELECT sum(x) FROM moves WHERE ts = '2026-06-10'";
        assertThat(large.rowsRead(query)).isEqualTo(2 * ROWS_PER_DAY);
        assertThat(Ticks.without(List.of(RuleSwitches.LAG_ROWS), () -> large.rowsRead(query)))
                .isGreaterThan(DAYS * ROWS_PER_DAY);
    }

    @ParameterizedTest
    @ValueSource(strings = {"moves", "steps"})
    void aRowFarBackIsLookedForByItsKeyAlone(String view) {
        String query = "SELECT sym, x FROM " + view + " WHERE ts IN '2026-12-20'";
        assertThat(large.rows(query)).contains("rare 5");
        assertThat(large.rowsRead(query)).isLessThanOrEqualTo(2 * ROWS_PER_DAY + 2);
    }

    @Test
    void lagsThatNothingReadsLookBackAtNothing() {
        assertThat(large.rowsRead("SELECT sym FROM moves WHERE ts = '2026-06-10'"))
                .isEqualTo(ROWS_PER_DAY);
    }

    @ParameterizedTest
    @ValueSource(strings = {"ranks", "moves", "turns", "pairs", "leaders"})
    void aYearIsSummedInLittleMemory(String view) {
        String query = "SELECT sym, count(x), sum(x) FROM " + view + " GROUP BY sym ORDER BY sym";
        List<RuleSwitches> split = List.of(RuleSwitches.TIME_SPLIT);
        assertThat(small.rows(query)).isNotEmpty().isEqualTo(Ticks.without(split, () -> large.rows(query)));
        assertThatThrownBy(() -> Ticks.without(split, () -> small.rows(query)))
                .hasMessageContaining("max_result_memory");
    }

    @Test
    void aLongRangeOfLagsIsSummedInLittleMemory() {
        String query = "SELECT sym, count(x), sum(x) FROM moves WHERE ts >= '2026-02-01' GROUP BY sym ORDER BY sym";
        assertThat(small.rows(query))
                .hasSize(11)
                .isEqualTo(Ticks.without(List.of(RuleSwitches.values()), () -> large.rows(query)));
    }

    @Test
    void sumsHaveTheSameDigitsInPartsAsWhole() {
        for (Ticks ticks : List.of(small, large)) {
            ticks.run("CREATE TABLE priced TIMESERIES(ts) PARTITION BY YEAR AS"
                    + " SELECT ts, sym, (10000 + qty) / 100.0 AS px, qty FROM t");
            ticks.checkpoint();
        }
        for (String query : List.of(
                "SELECT sym, sum(x), avg(x) FROM shares GROUP BY sym ORDER BY sym",
                "SELECT ts, sym, sum(px), vwap(px, qty) FROM priced WHERE qty > 3 SAMPLE BY 1w",
                "SELECT sym, sum(v) FROM (SELECT ts, sym, vwap(px, qty) v FROM priced SAMPLE BY 1d) GROUP BY 1 ORDER BY 1",
                "SELECT sym, sum(px), vwap(px, qty) FROM priced GROUP BY sym ORDER BY sym")) {
            assertThat(small.rows(query))
                    .isNotEmpty()
                    .isEqualTo(large.rows(query))
                    .isEqualTo(Ticks.without(List.of(RuleSwitches.TIME_SPLIT), () -> large.rows(query)));
        }
    }

    @Test
    void oneLaneGivesTheSameDigits() {
        String query = "SELECT sym, sum(x), stddev(x) FROM shares GROUP BY sym";
        assertThat(small.rows(query))
                .hasSize(11)
                .isEqualTo(Ticks.without(List.of(RuleSwitches.SPLIT_LANES), () -> small.rows(query)));
    }
}
