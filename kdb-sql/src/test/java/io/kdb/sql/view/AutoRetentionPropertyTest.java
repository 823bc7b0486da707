package io.kdb.sql.view;

import static org.assertj.core.api.Assertions.assertThat;

import io.kdb.sql.time.Timestamps;
import io.kdb.store.schema.TableSchema;
import io.kdb.store.table.Snapshot;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Whatever the tables drop, and wherever the process dies, a view with REFRESH AUTO equals its query over twins of the
 * tables that drop nothing. Updates and deletes leave out the days that have been dropped, where only the twins have rows.
 */
class AutoRetentionPropertyTest {
    private static final List<String> TABLES = List.of("ticks", "quotes");
    private static final List<String> QUERIES = Stream.concat(
                    AutoViewPropertyTest.QUERIES.stream(),
                    Stream.of(
                            "SELECT CAST(to_date(ts) AS TIMESTAMP) AS day, median(px) AS m, string_agg(buyer, '') AS b FROM ticks WHERE qty > 2 GROUP BY to_date(ts) UNION ALL SELECT ts, max(bid), 'q' FROM quotes SAMPLE BY 1d",
                            "SELECT buyer, qty * INTERVAL '1 day' AS span, count(DISTINCT sym) AS n FROM ticks GROUP BY 1, 2",
                            "SELECT ts, sym, px FROM ticks WHERE qty > 4 LATEST ON ts PARTITION BY sym, buyer",
                            "SELECT ts, sym FROM ticks WHERE px > (SELECT max(bid) / 2 FROM quotes)",
                            "WITH d AS (SELECT ts, sym, sum(qty) AS v FROM ticks SAMPLE BY 1d) SELECT a.ts, a.sym, b.v FROM d a JOIN d b ON a.sym = b.sym AND b.ts = a.ts - INTERVAL '1 day'",
                            "SELECT DISTINCT ON (sym) sym, px FROM ticks ORDER BY sym, px DESC"))
            .toList();

    @TempDir
    Path root;

    private final Map<String, Set<String>> droppedDays = Map.of("ticks", new TreeSet<>(), "quotes", new TreeSet<>());
    private final RandomWrites writes = new RandomWrites();
    private Random random;
    private ViewDatabase database;

    static LongStream seeds() {
        return LongStream.range(0, Long.getLong("kdb.seeds", 3));
    }

    @AfterEach
    void close() {
        database.close();
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void viewsEqualTheirQueriesOverAllTheRowsThereWere(long seed) throws IOException {
        random = new Random(seed);
        database = ViewDatabase.tiny(root.resolve("first"), false);
        both(
                "CREATE TABLE ticks (ts TIMESTAMP, sym SYMBOL, buyer SYMBOL, px DOUBLE, qty LONG) TIMESERIES(ts) PARTITION BY DAY");
        both("CREATE TABLE quotes (ts TIMESTAMP, sym SYMBOL, bid DOUBLE) TIMESERIES(ts) PARTITION BY DAY");
        RandomWrites.TABLES.stream().filter(sql -> !sql.contains("TIMESERIES")).forEach(database::run);
        for (int i = 0; i < QUERIES.size(); i++) {
            write();
            database.run("CREATE MATERIALIZED VIEW v" + i + " REFRESH AUTO AS " + QUERIES.get(i));
        }
        for (int step = 0; step < 30; step++) {
            random.ints(1 + random.nextInt(3)).forEach(_ -> write());
            disturb();
            if (random.nextInt(10) == 0) {
                database.crash(root.resolve("after-" + step));
            }
            if (step % 2 == 1) {
                IntStream.range(0, QUERIES.size()).forEach(this::check);
            }
        }
    }

    private void write() {
        String sql = writes.next(random);
        for (String table : TABLES) {
            if (sql.startsWith("UPDATE " + table) || sql.startsWith("DELETE FROM " + table)) {
                sql += droppedDays.get(table).stream()
                        .map(day -> " AND to_date(ts) <> '" + day + "'")
                        .collect(Collectors.joining());
            }
        }
        both(sql);
    }

    private void disturb() {
        String table = TABLES.get(random.nextInt(TABLES.size()));
        List<String> days = days(table);
        switch (random.nextInt(20)) {
            case 0, 1, 2, 3, 4 -> {
                if (!days.isEmpty()) {
                    String day = days.get(random.nextInt(days.size()));
                    database.run("ALTER TABLE " + table + " DROP PARTITION LIST '" + day + "'");
                }
            }
            case 5, 6 -> expire("TABLE " + table);
            case 7, 8 -> expireViews();
            case 9 -> {
                both("TRUNCATE TABLE " + table);
                droppedDays.get(table).clear();
                days.clear();
            }
            case 10 -> database.run("TRUNCATE TABLE sectors");
            case 11, 12, 13 -> database.run("REFRESH MATERIALIZED VIEW v" + random.nextInt(QUERIES.size()));
            case 14 -> database.reopen();
            default -> database.engine().store().doWork();
        }
        days.removeAll(days(table));
        droppedDays.get(table).addAll(days);
    }

    private void expireViews() {
        for (int i = 0; i < QUERIES.size(); i++) {
            if (random.nextInt(3) == 0 && timeColumn(i) != null) {
                expire("MATERIALIZED VIEW v" + i);
            }
        }
    }

    private void expire(String what) {
        database.run("ALTER " + what + " SET TTL " + random.nextInt(1, 3) + " DAYS");
        database.run("ALTER " + what + " SET TTL NONE");
    }

    private void check(int view) {
        if (random.nextInt(8) == 0) {
            assertThat(database.rows("VERIFY MATERIALIZED VIEW v" + view))
                    .as(QUERIES.get(view))
                    .isEmpty();
        }
        String query = ofTwins(QUERIES.get(view));
        if (database.status("v" + view).expiredBefore() instanceof Long horizon) {
            query = "SELECT * FROM (%s) WHERE %s >= '%s'"
                    .formatted(query, timeColumn(view), Timestamps.format(horizon));
        }
        if (view >= AutoViewPropertyTest.ORDERED.size()) {
            database.assertEqualsQuery("v" + view, query);
        } else {
            database.assertEqualsQueryInOrder("v" + view, query);
        }
    }

    private String timeColumn(int view) {
        try (Snapshot snapshot = database.engine().store().snapshot()) {
            TableSchema schema = snapshot.table("v" + view).schema();
            return schema.isTimeSeries()
                    ? schema.columns().get(schema.timeColumn()).name()
                    : null;
        }
    }

    private List<String> days(String table) {
        return database.rows("SHOW PARTITIONS FROM " + table).stream()
                .map(row -> row.substring(0, row.indexOf('|')))
                .collect(Collectors.toCollection(ArrayList::new));
    }

    private void both(String sql) {
        Stream.of(sql, ofTwins(sql)).distinct().forEach(database::run);
    }

    private static String ofTwins(String sql) {
        return sql.replace("ticks", "all_ticks").replace("quotes", "all_quotes");
    }
}
