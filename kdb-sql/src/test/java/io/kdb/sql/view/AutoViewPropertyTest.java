package io.kdb.sql.view;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Views with REFRESH AUTO equal their queries after any writes to any of their tables. */
class AutoViewPropertyTest {
    private static final String BY_KEY = " OVER (PARTITION BY sym ORDER BY ts)";

    /** These give the rows of equal time in no particular order. */
    private static final List<String> LOOSE = List.of(
            "SELECT date_trunc('day', t.ts) AS day, s.sector, sum(t.qty) AS qty FROM ticks t JOIN sectors s ON s.sym = t.sym GROUP BY 1, 2",
            "SELECT t.ts, t.sym, s.sector FROM ticks t LEFT JOIN sectors s ON s.sym = t.sym",
            "SELECT s.sym, s.sector, t.ts, t.qty FROM ticks t RIGHT JOIN sectors s ON s.sym = t.sym",
            "SELECT s.sym AS listed, t.sym, t.ts FROM ticks t FULL JOIN sectors s ON s.sym = t.sym AND t.qty > 3",
            "SELECT t.ts, t.sym, q.bid FROM ticks t JOIN quotes q ON q.sym = t.sym AND q.ts = date_trunc('day', t.ts)",
            "SELECT a.ts, a.sym, b.qty FROM ticks a JOIN ticks b ON a.ts = b.ts AND a.buyer = b.buyer",
            "SELECT t.ts, t.sym, q.bid FROM ticks t LEFT JOIN quotes q ON q.ts = t.ts - INTERVAL '1 hour'",
            "SELECT ts, sym, px FROM ticks UNION ALL SELECT ts, sym, bid FROM quotes",
            "SELECT ts, sym, count(*) AS n FROM (SELECT ts, sym FROM ticks UNION ALL SELECT ts, sym FROM quotes) GROUP BY 1, 2",
            "SELECT sym FROM ticks EXCEPT SELECT sym FROM sectors",
            "SELECT DISTINCT buyer, sym FROM ticks",
            "SELECT sym, sum(qty) AS qty FROM ticks GROUP BY sym",
            "SELECT count(*) AS n, max(px) AS high FROM ticks",
            "SELECT * FROM ticks LATEST ON ts PARTITION BY sym",
            "SELECT buyer, px FROM ticks LATEST ON ts PARTITION BY buyer",
            "SELECT ts, sym, last(px) AS px FROM ticks SAMPLE BY 6h FILL(PREV)",
            "SELECT ts, sym, sum(qty) AS qty FROM ticks SAMPLE BY 1d ALIGN TO CALENDAR TIME ZONE 'Asia/Kathmandu'",
            "SELECT ts, sum(qty) AS qty FROM ticks SAMPLE BY 5h ALIGN TO FIRST OBSERVATION",
            "SELECT date_trunc('week', ts) AS week, sum(qty) AS qty FROM ticks GROUP BY 1",
            "SELECT ts, sym, cumsum(sum(qty))" + BY_KEY + " AS total FROM ticks SAMPLE BY 1d",
            "SELECT ts, sym FROM ticks WHERE sym IN (SELECT sym FROM sectors WHERE sector = 'x')",
            "SELECT ts, sym, (SELECT max(bid) FROM quotes q WHERE q.sym = t.sym) AS best FROM ticks t",
            "SELECT * FROM sectors WHERE sector <> 'y'");

    private static final List<String> IN_ORDER = List.of(
            "SELECT ts, buyer, sym, px FROM ticks",
            "SELECT t.ts, t.sym, t.px, q.bid FROM ticks t ASOF JOIN quotes q ON (sym)",
            "SELECT t.ts, t.sym, q.bid FROM ticks t LT JOIN quotes q ON (sym) TOLERANCE 5h",
            "SELECT t.ts, t.sym, sum(q.bid) AS bids FROM ticks t WINDOW JOIN quotes q ON (sym) RANGE BETWEEN 3 hours PRECEDING AND 2 hours FOLLOWING",
            "SELECT ts, sym, cumsum(qty)" + BY_KEY + " AS total, ema(px, 3)" + BY_KEY + " AS e FROM ticks",
            "SELECT ts, sym, rsi(px, 3)" + BY_KEY + " AS r, rank() OVER (ORDER BY ts) AS place FROM ticks",
            "SELECT ts, sym, lead(px)" + BY_KEY + " AS next FROM ticks",
            "SELECT ts, sym, qty / sum(qty) OVER (PARTITION BY to_date(ts)) AS share FROM ticks",
            "SELECT sym, sum(qty) AS qty FROM ticks GROUP BY sym ORDER BY qty DESC, sym LIMIT 2",
            "SELECT ts, px FROM ticks ORDER BY ts DESC LIMIT 5");

    private static final String OF_DAY = " OVER (PARTITION BY sym, date_trunc('day', ts) ORDER BY ts)";
    private static final String CANDLES =
            "SELECT ts, sym, first(px) AS o, last(px) AS c, sum(qty) AS v FROM ticks SAMPLE BY ";

    /** Windows and fills that go on from what the view remembers. Sevenths show any change in the order of additions. */
    private static final List<String> CARRIED = List.of(
            "SELECT ts, sym, cumsum(px / 7)" + BY_KEY + " AS s, atr(px + qty, px - 1, px, 3)" + BY_KEY
                    + " AS a, sma(px / 7, 3)" + BY_KEY + " AS m, lag(buyer, 2)" + BY_KEY + " AS b FROM ticks",
            "SELECT ts, sym, vwap(px / 7, qty)" + BY_KEY + " AS v, max(px)" + BY_KEY + " AS high, min(buyer)" + BY_KEY
                    + " AS b, count(nullif(qty, 3))" + BY_KEY + " AS n, sum(px::DECIMAL(9,2))" + BY_KEY
                    + " AS d FROM ticks",
            "SELECT ts, sym, vwap(px / 7, qty)" + OF_DAY + " AS v, first(px)" + OF_DAY + " AS o, dense_rank()" + OF_DAY
                    + " AS r FROM ticks",
            "SELECT ts, sym, row_number() OVER (PARTITION BY buyer ORDER BY ts) AS n, ema(px, 4) AS e FROM ticks",
            "SELECT ts, sym, lag(nullif(qty, 3), 2) IGNORE NULLS" + BY_KEY + " AS l, nth_value(px, 3)" + BY_KEY
                    + " AS third, last(px) FILTER (WHERE qty > 5)" + BY_KEY + " AS big FROM ticks",
            "SELECT ts, sym, ema(macd, 2)" + BY_KEY + " AS signal FROM (SELECT ts, sym, ema(px, 2)" + BY_KEY
                    + " - ema(px, 3)" + BY_KEY + " AS macd FROM ticks)",
            "SELECT ts, sym, px FROM ticks WHERE qty > 2 QUALIFY px > ema(px, 2)" + BY_KEY,
            "SELECT ts, sym, ema(last(px), 2)" + BY_KEY + " AS e FROM ticks SAMPLE BY 6h",
            "SELECT ts, sym, max(e) AS e FROM (SELECT ts, sym, ema(px, 2)" + BY_KEY + " AS e FROM ticks) SAMPLE BY 6h",
            "SELECT t.ts, t.sym, cumsum(t.px - q.bid) OVER (PARTITION BY t.sym ORDER BY t.ts) AS s FROM ticks t ASOF JOIN quotes q ON (sym)",
            "SELECT t.ts, sum(t.qty) OVER (PARTITION BY s.sector ORDER BY t.ts) AS s FROM ticks t JOIN sectors s ON s.sym = t.sym",
            "SELECT t.ts, t.sym, sma(t.qty, 3) OVER w AS m, median(q.bid) OVER (w ROWS 2 PRECEDING) AS b FROM ticks t ASOF JOIN quotes q ON (sym) WINDOW w AS (PARTITION BY t.sym ORDER BY t.ts)",
            "SELECT ts, sym, sum(qty) OVER (PARTITION BY sym ORDER BY ts RANGE '5 hours' PRECEDING) AS s FROM (SELECT ts, sym, qty FROM ticks UNION ALL SELECT ts, sym, 1 FROM quotes)",
            "SELECT ts, sum(qty) OVER (ORDER BY ts) AS s FROM (SELECT ts + INTERVAL '2 days' AS ts, qty FROM ticks)",
            CANDLES + "3h FILL(PREV(c), PREV, 0)",
            CANDLES + "2h FILL(LINEAR)",
            CANDLES + "5h FILL(NULL)",
            CANDLES + "4h FROM '2026-09-13' TO '2026-09-18' FILL(LINEAR, PREV, 0)",
            CANDLES + "1d FROM '2026-09-11' FILL(PREV) ALIGN TO CALENDAR TIME ZONE 'Asia/Kathmandu'",
            "SELECT ts, max(bid) AS bid FROM quotes SAMPLE BY 2h FILL(LINEAR)",
            "SELECT ts, max(bid) AS bid FROM quotes SAMPLE BY 6h TO '2026-09-15' FILL(PREV)",
            "SELECT ts, count(*) AS n FROM quotes SAMPLE BY 6h FROM '2026-09-13' TO '2026-09-14' FILL(0)",
            "SELECT ts, sym, buyer, last(px) AS px FROM ticks WHERE qty > 6 SAMPLE BY 6h FILL(PREV)",
            "SELECT ts, sym, ema(last(bid), 3)" + BY_KEY + " AS e FROM quotes SAMPLE BY 4h FILL(PREV)",
            "SELECT ts, sym, last(e) AS e FROM (SELECT ts, sym, ema(bid, 2)" + BY_KEY
                    + " AS e FROM quotes) SAMPLE BY 4h FILL(LINEAR)");

    static final List<String> ORDERED =
            Stream.concat(IN_ORDER.stream(), JoinedQueries.ORDERED.stream()).toList();

    static final List<String> QUERIES = Stream.of(ORDERED, LOOSE, JoinedQueries.LOOSE, CARRIED)
            .flatMap(List::stream)
            .toList();

    private final RandomWrites writes = new RandomWrites();

    static LongStream seeds() {
        return LongStream.range(0, Long.getLong("kdb.seeds", 4));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void everyViewEqualsItsQuery(long seed, @TempDir Path directory) throws IOException {
        Random random = new Random(seed);
        try (ViewDatabase database = ViewDatabase.tiny(directory.resolve("first"), false)) {
            RandomWrites.TABLES.forEach(database::run);
            for (int i = 0; i < QUERIES.size(); i++) {
                database.run(writes.next(random));
                database.run("CREATE MATERIALIZED VIEW v" + i + " REFRESH AUTO AS " + QUERIES.get(i));
            }
            for (int step = 0; step < 30; step++) {
                random.ints(1 + random.nextInt(random.nextInt(5) == 0 ? 12 : 3))
                        .forEach(_ -> database.run(writes.next(random)));
                if (random.nextInt(4) == 0) {
                    refreshInPart(database, random);
                }
                if (random.nextInt(10) == 0) {
                    database.crash(directory.resolve("after-" + step));
                }
                assertAllEqual(database);
            }
            assertThat(database.rows("SELECT * FROM materialized_views() WHERE view_status <> 'valid'"))
                    .isEmpty();
        }
    }

    /** Leaves the views with a part of their pending changes, which the next write may take back. */
    private void refreshInPart(ViewDatabase database, Random random) {
        int first = random.nextInt(96);
        String range =
                " RANGE FROM " + RandomWrites.hour(first) + " TO " + RandomWrites.hour(first + 1 + random.nextInt(48));
        CARRIED.forEach(query -> database.run("REFRESH MATERIALIZED VIEW v" + QUERIES.indexOf(query) + range));
        database.run(writes.next(random));
    }

    private static void assertAllEqual(ViewDatabase database) {
        for (int i = 0; i < QUERIES.size(); i++) {
            if (i >= ORDERED.size()) {
                database.assertEqualsQuery("v" + i, QUERIES.get(i));
            } else {
                database.assertEqualsQueryInOrder("v" + i, QUERIES.get(i));
            }
        }
    }
}
