package io.kdb.sql.simulation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.kdb.sql.simulation.SimulatedDisk.Call;
import io.kdb.sql.view.ViewDatabase;
import io.kdb.store.StoreOptions;
import io.kdb.store.format.Manifest;
import java.time.InstantSource;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Moments to die at that a short simulation may miss. */
class NarrowWindowsTest {
    private static final String TOTAL = " AS SELECT sum(qty) AS qty FROM ticks";

    private SimulatedDisk disk = new SimulatedDisk(new Random(0), _ -> false);

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 5, 6})
    void aDatabaseOutlivesAPowerCutThoughAKilledProcessMadeItsDirectory(int seed) {
        disk = new SimulatedDisk(new Random(seed), _ -> false);
        haltAt(Call.SYNC);
        assertThatThrownBy(this::open).hasMessageContaining("died");
        disk.restart();
        createTicks().close();
        disk.losePower();
        try (ViewDatabase database = open()) {
            assertThat(database.rows("SELECT qty FROM ticks")).containsExactly("7");
        }
    }

    @Test
    void aDatabaseOpensOnAFullDiskOnceItHasAManifest() {
        disk.watch((_, _) -> {
            if (disk.exists(Manifest.fileIn(Simulation.DIRECTORY))) {
                disk.watch((_, _) -> {});
                disk.fill();
            }
        });
        try (ViewDatabase database = open()) {
            assertThat(database.rows("SELECT 7")).containsExactly("7");
        }
    }

    @Test
    void aViewThatWasCreatedEmptyStaysSo() {
        dieAfterTheFirstCommitOf(createTicks(), "CREATE MATERIALIZED VIEW total REFRESH AUTO ON MANUAL EMPTY" + TOTAL);
        try (ViewDatabase database = open()) {
            database.engine().views().doWork();
            assertThat(database.rows("SELECT * FROM total")).isEmpty();
        }
    }

    @Test
    void anUnfinishedReplacementDoesNotKeepAFullDiskShut() {
        ViewDatabase dying = createTicks();
        dying.run("CREATE MATERIALIZED VIEW total REFRESH AUTO" + TOTAL);
        dieAfterTheFirstCommitOf(
                dying, "CREATE OR REPLACE MATERIALIZED VIEW total REFRESH AUTO" + TOTAL + " WHERE qty > 7");
        disk.fill();
        try (ViewDatabase database = open()) {
            assertThat(database.rows("SELECT * FROM total")).containsExactly("7");
            disk.mend();
            database.engine().expire();
            database.run("DROP MATERIALIZED VIEW total");
            database.run("DROP TABLE ticks");
            assertThat(database.engine().store().head().tables()).isEmpty();
        }
    }

    private void dieAfterTheFirstCommitOf(ViewDatabase database, String statement) {
        try (database) {
            haltAt(Call.SYNCED);
            assertThatThrownBy(() -> database.run(statement)).hasMessageContaining("died");
        }
        disk.losePower();
        disk.restart();
    }

    private void haltAt(Call fatal) {
        disk.watch((call, _) -> {
            if (call == fatal) {
                disk.watch((_, _) -> {});
                disk.halt();
            }
        });
    }

    private ViewDatabase createTicks() {
        ViewDatabase database = open();
        database.run("CREATE TABLE ticks (qty LONG)");
        database.run("INSERT INTO ticks VALUES (7)");
        return database;
    }

    private ViewDatabase open() {
        StoreOptions store = StoreOptions.defaults().withDisk(disk).withBackground(false);
        return new ViewDatabase(Simulation.DIRECTORY, store, false, InstantSource.system());
    }
}
