package io.kdb.sql.view.rewrite;

import static org.assertj.core.api.Assertions.assertThat;

import io.kdb.sql.view.ViewDatabase;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A query gives the same rows from views as from its table, whatever has been written, left pending or dropped. */
class RewritePropertyTest {
    private static final String PARTS =
            "count(*) AS n, sum(qty) AS v, count(px) AS priced, sum(px) AS total, min(px) AS l,"
                    + " max(px) AS h, first(px) AS o, last(px) AS c, last_not_null(px) AS known, sum(px * qty) AS turnover,"
                    + " median(px) AS middle, sum(fee) AS fees, max(ts) AS latest, approx_count_distinct_state(buyer) AS buyers,"
                    + " approx_percentile_state(px) AS prices, sum(qty) FILTER (WHERE qty > 4) AS large,"
                    + " first(px) FILTER (WHERE qty > 4) AS first_large";
    private static final String ROLLED_UP = "sum(n) AS n, sum(v) AS v, sum(priced) AS priced, sum(total) AS total,"
            + " min(l) AS l, max(h) AS h, first(o) AS o, last(c) AS c, last_not_null(known) AS known, sum(fees) AS fees,"
            + " approx_count_distinct_merge_state(buyers) AS buyers, approx_percentile_merge_state(prices) AS prices";

    /** Each seed has one of these sets of views. */
    private static final List<List<String>> VIEWS = List.of(
            List.of("quarters AS (SELECT ts, sym, " + PARTS + " FROM t SAMPLE BY 6h) PARTITION BY DAY TTL 5 DAYS"),
            List.of(
                    "detail AS (SELECT ts, sym, buyer, " + PARTS + " FROM t SAMPLE BY 1d)",
                    "pairs REFRESH AUTO ON SCHEDULE EVERY 1 YEAR AS (SELECT ts, " + PARTS + " FROM t SAMPLE BY 2d)",
                    "large AS (SELECT ts, sym, " + PARTS + " FROM t WHERE qty > 4 SAMPLE BY 6h)",
                    "busy AS (SELECT ts, sym, " + PARTS + " FROM t SAMPLE BY 1w HAVING count(*) > 40)"),
            List.of(
                    "dates AS (SELECT to_date(ts) AS day, sym, " + PARTS
                            + " FROM t WHERE ts >= '2026-03-06T09:00' GROUP BY 1, 2)",
                    "hidden AS (SELECT date_trunc('day', ts) AS day, " + PARTS + " FROM t GROUP BY 1, sym)",
                    "local REFRESH AUTO AS (SELECT ts, sym, " + PARTS
                            + " FROM t SAMPLE BY 1d ALIGN TO CALENDAR TIME ZONE 'America/Chicago')",
                    "means AS (SELECT ts, sym, avg(px) AS mean, vwap(px, qty) AS vwap FROM t SAMPLE BY 6h)"),
            List.of(
                    "by_buyer REFRESH AUTO AS (SELECT * FROM t) KEY (buyer)",
                    "totals REFRESH AUTO AS (SELECT sym, " + PARTS + " FROM t GROUP BY sym)"),
            List.of(
                    "quarters AS (SELECT ts, sym, " + PARTS + " FROM t SAMPLE BY 6h) PARTITION BY DAY TTL 5 DAYS",
                    "days AS (SELECT ts, sym, " + ROLLED_UP + " FROM quarters SAMPLE BY 1d)",
                    "market AS (SELECT ts, " + ROLLED_UP + " FROM days SAMPLE BY 1d)",
                    "askew REFRESH AUTO AS (SELECT ts, sym, " + ROLLED_UP
                            + " FROM quarters SAMPLE BY 1d ALIGN TO CALENDAR TIME ZONE 'America/Chicago')"));

    private final List<String> plans = new ArrayList<>();

    static LongStream seeds() {
        return LongStream.range(0, Long.getLong("kdb.seeds", VIEWS.size()));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void theRowsAreTheSameWithAndWithoutViews(long seed, @TempDir Path directory) throws IOException {
        RewriteQueries dice = new RewriteQueries(new Random(seed));
        List<String> views = VIEWS.get((int) (seed % VIEWS.size()));
        try (ViewDatabase database = ViewDatabase.tiny(directory.resolve("first"), false)) {
            database.run(
                    "CREATE TABLE t (ts TIMESTAMP, sym SYMBOL, buyer SYMBOL, px DOUBLE, qty LONG, fee DECIMAL(9,2))"
                            + " TIMESERIES(ts) PARTITION BY DAY");
            database.run(insert(dice, 500));
            views.forEach(view -> database.run("CREATE MATERIALIZED VIEW " + view));
            for (int step = 0; step < 24; step++) {
                boolean inTransaction = dice.random().nextInt(4) == 0;
                if (inTransaction) {
                    database.run("BEGIN");
                }
                database.run(write(dice));
                if (!inTransaction) {
                    upkeep(database, dice, step > 12, directory.resolve("after-" + step));
                }
                Stream.generate(dice::next).limit(25).forEach(query -> compare(database, query));
                if (inTransaction) {
                    database.run(dice.oneOf("COMMIT", "ROLLBACK"));
                }
            }
        }
        assertThat(plans).as("plans that read a view").hasSizeGreaterThan(40);
        assertThat(views)
                .map(view -> view.substring(0, view.indexOf(' ')))
                .filteredOn(view -> plans.stream().noneMatch(plan -> plan.contains("scan " + view + " (")))
                .as("views that served no query")
                .isSubsetOf("busy", "askew", "means");
        assertThat(plans).noneMatch(plan -> plan.contains("scan busy (") || plan.contains("scan askew ("));
        assertThat(plans).anyMatch(plan -> plan.contains("scan t (")).anyMatch(plan -> !plan.contains("scan t ("));
    }

    private void compare(ViewDatabase database, String query) {
        List<String> wanted = database.rows(query);
        database.run("SET view_rewrite = on");
        String plan = String.join("\n", database.rows("EXPLAIN " + query));
        assertThat(database.rows(query)).as("%s%n%s", query, plan).isEqualTo(wanted);
        assertThat(database.notices()).isEmpty();
        database.run("SET view_rewrite = off");
        if (plan.contains("answer from materialized view")) {
            plans.add(plan);
        }
    }

    private static void upkeep(ViewDatabase database, RewriteQueries dice, boolean mayLoseRows, Path remains)
            throws IOException {
        switch (dice.random().nextInt(mayLoseRows ? 10 : 7)) {
            case 0, 1, 2, 3 -> database.engine().views().catchUp();
            case 4 -> database.crash(remains);
            case 7 -> database.engine().expire();
            case 8, 9 -> dropADay(database, dice);
            default -> {}
        }
    }

    private static void dropADay(ViewDatabase database, RewriteQueries dice) {
        String day = dice.day();
        database.run("INSERT INTO t (ts) VALUES (" + day + ")");
        database.run("ALTER TABLE t DROP PARTITION LIST " + day);
    }

    private static String write(RewriteQueries dice) {
        String some = " WHERE buyer = " + dice.buyer() + " AND ts = " + dice.time();
        return switch (dice.random().nextInt(6)) {
            case 0 -> "DELETE FROM t" + some;
            case 1 -> "UPDATE t SET px = px + 7, sym = 'B', buyer = " + dice.buyer() + some;
            case 2 -> "UPDATE t SET ts = " + dice.time() + some;
            default -> insert(dice, 1 + dice.random().nextInt(2));
        };
    }

    private static String insert(RewriteQueries dice, int rows) {
        Random random = dice.random();
        return Stream.generate(() -> "(%s, %s, %s, %s, %s, 0.%s)"
                        .formatted(
                                dice.time(),
                                dice.oneOf("'A'", "'A'", "'B'", "'B'", "'C'", "NULL"),
                                dice.buyer(),
                                random.nextInt(6) == 0 ? "NULL" : random.nextInt(200) / 4.0,
                                random.nextInt(9) == 0 ? "NULL" : random.nextInt(10),
                                random.nextInt(99)))
                .limit(rows)
                .collect(Collectors.joining(", ", "INSERT INTO t VALUES ", ""));
    }
}
