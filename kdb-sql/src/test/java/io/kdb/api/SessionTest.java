package io.kdb.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.kdb.store.Store;
import io.kdb.store.StoreOptions;
import io.kdb.store.table.Snapshot;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SessionTest {
    private Database db;
    private Session session;

    @BeforeEach
    void open() {
        db = Database.temporary(Settings.defaults());
        session = db.session();
        session.execute("CREATE TABLE t (ts TIMESTAMP, sym SYMBOL, n LONG) TIMESERIES(ts)");
    }

    @AfterEach
    void close() {
        db.close();
    }

    @Test
    void parametersComeBackAsTheyWent() {
        Object[] values = {
            true,
            7,
            1L << 40,
            0.1,
            new BigDecimal("12.50"),
            "it's",
            Instant.parse("1969-07-20T20:17:40.000000001Z"),
            LocalDate.of(2026, 9, 14),
            null
        };
        try (Result result = session.execute("SELECT ?, ?, ?, ?, ?, ?, ?, ?, ?", values)) {
            assertThat(result.next()).isTrue();
            assertThat(IntStream.range(0, values.length).mapToObj(result::getObject))
                    .containsExactly(values);
            assertThat(result.columns().get(4).typeName()).isEqualTo("DECIMAL(4,2)");
            assertThat(result.next()).isFalse();
            assertThat(result.next()).isFalse();
        }
        assertThatThrownBy(() -> session.execute("SELECT $1", 1, 2))
                .hasMessage("the statement takes 1 parameter(s) and was given 2");
        assertThatThrownBy(() -> session.execute("SELECT ?", new Object()))
                .isInstanceOf(KdbException.class)
                .hasMessageContaining("cannot be a value in SQL");
    }

    @Test
    void aGetterNeverInventsAValue() {
        try (Result result = session.execute("SELECT NULL::LONG AS nothing, 1.5 AS part")) {
            assertThatThrownBy(() -> result.getLong(0)).hasMessageContaining("no current row");
            result.next();
            assertThatThrownBy(() -> result.getLong(0)).hasMessageContaining("'nothing' is NULL");
            assertThatThrownBy(() -> result.getLong(1)).hasMessageContaining("'part' is DOUBLE");
            assertThatThrownBy(() -> result.getString(2)).hasMessageContaining("columns 0 to 1");
            assertThat(result.getString(0)).isNull();
        }
    }

    @Test
    void anErrorHasItsStateAndPlace() {
        assertThatThrownBy(() -> session.execute("SELECT n,\n  m FROM t"))
                .isInstanceOfSatisfying(
                        KdbException.class,
                        error -> assertThat(List.of(error.sqlState(), error.line(), error.column()))
                                .isEqualTo(List.of("42703", 2, 3)));
    }

    @Test
    void anOpenResultKeepsItsSnapshot() {
        fill(20_000);
        try (Result result = session.execute("SELECT n FROM t")) {
            session.execute("DELETE FROM t WHERE n > 5");
            session.execute("DROP TABLE t");
            db.checkpoint();
            long expected = 0;
            while (result.next()) {
                assertThat(result.getLong(0)).isEqualTo(expected++);
            }
            assertThat(expected).isEqualTo(20_000);
        }
    }

    @Test
    void aResultThatIsCutShortFailsInsteadOfEnding() {
        fill(20_000);
        Result cancelled = session.execute("SELECT n FROM t");
        session.cancel();
        assertThatThrownBy(() -> drain(cancelled))
                .isInstanceOfSatisfying(
                        KdbException.class,
                        error -> assertThat(error.sqlState()).isEqualTo("57014"));
        assertThatThrownBy(cancelled::next).isInstanceOf(KdbException.class);

        Result orphaned = session.execute("SELECT n FROM t");
        db.close();
        assertThatThrownBy(() -> drain(orphaned)).hasMessage("the session is closed");
        assertThatThrownBy(db::session).hasMessage("the database is closed");
    }

    @Test
    void filledRowsStreamAndCanBeCancelled() {
        Result filled = session.execute(
                "SELECT at, count(*) FROM (SELECT now() AS at) SAMPLE BY 1s FROM '2001-01-01' TO '2002-01-01' FILL(0)");
        assertThat(filled.next()).isTrue();
        session.cancel();
        assertThatThrownBy(() -> drain(filled)).hasMessage("the query was cancelled");
    }

    @Test
    void concurrentUpdatesOfOneRowAllCount() {
        fill(1);
        try (ExecutorService threads = Executors.newFixedThreadPool(4)) {
            List<CompletableFuture<Void>> writers = Stream.generate(() -> CompletableFuture.runAsync(
                            () -> {
                                try (Session own = db.session()) {
                                    for (int i = 0; i < 25; i++) {
                                        own.execute("UPDATE t SET n = n + 1");
                                    }
                                }
                            },
                            threads))
                    .limit(4)
                    .toList();
            writers.forEach(CompletableFuture::join);
        }
        assertThat(number("SELECT sum(n) FROM t")).isEqualTo(100);
    }

    @Test
    void aViewHoldsTheCommitBeforeEachRead() {
        session.execute("CREATE MATERIALIZED VIEW v AS (SELECT ts, sym, sum(n) AS n FROM t SAMPLE BY 1m)");
        for (int i = 1; i <= 100; i++) {
            session.execute("INSERT INTO t VALUES (?, 'A', 1)", Instant.ofEpochSecond(i * 7L));
            assertThat(number("SELECT sum(n) FROM v")).isEqualTo(i);
        }
    }

    @Test
    void aDirectoryOpensOnceAndKeepsItsRows(@TempDir Path directory) {
        try (Database first = Database.open(directory);
                Session writer = first.session()) {
            writer.execute("CREATE TABLE kept (n INT)");
            assertThat(writer.execute("INSERT INTO kept VALUES (1), (2)").message())
                    .isEqualTo("2 row(s) inserted");
            assertThatThrownBy(() -> Database.open(directory))
                    .isInstanceOfSatisfying(
                            KdbException.class,
                            error -> assertThat(error.sqlState()).isEqualTo("55006"));
        }
        try (Database second = Database.open(directory);
                Result result = second.session().execute("SELECT * FROM kept")) {
            assertThat(drain(result)).isEqualTo(2);
        }
    }

    @Test
    void closingLeavesTheViewsUpToDate(@TempDir Path directory) {
        try (Database loaded = Database.open(directory);
                Session writer = loaded.session()) {
            writer.execute("CREATE TABLE t (ts TIMESTAMP) TIMESERIES(ts)");
            writer.execute("CREATE MATERIALIZED VIEW v AS (SELECT ts, count(*) AS n FROM t SAMPLE BY 1s)");
            try (Appender appender = writer.appender("t")) {
                for (long second = 0; second < 50_000; second++) {
                    appender.setTimestamp(0, TimeUnit.SECONDS.toNanos(second));
                    appender.endRow();
                }
                appender.commit();
            }
        }
        try (Store store = Store.open(directory, StoreOptions.defaults());
                Snapshot snapshot = store.snapshot()) {
            assertThat(snapshot.table("v").pending()).isEmpty();
            assertThat(snapshot.table("v").rowCount()).isEqualTo(50_000);
        }
    }

    @Test
    void aTableHasALimitOnColumns() {
        String columns =
                IntStream.range(0, 2048).mapToObj(i -> "c" + i + " INT").collect(Collectors.joining(", "));
        assertThatThrownBy(() -> session.execute("CREATE TABLE wide (" + columns + ", more INT)"))
                .hasMessageContaining("at most 2048 columns");
        session.execute("CREATE TABLE wide (" + columns + ")");
        session.execute("INSERT INTO wide (c2047) VALUES (5)");
        db.checkpoint();
        assertThat(number("SELECT c2047 FROM wide")).isEqualTo(5);
    }

    private void fill(int rows) {
        try (Appender appender = session.appender("t")) {
            for (long n = 0; n < rows; n++) {
                appender.setTimestamp(0, TimeUnit.MINUTES.toNanos(n));
                appender.setLong(2, n);
                appender.endRow();
            }
            appender.commit();
        }
    }

    private long number(String sql) {
        try (Result result = session.execute(sql)) {
            assertThat(result.next()).isTrue();
            assertThat(result.notices()).isEmpty();
            return result.getLong(0);
        }
    }

    private static int drain(Result result) {
        int rows = 0;
        while (result.next()) {
            rows++;
        }
        return rows;
    }
}
