package io.kdb.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What a materialized view promises, seen through the ports while a feed loads its table in bulk. */
class FreshViewsTest {
    private static final String CANDLES =
            "SELECT ts, sym, last(px) AS close, sum(qty) AS volume FROM ticks SAMPLE BY 1m";
    private static final int BODY_ROWS = 100_000;
    private static final int TICKS = 1_000;
    private static final long LOAD_START_MILLIS = 1_780_000_000_000L;

    @AutoClose
    private final TestServer server = new TestServer();

    @AutoClose("shutdownNow")
    private final ExecutorService clients = Executors.newCachedThreadPool();

    /** One permit for each step of a writer; the others pace themselves by it. */
    private final Semaphore progress = new Semaphore(0);

    @BeforeEach
    void createTable() {
        server.sql(
                "CREATE TABLE ticks (ts TIMESTAMP, sym SYMBOL, px DOUBLE, qty LONG) TIMESERIES(ts) PARTITION BY DAY");
    }

    @Test
    void everyWriterReadsItsOwnTickInTheCandle() throws Exception {
        server.sql("CREATE MATERIALIZED VIEW bars AS " + CANDLES);
        int bodies = 20;
        Future<?> loader = clients.submit(() -> {
            for (int body = 0; body < bodies; body++) {
                load(body);
                progress.acquire(4 * TICKS / bodies);
            }
            return true;
        });
        var writers = IntStream.range(0, 4).<Callable<Integer>>mapToObj(writer -> () -> staleReadsOf(writer));
        for (Future<Integer> staleReads : clients.invokeAll(writers.toList())) {
            assertThat(staleReads.get()).isZero();
        }
        loader.get();
        assertExact((long) bodies * BODY_ROWS + 4 * TICKS);
    }

    /** Half of the writers use line protocol, and half SQL. All read over the PostgreSQL port. */
    private int staleReadsOf(int writer) throws SQLException {
        String symbol = "W" + writer;
        int stale = 0;
        try (Connection connection = server.connect();
                PreparedStatement insert = connection.prepareStatement("INSERT INTO ticks VALUES (?, ?, ?, 1)");
                PreparedStatement read =
                        connection.prepareStatement("SELECT close, volume FROM bars WHERE sym = ? AND ts = ?")) {
            for (int tick = 0; tick < TICKS; tick++) {
                Instant minute = Instant.parse("2026-09-10T00:00:00Z").plusSeconds(tick / 60 * 60L);
                Instant time = minute.plusSeconds(tick % 60);
                if (writer % 2 == 0) {
                    write("ticks,sym=" + symbol + " px=" + tick + ",qty=1i " + time.toEpochMilli());
                } else {
                    bind(insert, time.atOffset(ZoneOffset.UTC), symbol, (double) tick)
                            .executeUpdate();
                }
                try (ResultSet candle =
                        bind(read, symbol, minute.atOffset(ZoneOffset.UTC)).executeQuery()) {
                    stale += candle.next() && candle.getDouble(1) == tick && candle.getLong(2) == tick % 60 + 1 ? 0 : 1;
                }
                progress.release();
            }
        }
        return stale;
    }

    @Test
    void aViewCreatedInTheMiddleOfALoadHoldsEveryRowOnce() throws Exception {
        AtomicInteger bodies = new AtomicInteger();
        AtomicBoolean created = new AtomicBoolean();
        Callable<Boolean> sender = () -> {
            try {
                while (!created.get()) {
                    load(bodies.getAndIncrement());
                    progress.release();
                }
                load(bodies.getAndIncrement());
                return true;
            } finally {
                progress.release(3);
            }
        };
        List<Future<Boolean>> senders = List.of(clients.submit(sender), clients.submit(sender));
        progress.acquire(3);
        TestServer.Response response = server.post("/exec", "CREATE MATERIALIZED VIEW bars AS " + CANDLES);
        created.set(true);
        for (Future<Boolean> done : senders) {
            done.get();
        }
        assertThat(response.status()).as(response.body()).isEqualTo(200);
        assertExact((long) bodies.get() * BODY_ROWS);
    }

    private void load(int body) {
        StringBuilder lines = new StringBuilder();
        for (long row = (long) body * BODY_ROWS; row < (body + 1L) * BODY_ROWS; row++) {
            lines.append("ticks,sym=S").append(row % 7).append(" px=").append(row % 101);
            lines.append(",qty=1i ").append(LOAD_START_MILLIS + row * 70).append('\n');
        }
        write(lines.toString());
    }

    private void write(String lines) {
        TestServer.Response response = server.post("/write?precision=ms", lines);
        assertThat(response.status()).as(response.body()).isEqualTo(204);
    }

    private static PreparedStatement bind(PreparedStatement statement, Object... values) throws SQLException {
        for (int i = 0; i < values.length; i++) {
            statement.setObject(i + 1, values[i]);
        }
        return statement;
    }

    private void assertExact(long rows) {
        server.engine().views().catchUp();
        assertThat(server.rows("SELECT sum(volume) FROM bars")).containsExactly(Long.toString(rows));
        assertThat(server.rows("SELECT * FROM bars ORDER BY ts, sym"))
                .isEqualTo(server.rows("SELECT * FROM (" + CANDLES + ") ORDER BY ts, sym"));
    }
}
