package io.kdb.cli.endurance;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.kdb.cli.ServerProcess;
import java.io.IOException;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Many partitions, tables, symbols and connections in one server, under the limits that Linux gives a process by default. */
@EnabledOnOs(OS.LINUX)
class LargeCountsTest {
    private static final int TEN_YEARS = 3_653;
    private static final int TABLES = 1_000;
    private static final int SYMBOLS = 1_000_000;
    private static final int CONNECTIONS = 200;

    /** With 100, the tables have more segments than a process may have mappings. */
    private static final int DAYS_PER_TABLE = Integer.getInteger("kdb.tableDays", 1);

    private static final int TABLES_PER_VIEW = 50;
    private static final int OPEN_FILES = 1_024;
    private static final int MAPPINGS = 65_530;
    private static final long DAY_SECONDS = Duration.ofDays(1).toSeconds();

    @TempDir
    Path directory;

    private ServerProcess server;
    private Sql sql;
    private long lapStartNanos = System.nanoTime();

    @AfterEach
    void killServer() {
        server.close();
    }

    @Test
    void allAtOnce() throws Exception {
        start("-Xmx1g");
        loadHistory(TEN_YEARS);
        lap("loaded ten years");
        loadTables();
        lap("loaded the tables");
        loadSymbols();
        lap("loaded the symbols");
        sql.run("CHECKPOINT");
        lap("wrote a checkpoint");

        addLateHistory(TEN_YEARS);
        writeFromAllConnections();
        sql.run("INSERT INTO instruments VALUES ('1969-12-31', 'late', 0)");
        lap("added late rows");
        sql.run("CHECKPOINT");
        lap("wrote a checkpoint");
        sql.run("INSERT INTO instruments VALUES ('1970-01-01', 'S7', 0)");

        server.close();
        start("-Xmx1g");
        lap("recovered from a kill");
        assertHistory(TEN_YEARS);
        lap("read ten years");
        assertTables();
        lap("read the tables");
        assertSymbols();
        lap("read the symbols");
        assertThat(mappings()).hasSizeLessThan(MAPPINGS);
        server.askToStop();
        assertThat(server.awaitExit()).isZero();
        assertThat(server.log()).isEmpty();
    }

    @Test
    void oneQueryReadsMoreSegmentsThanMayBeMapped() throws Exception {
        int bound = 200;
        int days = 2 * bound;
        start("-Xmx128m", "-Dkdb.maxMappedSegments=" + bound);
        loadHistory(days);
        sql.run("CHECKPOINT");
        addLateHistory(days);
        sql.run("CHECKPOINT");

        assertHistory(days);
        // Threads that map files at the same moment may each add one.
        assertThat(mappings().stream().filter(line -> line.contains(".seg")))
                .hasSizeBetween(bound / 2, bound + bound / 4);
    }

    private void start(String... jvmFlags) throws IOException, SQLException {
        server = ServerProcess.on(directory)
                .maxOpenFiles(OPEN_FILES)
                .jvmFlags(jvmFlags)
                .start();
        sql = new Sql(server);
    }

    /** Day n has a quantity of n under the symbol A. */
    private void loadHistory(int days) throws Exception {
        sql.run("CREATE TABLE history (ts TIMESTAMP, sym SYMBOL, qty LONG) TIMESERIES(ts) PARTITION BY DAY");
        sql.run(
                "CREATE MATERIALIZED VIEW days PARTITION BY DAY AS SELECT ts, sym, sum(qty) AS qty FROM history SAMPLE BY 1d");
        sql.run("CREATE MATERIALIZED VIEW years AS SELECT ts, sym, sum(qty) AS qty FROM days SAMPLE BY 1y");
        write(IntStream.rangeClosed(1, days)
                .mapToObj(day -> "history,sym=A qty=%di %d".formatted(day, day * DAY_SECONDS)));
    }

    /** One day in ten gets a quantity of 1 under B, and the first day loses its row. */
    private void addLateHistory(int days) throws Exception {
        write(IntStream.rangeClosed(1, days / 10).mapToObj(i -> "history,sym=B qty=1i " + 10L * i * DAY_SECONDS));
        sql.run("DELETE FROM history WHERE qty = 1 AND sym = 'A'");
    }

    private void assertHistory(int days) throws SQLException {
        long sum = days * (days + 1L) / 2 - 1;
        for (String source : List.of("history", "days", "years")) {
            assertThat(sql.rows("SELECT sym, sum(qty) FROM " + source + " GROUP BY sym ORDER BY sym"))
                    .as(source)
                    .containsExactly("A|" + sum, "B|" + days / 10);
        }
        assertThat(sql.rows("SHOW PARTITIONS FROM history")).hasSize(days - 1);
        assertThat(sql.rows("SELECT sym, qty FROM history LATEST ON ts PARTITION BY sym"))
                .containsExactlyInAnyOrder("A|" + days, "B|1");
        assertThat(sql.rows("SELECT sum(d.qty) FROM history h ASOF JOIN days d ON (sym) WHERE h.sym = 'A'"))
                .containsExactly(Long.toString(sum));
        assertThat(
                        sql.rows(
                                "SELECT max(total) FROM (SELECT sum(qty) OVER (PARTITION BY sym ORDER BY ts) AS total FROM history) q"))
                .containsExactly(Long.toString(sum));
    }

    /** Each row of table n has a quantity of n. */
    private void loadTables() throws Exception {
        for (int day = 1; day <= DAYS_PER_TABLE; day++) {
            long time = day * DAY_SECONDS;
            write(IntStream.range(0, TABLES).mapToObj(table -> "t%d,sym=A qty=%di %d".formatted(table, table, time)));
        }
        for (int table = 0; table < TABLES; table += TABLES_PER_VIEW) {
            sql.run("CREATE MATERIALIZED VIEW v%d AS SELECT sym, sum(qty) AS qty, timestamp FROM t%d SAMPLE BY 1d"
                    .formatted(table, table));
        }
    }

    /** Each client of the PostgreSQL port adds a late row to a table, and one on the HTTP port waits for it. */
    private void writeFromAllConnections() throws Exception {
        List<Callable<Boolean>> clients = new ArrayList<>();
        for (int number = 0; number < CONNECTIONS; number++) {
            String table = "t" + number;
            String insert =
                    "INSERT INTO " + table + " (timestamp, sym, qty) VALUES ('1970-01-01', 'late', " + number + ")";
            Sql writer = new Sql(server);
            HttpResponse<Stream<String>> events = server.client()
                    .send(server.request("/api/subscribe?name=" + table).build(), BodyHandlers.ofLines());
            clients.add(() -> {
                try (writer;
                        Stream<String> lines = events.body()) {
                    writer.run(insert);
                    return lines.anyMatch(line -> line.contains("\"late\""));
                }
            });
        }
        try (ExecutorService threads = Executors.newCachedThreadPool()) {
            for (Future<Boolean> sawRow : threads.invokeAll(clients)) {
                assertThat(sawRow.get()).isTrue();
            }
        }
    }

    private void assertTables() throws SQLException {
        for (int table = 0; table < TABLES; table++) {
            List<String> sum = List.of(Integer.toString(table * (DAYS_PER_TABLE + (table < CONNECTIONS ? 1 : 0))));
            assertThat(sql.rows("SELECT sum(qty) FROM t" + table)).isEqualTo(sum);
            if (table % TABLES_PER_VIEW == 0) {
                assertThat(sql.rows("SELECT sum(qty) FROM v" + table)).isEqualTo(sum);
            }
        }
    }

    /** Symbol n has a quantity of n. */
    private void loadSymbols() throws SQLException {
        sql.run("CREATE TABLE instruments (ts TIMESTAMP, sym SYMBOL, qty LONG) TIMESERIES(ts)");
        sql.run("INSERT INTO instruments SELECT '1970-01-01', 'S' || n, n FROM generate_series(1, " + SYMBOLS
                + ") AS numbers(n)");
        sql.run("CREATE MATERIALIZED VIEW by_symbol AS SELECT ts, sym, count(*) AS n FROM instruments SAMPLE BY 1d");
    }

    private void assertSymbols() throws SQLException {
        assertThat(sql.rows("SELECT count(DISTINCT sym), count(*) FILTER (WHERE sym = 'S' || qty) FROM instruments"))
                .containsExactly(SYMBOLS + 1 + "|" + SYMBOLS);
        assertThat(sql.rows("SELECT count(*) FROM (SELECT * FROM instruments LATEST ON ts PARTITION BY sym) q"))
                .containsExactly(Integer.toString(SYMBOLS + 1));
        assertThat(sql.rows("SELECT count(*), sum(n) FROM by_symbol"))
                .containsExactly(SYMBOLS + 1 + "|" + (SYMBOLS + 2));
        assertThat(sql.rows("SELECT sym, n FROM by_symbol WHERE sym IN ('S7', 'S999999', 'late') ORDER BY sym"))
                .containsExactly("S7|2", "S999999|1", "late|1");
    }

    private void write(Stream<String> lines) throws IOException, InterruptedException {
        HttpResponse<String> reply = server.post("/write?precision=s", lines.collect(joining("\n")));
        assertThat(reply.statusCode()).as(reply.body()).isEqualTo(204);
    }

    private List<String> mappings() throws IOException {
        return Files.readAllLines(Path.of("/proc", Long.toString(server.pid()), "maps"));
    }

    private void lap(String done) throws IOException {
        System.out.printf(
                "%s in %d ms; %d mappings%n",
                done,
                Duration.ofNanos(System.nanoTime() - lapStartNanos).toMillis(),
                mappings().size());
        lapStartNanos = System.nanoTime();
    }
}
