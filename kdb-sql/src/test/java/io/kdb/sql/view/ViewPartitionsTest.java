package io.kdb.sql.view;

import static org.assertj.core.api.Assertions.assertThat;

import io.kdb.store.StoreOptions;
import io.kdb.store.column.Batch;
import io.kdb.store.column.BatchCursor;
import io.kdb.store.schema.ScanSpec;
import io.kdb.store.table.Snapshot;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a change leaves stale, and what its refresh writes. */
class ViewPartitionsTest {
    private static final String FIRST = "2026-10-01T00:00:00.000Z";
    private static final String SECOND = "2026-10-01T01:00:00.000Z";
    private static final String BY_SECTOR =
            "SELECT ts, sector, sum(qty) AS qty FROM ticks JOIN sectors USING (sym) SAMPLE BY 1m";

    private volatile Instant now = Instant.parse(FIRST);
    private ViewDatabase database;

    @BeforeEach
    void open(@TempDir Path directory) {
        database = new ViewDatabase(directory, StoreOptions.defaults(), false, () -> now);
        database.run("CREATE TABLE ticks (ts TIMESTAMP, sym SYMBOL, qty LONG) TIMESERIES(ts) PARTITION BY DAY");
        database.run("CREATE TABLE sectors (sym SYMBOL PRIMARY KEY, sector STRING)");
        database.run("INSERT INTO sectors VALUES ('A', 'x'), ('B', 'y')");
        database.run("INSERT INTO ticks VALUES ('2026-09-11', 'A', 1), ('2026-09-12', 'B', 2)");
    }

    @AfterEach
    void close() {
        database.close();
    }

    @ParameterizedTest
    @ValueSource(strings = {"REFRESH AUTO AS " + BY_SECTOR, "AS SELECT ts, sum(qty) AS qty FROM ticks SAMPLE BY 1m"})
    void aLoadLeavesTheOtherPartitionsAlone(String definition) {
        database.run("CREATE MATERIALIZED VIEW v " + definition);
        now = Instant.parse(SECOND);
        database.run("INSERT INTO ticks VALUES ('2026-09-12', 'B', 2), ('2026-09-14', 'B', 2)");
        assertThat(partitions("v"))
                .containsExactly("2026-09-11 fresh " + FIRST, "2026-09-12 stale " + FIRST, "2026-09-14 stale null");

        database.engine().views().catchUp();
        assertThat(partitions("v"))
                .containsExactly(
                        "2026-09-11 fresh " + FIRST, "2026-09-12 fresh " + SECOND, "2026-09-14 fresh " + SECOND);
    }

    @Test
    void aDimensionRowMakesItsSymbolsDaysStaleAllTheWayUpAChain() {
        database.run("CREATE MATERIALIZED VIEW v REFRESH AUTO AS " + BY_SECTOR);
        database.run("CREATE MATERIALIZED VIEW w PARTITION BY DAY AS SELECT ts, sum(qty) AS qty FROM v SAMPLE BY 1h");
        database.run("CREATE MATERIALIZED VIEW total REFRESH AUTO AS SELECT sum(qty) AS qty FROM w");
        assertThat(partitions("total")).containsExactly("all fresh " + FIRST);
        database.run("UPDATE sectors SET sector = 'z' WHERE sym = 'A'");

        assertThat(partitions("v"))
                .containsExactly("2026-09-11 stale " + FIRST, "2026-09-12 fresh " + FIRST)
                .isEqualTo(partitions("w"));
        assertThat(partitions("total")).containsExactly("all stale " + FIRST);
    }

    @Test
    void aViewThatRunsItsWholeQueryIsStaleAfterAnyCommitToItsTables() {
        database.run("CREATE MATERIALIZED VIEW v REFRESH MANUAL AS " + BY_SECTOR);
        assertThat(partitions("v")).containsExactly("2026-09-11 fresh " + FIRST, "2026-09-12 fresh " + FIRST);
        database.run("DELETE FROM sectors WHERE sym = 'A'");
        assertThat(partitions("v")).containsExactly("2026-09-11 stale " + FIRST, "2026-09-12 stale " + FIRST);

        now = Instant.parse(SECOND);
        database.run("REFRESH MATERIALIZED VIEW v");
        assertThat(partitions("v")).containsExactly("2026-09-12 fresh " + SECOND);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                BY_SECTOR,
                "SELECT sector, sum(qty) AS qty FROM ticks JOIN sectors USING (sym) GROUP BY 1",
                "SELECT d.ts, d.sym, sector, qty FROM (SELECT ts, sym, sum(qty) AS qty FROM ticks SAMPLE BY 1d) d JOIN sectors USING (sym)"
            })
    void aChangedGroupKeepsTheArrivalNumberThatSubscribersKnowItBy(String query) {
        database.run("CREATE MATERIALIZED VIEW v REFRESH AUTO AS " + query);
        List<Long> before = arrivals();
        database.run("INSERT INTO ticks VALUES ('2026-09-11', 'A', 5)");
        database.assertEqualsQuery("v", query);

        assertThat(arrivals()).hasSize(2).containsExactlyInAnyOrderElementsOf(before);
    }

    private List<Long> arrivals() {
        List<Long> arrivals = new ArrayList<>();
        try (Snapshot snapshot = database.engine().store().snapshot();
                BatchCursor rows = snapshot.table("v").scan(ScanSpec.all(ScanSpec.ARRIVAL))) {
            for (Batch batch = rows.next(); batch != null; batch = rows.next()) {
                for (int row = 0; row < batch.size(); row++) {
                    arrivals.add((Long) batch.column(0).get(row));
                }
            }
        }
        return arrivals;
    }

    /** The name, the freshness and the last refresh of each. */
    private List<String> partitions(String view) {
        return database.rows("SHOW PARTITIONS FROM " + view).stream()
                .map(row -> row.split("\\|", -1))
                .map(cells -> String.join(" ", cells[0], cells[5], cells[6]))
                .toList();
    }
}
