package io.kdb.cli.endurance;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.kdb.cli.ServerProcess;
import java.io.BufferedReader;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.net.URLEncoder;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.concurrent.FutureTask;
import org.postgresql.PGConnection;

/** The clients of a {@link Market} that come and go, politely or not. */
final class Visitors {
    static final List<String> EVENTS = List.of(
            "HTTP queries",
            "PostgreSQL connections",
            "cancelled queries",
            "abandoned replies",
            "abandoned portals",
            "abandoned sessions",
            "subscriptions",
            "slow subscriptions",
            "passing tables");

    /** It runs for much longer than anyone waits. */
    private static final String ENDLESS =
            "SELECT n, qty FROM generate_series(1, 1000000000000) AS numbers(n), (SELECT max(qty) AS qty FROM trades) q";

    private final Market market;
    private final ServerProcess server;
    private final Tally tally;

    Visitors(Market market, ServerProcess server, Tally tally) {
        this.market = market;
        this.server = server;
        this.tally = tally;
    }

    void start(Clients clients) {
        clients.repeat(Duration.ofMillis(100), this::queryOverHttp);
        clients.repeat(Duration.ofMillis(400), this::queryOverPostgres);
        clients.repeat(Duration.ofSeconds(3), _ -> cancelQuery());
        clients.repeat(Duration.ofSeconds(2), _ -> abandonReply());
        clients.repeat(Duration.ofSeconds(2), _ -> abandonPortal());
        clients.repeat(Duration.ofSeconds(5), _ -> abandonSession());
        clients.repeat(Duration.ofSeconds(2), this::usePassingTable);
        clients.repeat(Duration.ofSeconds(2), _ -> succeeded(server.send(server.request("/metrics"))));
        for (String name : List.of("trades", "candles", "by_sector")) {
            clients.repeat(Duration.ofMillis(300), random -> subscribe(name, clients, random));
        }
        clients.repeat(Duration.ofSeconds(1), random -> subscribeSlowly(clients, random));
    }

    /** Hardly any text comes twice. */
    private String anyQuery(Random random) {
        String since = "ts > '" + market.now().minusSeconds(random.nextInt(20_000)) + "'";
        String symbol = "sym = 'S" + (1 + random.nextInt(Market.BUSY_SYMBOLS)) + "'";
        return switch (random.nextInt(7)) {
            case 0 -> "SELECT * FROM trades WHERE " + since + " LATEST ON ts PARTITION BY sym";
            case 1 -> "SELECT * FROM candles WHERE " + since + " AND " + symbol;
            case 2 -> "SELECT ts, sym, sum(qty) AS v" + random.nextInt(1 << 30) + " FROM trades SAMPLE BY 1h";
            case 3 -> "SELECT count(o.px) FROM trades t ASOF JOIN orders o ON (sym) WHERE t." + since;
            case 4 -> "SELECT ts, avg(close) OVER (ORDER BY ts ROWS 5 PRECEDING) FROM hours WHERE " + symbol;
            case 5 -> "SELECT * FROM by_sector JOIN activity USING (ts) WHERE " + since;
            default -> "SELECT sym, median(px) FROM orders WHERE " + since + " GROUP BY sym ORDER BY sym LIMIT 5";
        };
    }

    private void queryOverHttp(Random random) throws Exception {
        succeeded(server.post(random.nextBoolean() ? "/exec" : "/exp", anyQuery(random)));
        if (random.nextInt(10) == 0) {
            assertThat(server.post("/exec", "SELECT * FROM missing" + random.nextInt(1 << 30))
                            .statusCode())
                    .isEqualTo(400);
        }
        tally.count("HTTP queries");
    }

    private void queryOverPostgres(Random random) throws Exception {
        try (Sql sql = new Sql(server);
                PreparedStatement prepared =
                        sql.connection().prepareStatement("SELECT max(high) FROM hours WHERE sym = ?")) {
            sql.rows(anyQuery(random));
            // From the fifth run on, the driver keeps the statement on the server.
            for (int symbol = 1; symbol <= 6; symbol++) {
                prepared.setString(1, "S" + symbol);
                assertThat(prepared.executeQuery().next()).isTrue();
            }
        }
        tally.count("PostgreSQL connections");
    }

    private void cancelQuery() throws Exception {
        try (Sql sql = new Sql(server)) {
            FutureTask<List<String>> query = new FutureTask<>(() -> sql.rows("SELECT max(n) FROM (" + ENDLESS + ") q"));
            Thread waiting = Thread.ofPlatform().daemon().start(query);
            // A request to cancel that comes before the query has started does nothing.
            while (!waiting.join(Duration.ofMillis(30))) {
                sql.connection().unwrap(PGConnection.class).cancelQuery();
            }
            assertThat(query.exceptionNow())
                    .isInstanceOfSatisfying(
                            SQLException.class, e -> assertThat(e.getSQLState()).isEqualTo("57014"));
        }
        tally.count("cancelled queries");
    }

    private void abandonReply() throws Exception {
        try (InputStream reply = open("/exp?query=" + URLEncoder.encode(ENDLESS, UTF_8))) {
            assertThat(reply.readNBytes(1_000)).hasSize(1_000);
        }
        tally.count("abandoned replies");
    }

    private void abandonPortal() throws SQLException {
        try (Sql sql = new Sql(server)) {
            sql.connection().setAutoCommit(false);
            sql.run("INSERT INTO trades VALUES "
                    + market.ticks("trades", 0, 1, new Random(0)).getFirst().values());
            Statement statement = sql.connection().createStatement();
            statement.setFetchSize(10);
            assertThat(statement.executeQuery(ENDLESS).next()).isTrue();
            sql.connection().abort(Runnable::run);
        }
        tally.count("abandoned portals");
    }

    /** Its transaction holds a snapshot, and so the files that are replaced, until the server's timeout. */
    private void abandonSession() throws Exception {
        String session = succeeded(server.post("/api/sessions", "")).split("\"")[3];
        succeeded(server.send(server.request("/exec")
                .header("KDB-Session", session)
                .POST(BodyPublishers.ofString("BEGIN; SELECT count(*) FROM trades"))));
        tally.count("abandoned sessions");
    }

    private void usePassingTable(Random random) throws Exception {
        String table = "passing_" + random.nextInt(1 << 30);
        succeeded(server.post("/exec", """
                CREATE TABLE $ (ts TIMESTAMP, sym SYMBOL, qty LONG) TIMESERIES(ts);
                CREATE MATERIALIZED VIEW $_sums AS SELECT ts, sym, sum(qty) AS qty FROM $ SAMPLE BY 1h;
                INSERT INTO $ SELECT '2001-01-01', '$', n FROM generate_series(1, 10000) AS numbers(n);
                SELECT ts, sym, sum(qty) FROM $ SAMPLE BY 1h;
                DROP TABLE $ CASCADE""".replace("$", table)));
        tally.count("passing tables");
    }

    private void subscribe(String name, Clients clients, Random random) throws Exception {
        try (BufferedReader events =
                new BufferedReader(new InputStreamReader(open("/api/subscribe?name=" + name), UTF_8))) {
            assertThat(events.lines().filter(line -> line.startsWith("event:")).findFirst())
                    .contains("event: snapshot");
            for (int lines = random.nextInt(400); lines > 0 && !clients.stopsWithin(Duration.ZERO); lines--) {
                assertThat(events.readLine()).isNotNull().isNotEqualTo("event: error");
            }
        }
        tally.count("subscriptions");
    }

    /** Asks for all rows, and reads none. */
    private void subscribeSlowly(Clients clients, Random random) throws Exception {
        try (InputStream _ = open("/api/subscribe?name=orders&from=2000-01-01")) {
            tally.count("slow subscriptions");
            clients.stopsWithin(Duration.ofSeconds(random.nextInt(20)));
        }
    }

    private InputStream open(String path) throws Exception {
        HttpResponse<InputStream> reply =
                server.client().send(server.request(path).build(), BodyHandlers.ofInputStream());
        assertThat(reply.statusCode()).as(path).isEqualTo(200);
        return reply.body();
    }

    private static String succeeded(HttpResponse<String> reply) {
        assertThat(reply.statusCode()).as(reply.body()).isBetween(200, 299);
        return reply.body();
    }
}
