package io.kdb.sql.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.session.Failures;
import io.kdb.sql.simulation.SimulatedDisk.Call;
import io.kdb.sql.view.ViewDatabase;
import io.kdb.store.Store;
import io.kdb.store.StoreOptions;
import io.kdb.store.backup.Check;
import io.kdb.store.io.StoreException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Runs one workload again and again, and fails its first call on the disk, then its second, and so on to the last. */
@Timeout(600)
class EveryCallFailsTest {
    private static final Path DIRECTORY = Path.of("/db");

    private static final int MOST_STEPS_OF_UPKEEP = 20;

    enum Fault {
        ONCE,
        UNTIL_MENDED,
        FULL_UNTIL_MENDED
    }

    @ParameterizedTest
    @EnumSource
    void nothingIsLostAndNothingIsLeft(Fault fault) {
        int failing = 0;
        for (boolean hasStruck = true; hasStruck; failing++) {
            Trial trial = new Trial(fault, failing);
            try {
                trial.run();
            } catch (RuntimeException | AssertionError e) {
                throw new AssertionError("call " + failing + " failed: " + trial.struck, e);
            }
            hasStruck = trial.struck != null;
        }
        assertThat(failing).isGreaterThan(50);
    }

    private static final class Trial {
        private final Fault fault;
        private final int failing;
        private final SimulatedDisk disk;
        private final List<String> acknowledged = new ArrayList<>();
        private final List<String> unknown = new ArrayList<>();
        private ViewDatabase database;
        private String struck;
        private boolean isTroubled;
        private int calls;
        private int writes;

        Trial(Fault fault, int failing) {
            this.fault = fault;
            this.failing = failing;
            disk = new SimulatedDisk(new Random(failing), _ -> false);
        }

        void run() {
            open();
            database.run("CREATE TABLE t (ts TIMESTAMP, sym SYMBOL, id LONG) TIMESERIES(ts)");
            database.run("CREATE MATERIALIZED VIEW v AS SELECT ts, id, count(*) AS n FROM t SAMPLE BY 1d");
            disk.watch(this::onCall);
            List<Runnable> steps = List.of(
                    () -> insert(1),
                    () -> insert(100),
                    () -> insert(9),
                    this::doUpkeep,
                    this::reopenAfterAKill,
                    () -> insert(1),
                    () -> store().compact(),
                    () -> insert(1),
                    this::reopen);
            steps.stream().takeWhile(_ -> struck == null).forEach(this::attempt);
            if (database != null && isTroubled) {
                attempt(() -> insert(1));
                attempt(this::doUpkeep);
            }
            mendAndGoOn();
            requireNoLeftovers();
        }

        /** Every other trial also has its power cut, before or after the first write on the mended disk. */
        private void mendAndGoOn() {
            disk.watch((_, _) -> {});
            disk.mend();
            if (database == null) {
                open();
            }
            if (failing % 4 == 1) {
                cutPower();
            }
            insert(1);
            assertThat(store().outage()).isNull();
            unknown.clear();
            if (failing % 4 == 3) {
                cutPower();
            }
            compare();
            database.close();
        }

        /** Opening deletes what nothing needs, so it must find nothing to delete. */
        private void requireNoLeftovers() {
            List<Path> files = files();
            assertThat(disk.list(DIRECTORY.resolve("log"))).isEmpty();
            assertThat(Check.of(disk, DIRECTORY).damage()).isEmpty();
            open();
            database.close();
            assertThat(files()).isEqualTo(files).doesNotContain(DIRECTORY.resolve("manifest.new"));
        }

        private void attempt(Runnable step) {
            try {
                step.run();
            } catch (SqlException | StoreException e) {
                assertThat(struck).as("a fault before %s", e).isNotNull();
                assertThat(Failures.of(e).state())
                        .isIn(SqlState.IO_ERROR, SqlState.DISK_FULL, SqlState.STATEMENT_COMPLETION_UNKNOWN);
                assertThat(database != null || fault != Fault.FULL_UNTIL_MENDED)
                        .as("it opens on a full disk, but: %s", e)
                        .isTrue();
            }
            if (database != null && struck != null) {
                compare();
            }
        }

        private void insert(int rows) {
            String row = ++writes + "|" + rows;
            String values = "('2026-01-01', 'S%d', %d)".formatted(writes, writes);
            try {
                database.run("INSERT INTO t VALUES " + String.join(",", Collections.nCopies(rows, values)));
                acknowledged.add(row);
            } catch (SqlException | StoreException e) {
                if (Failures.of(e).state() == SqlState.STATEMENT_COMPLETION_UNKNOWN) {
                    unknown.add(row);
                }
                throw e;
            }
        }

        private void doUpkeep() {
            for (int steps = 0; store().doWork() > 0; steps++) {
                assertThat(steps).isLessThan(MOST_STEPS_OF_UPKEEP);
            }
        }

        private void compare() {
            assertThat(writesInTable()).isEqualTo(acknowledged);
            assertThat(database.rows("SELECT id, n FROM v ORDER BY id")).isEqualTo(acknowledged);
        }

        private List<String> writesInTable() {
            return database.rows("SELECT id, count(sym) FROM t GROUP BY id ORDER BY id");
        }

        private void reopenAfterAKill() {
            kill();
            disk.restart();
            open();
        }

        private void cutPower() {
            kill();
            disk.losePower();
            disk.restart();
            open();
            writesInTable().stream().filter(unknown::contains).forEach(acknowledged::add);
            compare();
        }

        private void kill() {
            disk.halt();
            close();
        }

        private void reopen() {
            close();
            open();
        }

        private void close() {
            ViewDatabase closing = database;
            database = null;
            closing.close();
        }

        private void open() {
            StoreOptions options = StoreOptions.defaults()
                    .withDisk(disk)
                    .withBackground(false)
                    .withTailRows(8)
                    .withStagingBytes(2048)
                    .withCommitBytes(4096)
                    .withLogFileBytes(512);
            database = new ViewDatabase(DIRECTORY, options, false, InstantSource.fixed(Instant.EPOCH));
            // As in a server, a refresh reads each commit before its sync.
            store().onLogged(database.engine().views()::doWork);
        }

        private void onCall(Call call, Path path) {
            if (call == Call.SYNCED || (calls++ != failing && !isTroubled)) {
                return;
            }
            struck = struck == null ? call + " " + path : struck;
            isTroubled = fault != Fault.ONCE;
            if (fault == Fault.FULL_UNTIL_MENDED) {
                disk.fill();
            } else if (call == Call.SYNC) {
                disk.failSyncs(1);
            } else {
                throw new StoreException(StoreException.Kind.IO, "cannot use " + path);
            }
        }

        private Store store() {
            return database.engine().store();
        }

        private List<Path> files() {
            return Stream.of("", "segments", "symbols")
                    .flatMap(name -> disk.list(DIRECTORY.resolve(name)).stream())
                    .toList();
        }
    }
}
