package io.kdb.cli.endurance;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.kdb.cli.ServerProcess;
import java.io.IOException;
import java.io.StringReader;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Stream;
import org.postgresql.PGConnection;

/** Every way of writing to a {@link Market} through a server. Each commit goes into the ledger. */
final class Writers {
    static final List<String> EVENTS =
            List.of("line writes", "inserts", "transactions", "imports", "updates", "deletes");

    /** With this heap, the rows of one import go straight to a segment. */
    static final String HEAP = "128m";

    private static final int IMPORT_ROWS = 7_000;
    private static final String CONFLICT = "40001";

    private final Market market;
    private final ServerProcess server;
    private final Pace pace;
    private final Tally tally;
    private volatile List<Tick> lastAcknowledgedLines = List.of();
    private volatile List<Tick> unansweredLines = List.of();

    /**
     * @param rest how long the busiest writer waits between commits
     * @param lotsPerKey 1 if every request of line protocol has an idempotency key, as {@link #retryLines} needs
     */
    record Pace(Duration rest, Duration restBetweenImports, int lotsPerKey) {}

    Writers(Market market, ServerProcess server, Pace pace, Tally tally) {
        this.pace = pace;
        this.market = market;
        this.server = server;
        this.tally = tally;
    }

    void start(Clients clients) {
        clients.repeat(pace.rest, this::writeLines);
        clients.repeat(pace.rest.multipliedBy(2), this::insert);
        clients.repeat(pace.rest.multipliedBy(4), this::transact);
        clients.repeat(pace.rest.multipliedBy(4), this::amend);
        clients.repeat(pace.rest.multipliedBy(50), this::moveSector);
        clients.repeat(pace.restBetweenImports, this::importFile);
    }

    /** Sends to a restarted server what a feed would that is unsure of its last two requests. */
    void retryLines(ServerProcess restarted) throws Exception {
        Writers again = new Writers(market, restarted, pace, tally);
        if (!lastAcknowledgedLines.isEmpty()) {
            assertThat(again.sendLines(lastAcknowledgedLines)).isTrue();
            tally.count("retried keys");
        }
        if (!unansweredLines.isEmpty()) {
            again.commit("retried keys", unansweredLines, () -> again.sendLines(unansweredLines));
        }
    }

    private void writeLines(Random random) throws Exception {
        long lot = market.newLot();
        List<Tick> ticks = Market.TABLES.stream()
                .flatMap(table -> market.ticks(table, lot, 1 + random.nextInt(60), random).stream())
                .toList();
        unansweredLines = ticks;
        if (commit("line writes", ticks, () -> sendLines(ticks))) {
            lastAcknowledgedLines = ticks;
        }
        unansweredLines = List.of();
    }

    private boolean sendLines(List<Tick> ticks) throws IOException, InterruptedException {
        long lot = ticks.getFirst().lot();
        HttpRequest.Builder request =
                server.request("/write?precision=s").POST(BodyPublishers.ofString(text(ticks, Tick::line, "\n")));
        return succeeded(
                server.send(lot % pace.lotsPerKey == 0 ? request.header("Idempotency-Key", "lot " + lot) : request));
    }

    private void insert(Random random) throws Exception {
        String table = anyTable(random);
        List<Tick> ticks = market.ticks(table, market.newLot(), 1 + random.nextInt(20), random);
        commit("inserts", ticks, () -> succeeded(server.post("/exec", insertOf(ticks))));
    }

    private void transact(Random random) throws Exception {
        long lot = market.newLot();
        List<Tick> trades = market.ticks("trades", lot, 1 + random.nextInt(20), random);
        List<Tick> orders = market.ticks("orders", lot, 1 + random.nextInt(200), random);
        commit("transactions", Stream.concat(trades.stream(), orders.stream()).toList(), () -> {
            try (Sql sql = new Sql(server)) {
                sql.run("BEGIN");
                sql.run(insertOf(trades));
                sql.connection()
                        .unwrap(PGConnection.class)
                        .getCopyAPI()
                        .copyIn("COPY orders FROM STDIN (FORMAT csv)", new StringReader(text(orders, Tick::csv, "\n")));
                sql.run("COMMIT");
                return true;
            } catch (SQLException e) {
                if (CONFLICT.equals(e.getSQLState())) {
                    return false;
                }
                throw e;
            }
        });
    }

    private void importFile(Random random) throws Exception {
        String table = anyTable(random);
        List<Tick> ticks = market.file(table, market.newLot(), IMPORT_ROWS, random);
        String file = "ts,sym,lot,px,qty\n" + text(ticks, Tick::csv, "\n");
        commit("imports", ticks, () -> succeeded(server.post("/imp?name=" + table, file)));
    }

    /** Updates or deletes the rows of a lot, in one table or in a transaction over both. */
    private void amend(Random random) throws Exception {
        Map.Entry<Long, Lot> chosen = market.ledger.from(market.recentLot(random));
        if (chosen == null) {
            return;
        }
        boolean deletes = random.nextBoolean();
        Lot outcome = chosen.getValue();
        List<String> statements = new ArrayList<>();
        for (String table : random.nextBoolean() ? Market.TABLES : List.of(anyTable(random))) {
            outcome = deletes ? outcome.deletedFrom(table) : outcome.raisedIn(table);
            statements.add((deletes ? "DELETE FROM " + table : "UPDATE " + table + " SET qty = qty + 1")
                    + " WHERE lot = " + chosen.getKey());
        }
        String script =
                statements.size() == 1 ? statements.getFirst() : "BEGIN; " + String.join("; ", statements) + "; COMMIT";
        boolean committed =
                market.ledger.commit(chosen.getKey(), outcome, () -> succeeded(server.post("/exec", script)));
        tally.count(!committed ? "conflicts" : deletes ? "deletes" : "updates");
    }

    private void moveSector(Random random) throws Exception {
        String update = "UPDATE sectors SET sector = 'sector %d' WHERE sym = 'S%d'"
                .formatted(random.nextInt(3), 1 + random.nextInt(Market.BUSY_SYMBOLS));
        succeeded(server.post("/exec", update));
    }

    private boolean commit(String event, List<Tick> ticks, Ledger.Request request) throws Exception {
        boolean committed = market.ledger.commit(ticks.getFirst().lot(), Lot.of(ticks), request);
        tally.count(committed ? event : "conflicts");
        return committed;
    }

    private static boolean succeeded(HttpResponse<String> reply) {
        if (reply.statusCode() == 503 && reply.body().contains(CONFLICT)) {
            return false;
        }
        assertThat(reply.statusCode()).as(reply.body()).isIn(200, 204);
        return true;
    }

    private static String anyTable(Random random) {
        return Market.TABLES.get(random.nextInt(Market.TABLES.size()));
    }

    private static String insertOf(List<Tick> ticks) {
        return "INSERT INTO " + ticks.getFirst().table() + " VALUES " + text(ticks, Tick::values, ", ");
    }

    private static String text(List<Tick> ticks, Function<Tick, String> format, String separator) {
        return ticks.stream().map(format).collect(joining(separator));
    }
}
