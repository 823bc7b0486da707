package io.kdb.sql.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import io.kdb.store.Store;
import io.kdb.store.StoreOptions;
import io.kdb.store.Transaction;
import io.kdb.store.backup.Backup;
import io.kdb.store.backup.Check;
import io.kdb.store.backup.Restore;
import io.kdb.store.column.BatchBuilder;
import io.kdb.store.column.DataType;
import io.kdb.store.io.StoreException;
import io.kdb.store.schema.ColumnSchema;
import io.kdb.store.schema.Partitioning;
import io.kdb.store.schema.TableSchema;
import io.kdb.store.table.Snapshot;
import io.kdb.store.table.Table;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The power fails at each call of a backup and of a restore in turn, and last just after they have ended. */
class BackupPowerCutTest {
    private static final Path DATABASE = Path.of("/db");
    private static final Path BACKUP = Path.of("/backups/db");
    private static final Path RESTORED = Path.of("/restored");
    private static final TableSchema SCHEMA = new TableSchema(
            "t",
            List.of(new ColumnSchema(0, "ts", DataType.TIMESTAMP), new ColumnSchema(1, "sym", DataType.SYMBOL)),
            0,
            1,
            Partitioning.DAY,
            Map.of());

    private SimulatedDisk disk;

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 5, 6})
    void theBackupIsTheOldOneOrTheNewOne(int seed) {
        Random random = new Random(seed);
        boolean finished = false;
        for (int calls = 0; !finished; calls++) {
            backUpOneRowAndWriteTwoMore(random);
            finished = finishesWithin(calls, () -> Backup.take(disk, DATABASE, BACKUP));
            Restore.run(disk, BACKUP, RESTORED);
            assertThat(restoredRows()).as("after %d calls", calls).isIn(finished ? List.of(3L) : List.of(1L, 3L));
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 5, 6})
    void aRestoreIsWholeOrCanBeRunAgain(int seed) {
        Random random = new Random(seed);
        boolean finished = false;
        for (int calls = 0; !finished; calls++) {
            backUpOneRowAndWriteTwoMore(random);
            Backup.take(disk, DATABASE, BACKUP);
            finished = finishesWithin(calls, () -> Restore.run(disk, BACKUP, RESTORED));
            if (!finished && !disk.exists(RESTORED.resolve("manifest"))) {
                Restore.run(disk, BACKUP, RESTORED);
            }
            assertThat(restoredRows()).as("after %d calls", calls).isEqualTo(3);
        }
    }

    /** The second row replaces every file, and the third stays in the log, since the store is never closed. */
    private void backUpOneRowAndWriteTwoMore(Random random) {
        disk = new SimulatedDisk(random, _ -> false);
        Store store = open(DATABASE);
        add(store, "A");
        store.compact();
        Backup.take(disk, DATABASE, BACKUP);
        add(store, "B");
        store.compact();
        add(store, "C");
    }

    private boolean finishesWithin(int calls, Runnable copy) {
        AtomicInteger left = new AtomicInteger(calls);
        disk.watch((_, _) -> {
            if (left.getAndDecrement() == 0) {
                disk.halt();
            }
        });
        try {
            copy.run();
            return true;
        } catch (StoreException e) {
            assertThat(disk.isHalted()).as("%s", e).isTrue();
            return false;
        } finally {
            disk.watch((_, _) -> {});
            disk.losePower();
            disk.restart();
        }
    }

    private long restoredRows() {
        assertThat(Check.of(disk, RESTORED).damage()).isEmpty();
        try (Store store = open(RESTORED);
                Snapshot snapshot = store.snapshot()) {
            return snapshot.table("t").rowCount();
        }
    }

    private Store open(Path directory) {
        return Store.open(directory, StoreOptions.defaults().withDisk(disk).withBackground(false));
    }

    private static void add(Store store, String symbol) {
        try (Transaction transaction = store.begin()) {
            BatchBuilder row = new BatchBuilder(SCHEMA.types());
            row.appendRow(0L, symbol);
            int table = transaction.snapshot().table("t") instanceof Table known
                    ? known.id()
                    : transaction.createTable(SCHEMA);
            transaction.append(table, row.build());
            transaction.commit();
        }
    }
}
