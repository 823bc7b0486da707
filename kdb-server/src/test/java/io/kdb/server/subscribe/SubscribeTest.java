package io.kdb.server.subscribe;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import io.kdb.server.RawHttp;
import io.kdb.server.TestServer;
import io.kdb.server.http.HttpPort;
import io.kdb.server.http.Routes;
import io.kdb.server.port.Listener;
import io.kdb.server.port.PortLimits;
import io.kdb.server.subscribe.Subscriber.Block;
import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.feed.Event;
import java.io.ByteArrayOutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(120)
class SubscribeTest {
    private final TestServer server = new TestServer();

    @BeforeEach
    void createTicks() {
        server.sql(
                "CREATE TABLE ticks (ts TIMESTAMP, sym SYMBOL, px DOUBLE) TIMESERIES(ts) PARTITION BY DAY",
                "INSERT INTO ticks VALUES ('2026-09-10T10:00', 'A', 1), ('2026-09-10T10:01', 'A', 2),"
                        + " ('2026-09-10T10:01', 'B', 3)");
    }

    @AfterEach
    void close() {
        server.close();
    }

    @Test
    void sendsEachSymbolsLastRowAndThenEachCommit() throws Exception {
        try (Subscriber subscriber = new Subscriber(server, "name=ticks")) {
            Block snapshot = subscriber.next();
            assertThat(snapshot).isEqualTo(new Block(null, "snapshot", "2", """
                    {"commit":2,"columns":[{"name":"ts","type":"TIMESTAMP"},{"name":"sym","type":"SYMBOL"},\
                    {"name":"px","type":"DOUBLE"}],"rows":[["2026-09-10T10:01:00.000Z","A",2.0,"1"],\
                    ["2026-09-10T10:01:00.000Z","B",3.0,"2"]]}"""));
            server.sql("UPDATE ticks SET px = 4, sym = 'C' WHERE sym = 'B'", "DELETE FROM ticks WHERE px = 2");
            assertThat(subscriber.next()).isEqualTo(new Block(null, "change", "3", """
                    {"commit":3,"upserts":[["2026-09-10T10:01:00.000Z","C",4.0,"2"]],"deletes":[]}"""));
            assertThat(subscriber.next()).isEqualTo(new Block(null, "change", "4", """
                    {"commit":4,"upserts":[],"deletes":["1"]}"""));
        }
    }

    @Test
    void aCandleKeepsItsIdAsItGrows() throws Exception {
        server.sql("CREATE MATERIALIZED VIEW candles AS SELECT ts, sym, max(px) AS high FROM ticks SAMPLE BY 1m");
        try (Subscriber subscriber = new Subscriber(server, "name=candles&symbols=A,Z&from=2026-09-10T10:01")) {
            JsonNode rows = subscriber.next().json().get("rows");
            assertThat(rows).hasSize(1);
            server.sql("INSERT INTO ticks VALUES ('2026-09-10T10:00:30', 'A', 7), ('2026-09-10T10:01:30', 'B', 8),"
                    + " ('2026-09-10T10:01:30', 'A', 9)");
            JsonNode change = subscriber.next().json();
            assertThat(change.get("upserts"))
                    .hasToString("[[\"2026-09-10T10:01:00.000Z\",\"A\",9.0," + rows.at("/0/3") + "]]");
            assertThat(change.get("deletes")).isEmpty();
        }
    }

    @Test
    void resumesWithNoGap() throws Exception {
        String id;
        try (Subscriber subscriber = new Subscriber(server, "name=ticks")) {
            id = subscriber.next().id();
        }
        server.sql(
                "INSERT INTO ticks VALUES ('2026-09-11', 'A', 5)", "INSERT INTO ticks VALUES ('2026-09-12', 'A', 6)");
        try (Subscriber resumed = new Subscriber(server, "name=ticks", "Last-Event-ID", id);
                Subscriber lost = new Subscriber(server, "name=ticks", "Last-Event-ID", "999")) {
            assertThat(resumed.next().json().at("/upserts/0/2").asInt()).isEqualTo(5);
            assertThat(resumed.next().json().at("/upserts/0/2").asInt()).isEqualTo(6);
            assertThat(lost.next().type()).isEqualTo("snapshot");
        }
    }

    @Test
    void tellsOfTruncateAndDrop() throws Exception {
        try (Subscriber subscriber = new Subscriber(server, "name=ticks")) {
            subscriber.next();
            server.sql("TRUNCATE TABLE ticks");
            assertThat(subscriber.next().data()).endsWith("\"rows\":[]}");
            server.sql("DROP TABLE ticks");
            assertEndsWith(subscriber, "'ticks' has been dropped");
        }
    }

    @Test
    void aDroppedUserGetsNoMoreRows() throws Exception {
        server.sql(
                "CREATE USER boss WITH PASSWORD 'first' ROLE admin",
                "CREATE USER ann WITH PASSWORD 'second' ROLE reader");
        assertThat(server.get("/api/subscribe?name=ticks").status()).isEqualTo(401);
        try (Subscriber subscriber = new Subscriber(server, "name=ticks", TestServer.basic("ann", "second"))) {
            subscriber.next();
            server.sql("DROP USER ann", "INSERT INTO ticks VALUES ('2026-09-11', 'A', 5)");
            assertEndsWith(subscriber, "user 'ann' has been dropped");
        }
    }

    @Test
    void saysWhyItEndsAtShutdown() throws Exception {
        try (Subscriber subscriber = new Subscriber(server, "name=ticks")) {
            subscriber.next();
            server.server().close();
            assertEndsWith(subscriber, "the server is shutting down");
            assertThat(server.engine().feeds().subscribers()).isZero();
        }
    }

    @Test
    void heartbeatsCarryTheIdPastCommitsOfOtherSymbols() throws Exception {
        try (TestServer impatient = new TestServer(options -> options.clientTimeout(Duration.ofSeconds(2)))) {
            impatient.sql("CREATE TABLE t (ts TIMESTAMP, sym SYMBOL) TIMESERIES(ts)");
            try (Subscriber subscriber = new Subscriber(impatient, "name=t&symbols=A")) {
                String first = subscriber.next().id();
                impatient.sql("INSERT INTO t VALUES ('2026-09-10', 'B')");
                Block block = subscriber.nextBlock();
                while (block.id().equals(first)) {
                    block = subscriber.nextBlock();
                }
                assertThat(block).isEqualTo(new Block("heartbeat", null, "2", null));
            }
        }
    }

    @Test
    void writersGoOnPastASubscriberThatDoesNotRead() throws Exception {
        server.sql("CREATE TABLE news (story STRING)");
        try (Subscriber subscriber = new Subscriber(server, "name=news")) {
            subscriber.next();
            for (int commit = 0; commit < 30; commit++) {
                server.sql("INSERT INTO news SELECT repeat('x', 1000000) FROM generate_series(1, 4)");
            }
            server.engine().feeds().doWork();
            Block block = subscriber.next();
            while (block.type().equals("change")) {
                block = subscriber.next();
            }
            assertThat(block.json().get("error").asText()).contains("too slow");
            assertThat(subscriber.next()).isNull();
        }
    }

    @Test
    void aSnapshotThatFailsHalfWayBecomesAnErrorWithNoId() throws Exception {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        EventStream stream = new EventStream(out);
        SqlException reason = new SqlException(SqlState.IO_ERROR, "no more");
        Event snapshot = new Event.Snapshot(
                7,
                List.of(),
                () -> {
                    throw reason;
                },
                List.of());
        assertThatThrownBy(() -> stream.write(snapshot)).isSameAs(reason);
        stream.fail(reason);
        assertThat(out.toString(UTF_8)).isEqualTo("""
                event: snapshot
                data: {"commit":7,"columns":[],"rows":[],"error":"no more","sqlstate":"58030"}
                event: error

                """);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            from=2026-09-10               | 1 | say what to subscribe to
            name=tick                     | 1 | 'ticks'
            name=plain                    | 1 | stores no rows
            name=ticks&from=noon          | 1 | noon
            name=ticks&symbols=           | 1 | 'symbols' is empty
            name=notes&symbols=A          | 1 | no SYMBOL column
            name=notes&from=2026-09-10    | 1 | no time column
            name=ticks                    | x | Last-Event-ID
            """)
    void refusesABadRequestBeforeTheStreamBegins(String query, String lastId, String words) {
        server.sql("CREATE VIEW plain AS SELECT * FROM ticks", "CREATE TABLE notes (note STRING)");
        TestServer.Response response = server.get("/api/subscribe?" + query, "Last-Event-ID", lastId);
        assertThat(response.status()).isEqualTo(400);
        assertThat(response.error()).contains(words);
        assertThat(server.engine().feeds().subscribers()).isZero();
    }

    @Test
    void aParameterThatCannotBeUnderstoodIsNotIgnored() {
        assertThat(server.get("/api/subscribe?name=ticks&symbol=A").error()).contains("unknown parameter 'symbol'");
        assertThat(server.get("/api/subscribe?name=ticks&from=2026&from=2027").error())
                .contains("more than once");
    }

    @Test
    void oneThatReadsNothingIsCutOffAtShutdown() throws Exception {
        server.sql("CREATE TABLE wide AS SELECT repeat('x', 100000) || n AS text FROM generate_series(1, 400) g(n)");
        SubscribeRoutes routes = new SubscribeRoutes(server.engine(), PortLimits.DEFAULT);
        Listener listener =
                new Listener(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), null, PortLimits.DEFAULT);
        CompletableFuture<Void> ended = new CompletableFuture<>();
        Routes watcher = config -> config.after(_ -> ended.complete(null));
        try (HttpPort port = HttpPort.open(server.engine(), listener, List.of(routes, watcher));
                RawHttp client = new RawHttp(port.port())) {
            client.send("GET /api/subscribe?name=wide HTTP/1.1", "Host: localhost", "")
                    .status();
            client.skip(1 << 20);
            routes.stop();
            // Well within the client timeout, which alone would end it too.
            assertThat(ended).succeedsWithin(PortLimits.DEFAULT.clientTimeout().dividedBy(2));
        }
    }

    private static void assertEndsWith(Subscriber subscriber, String reason) throws Exception {
        Block last = subscriber.next();
        assertThat(last.type()).isEqualTo("error");
        assertThat(last.json().get("error").asText()).isEqualTo(reason);
        assertThat(subscriber.next()).isNull();
    }
}
