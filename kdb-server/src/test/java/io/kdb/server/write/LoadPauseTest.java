package io.kdb.server.write;

import static org.assertj.core.api.Assertions.assertThat;

import io.kdb.server.RawHttp;
import io.kdb.server.TestServer;
import java.io.IOException;
import java.time.Duration;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** The limit is under the two minutes after which every pause ends. */
@Timeout(100)
class LoadPauseTest {
    private static final String LOAD = "loaded v=1 0\n".repeat(100_000);

    @AutoClose
    private final TestServer server = new TestServer(options -> options.clientTimeout(Duration.ofMinutes(5)));

    @BeforeEach
    void createViews() {
        for (String table : new String[] {"loaded", "ticked"}) {
            server.sql(
                    "CREATE TABLE " + table + " (ts TIMESTAMP, v DOUBLE) TIMESERIES(ts)",
                    "CREATE MATERIALIZED VIEW %s_sum AS SELECT ts, sum(v) AS v FROM %s SAMPLE BY 1m"
                            .formatted(table, table));
        }
    }

    @Test
    void aViewWaitsForTheLastRequestOfALoad() throws Exception {
        // More than the sockets hold, so the server has parsed the rows before it.
        try (RawHttp last = unfinished(LOAD + ("#" + "-".repeat(1 << 10) + "\n").repeat(32 << 10))) {
            server.post("/write", LOAD);
            server.post("/write", "ticked v=1 0");
            awaitFresh("ticked_sum");
            assertThat(storedRows("loaded_sum")).isZero();
            assertThat(last.send("").status()).isEqualTo(204);
        }
        awaitFresh("loaded_sum");
        assertThat(server.rows("SELECT v FROM loaded_sum")).containsExactly("200000.0");
    }

    @Test
    void aTickOnItsWayDoesNotProlongThePause() throws Exception {
        try (RawHttp tick = unfinished("ticked v=1 0")) {
            server.post("/write", LOAD);
            awaitFresh("loaded_sum");
            assertThat(tick.send("").status()).isEqualTo(204);
        }
    }

    /** A write that lacks one last line end. */
    private RawHttp unfinished(String body) throws IOException {
        return new RawHttp(server)
                .send("POST /write HTTP/1.1", "Host: localhost", "Content-Length: " + (body.length() + 4), "", body);
    }

    private void awaitFresh(String view) throws InterruptedException {
        while (storedRows(view) == 0) {
            Thread.sleep(10);
        }
    }

    /** Unlike a query of the view, this does not have it refreshed. */
    private int storedRows(String view) {
        return Integer.parseInt(server.rows("SELECT rows FROM materialized_views() WHERE view_name = '" + view + "'")
                .getFirst());
    }
}
