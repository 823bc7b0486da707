package io.kdb.server.status;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.kdb.server.TestServer;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class StatusRoutesTest {
    @AutoClose
    private final TestServer server = new TestServer();

    @BeforeEach
    void addAView() {
        server.sql(
                "CREATE TABLE ticks (ts TIMESTAMP, qty LONG) TIMESERIES(ts)",
                "CREATE MATERIALIZED VIEW bars AS SELECT ts, sum(qty) AS v FROM ticks SAMPLE BY 1m",
                "INSERT INTO ticks VALUES ('2026-09-10T10:00:01Z', 5), ('2026-09-10T10:00:02Z', 7)");
        assertThat(server.rows("SELECT v FROM bars")).containsExactly("12");
    }

    @Test
    void statsTellOfTablesViewsAndTimes() {
        JsonNode stats = server.get("/api/stats").json();
        assertThat(stats.get("tables").findValuesAsText("name")).containsExactly("ticks");
        assertThat(stats.at("/tables/0/rows").asInt()).isEqualTo(2);
        assertThat(stats.get("materialized_views").toString())
                .contains(
                        "\"name\":\"bars\"",
                        "\"refresh_type\":\"immediate\"",
                        "\"rows\":1",
                        "\"lag_ms\":0",
                        "\"last_error\":null")
                .contains("\"pending_ranges\":0", "\"pending_partitions\":0");
        assertThat(stats.at("/memory/heap_used_bytes").asLong()).isPositive();
        assertThat(stats.at("/times/commit/count").asInt()).isEqualTo(1);
        assertThat(stats.at("/times/query/count").asInt()).isEqualTo(5);
        assertThat(stats.at("/times/refresh/p50_ms").asDouble())
                .isPositive()
                .isLessThanOrEqualTo(stats.at("/times/refresh/max_ms").asDouble());
    }

    @Test
    void aViewThatCannotRefreshShowsWhatIsPendingAndWhy() {
        server.sql("INSERT INTO ticks VALUES ('2026-09-10T10:00:03Z', " + Long.MAX_VALUE + ")");
        server.get("/exec?query=SELECT+*+FROM+bars");
        JsonNode view = server.get("/api/stats").json().at("/materialized_views/0");
        assertThat(view.get("pending_ranges").asInt()).isEqualTo(1);
        assertThat(view.get("last_error").asText()).containsAnyOf("overflow", "out of range");
        assertThat(server.get("/metrics").body()).contains("kdb_view_invalid{view=\"bars\"} 1\n");
    }

    @Test
    void metricsAreInPrometheusText() {
        server.sql("CREATE TABLE \"a\\b\" (x INT)");
        assertThat(server.get("/metrics").body().lines())
                .contains(
                        "kdb_table_rows{table=\"ticks\"} 2",
                        "kdb_table_rows{table=\"a\\\\b\"} 0",
                        "kdb_view_lag_seconds{view=\"bars\"} 0",
                        "# TYPE kdb_commit_seconds histogram",
                        "kdb_commit_seconds_bucket{le=\"300\"} 1",
                        "kdb_commit_seconds_count 1")
                .allMatch(line -> line.matches("# (HELP|TYPE) kdb_\\w+ .+|kdb_\\w+(\\{\\w+=\".+\"})? [\\d.]+"));
    }

    @Test
    void probesAnswer() {
        assertThat(server.get("/health").json().get("status").asText()).isEqualTo("pass");
        assertThat(server.get("/settings").json().at("/config/line.proto.support.versions"))
                .hasToString("[1]");
    }
}
