package io.kdb.server.status;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.kdb.api.Database;
import io.kdb.api.KdbException;
import io.kdb.server.TestServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OutageStatusTest {
    @Test
    void aFailingDiskShowsOnEveryRouteUntilItWorksAgain(@TempDir Path directory) throws IOException {
        try (TestServer server = new TestServer(Database.open(directory), _ -> {})) {
            server.sql(
                    "CREATE TABLE ticks (ts TIMESTAMP, qty LONG) TIMESERIES(ts)",
                    "CREATE MATERIALIZED VIEW bars AS SELECT ts, sum(qty) AS v FROM ticks SAMPLE BY 1m",
                    "INSERT INTO ticks VALUES ('1970-01-01', 5)");
            Path away = Files.move(directory.resolve("segments"), directory.resolve("away"));

            assertThatThrownBy(() -> server.sql("CHECKPOINT"))
                    .isInstanceOfSatisfying(
                            KdbException.class, e -> assertThat(e.sqlState()).isEqualTo("58030"));
            assertThat(server.post("/write", "ticks qty=100i 1").status()).isEqualTo(503);
            assertThat(server.get("/health").status()).isEqualTo(503);
            assertThat(server.get("/health").error())
                    .contains("writes are refused")
                    .doesNotContain(".seg");
            assertThat(server.get("/api/stats").json().get("write_error").asText())
                    .contains(".seg");
            assertThat(server.get("/metrics").body()).contains("kdb_writes_refused 1\n");
            assertThat(server.rows("SELECT v FROM bars")).containsExactly("5");

            Files.move(away, directory.resolve("segments"));
            assertThat(server.post("/write", "ticks qty=7i 1").status()).isEqualTo(204);
            assertThat(server.get("/health").status()).isEqualTo(200);
            assertThat(server.get("/api/stats").json().get("write_error").isNull())
                    .isTrue();
            assertThat(server.rows("SELECT v FROM bars")).containsExactly("12");
        }
    }
}
