package io.kdb.store;

import static io.kdb.store.io.Failures.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import io.kdb.store.column.Batch;
import io.kdb.store.column.BatchBuilder;
import io.kdb.store.column.BatchCursor;
import io.kdb.store.column.DataType;
import io.kdb.store.io.StoreException.Kind;
import io.kdb.store.io.WatchedDisk;
import io.kdb.store.schema.ColumnSchema;
import io.kdb.store.schema.ScanSpec;
import io.kdb.store.schema.TableSchema;
import io.kdb.store.table.SegmentPart;
import io.kdb.store.table.Snapshot;
import io.kdb.store.table.Table;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Altering, truncating and dropping partitions, against other transactions and the store's upkeep. */
class ReshapeTest {
    private static final StoreOptions OPTIONS = StoreOptions.defaults().withBackground(false);

    @TempDir
    Path root;

    private Store store;
    private int ticks;

    @BeforeEach
    void create() {
        store = Store.open(root.resolve("db"), OPTIONS);
        commit(transaction -> ticks = transaction.createTable(Ticks.schema("ticks")));
        commit(transaction -> append(transaction, 0));
    }

    @AfterEach
    void close() {
        store.close();
    }

    @Test
    void aWriterLosesToAChangeOfColumnsOrKey() {
        TableSchema schema = table().schema();
        for (TableSchema changed : List.of(
                schema.withKey(Ticks.SIZE), schema.withColumns(schema.columns().subList(0, 1)))) {
            try (Transaction writer = store.begin()) {
                append(writer, 1);
                commit(transaction -> transaction.alterTable(ticks, changed));
                assertFails(Kind.CONFLICT, "altered table 'ticks'", writer::commit);
            }
        }
        assertThat(table().rowCount()).isEqualTo(1);
    }

    @Test
    void oneCommitAddsAColumnAndFillsItAndSurvivesACrash() {
        List<ColumnSchema> columns = new ArrayList<>(table().schema().columns());
        columns.add(new ColumnSchema(6, "venue", DataType.SYMBOL, "OLD"));
        TableSchema wider = table().schema().withColumns(columns);
        BatchBuilder rows = new BatchBuilder(wider.types());
        rows.appendRow(1L, "NEW", 2.5, 3L, null, null, "XNAS");
        commit(transaction -> {
            transaction.alterTable(ticks, wider);
            transaction.append(ticks, rows.build());
        });
        Path remains = WatchedDisk.copy(root.resolve("db"), root.resolve("killed"));
        try (Store recovered = Store.open(remains, OPTIONS);
                Snapshot snapshot = recovered.snapshot()) {
            for (Table table : List.of(table(), snapshot.table(ticks))) {
                List<String> found = new ArrayList<>();
                BatchCursor cursor = table.scan(ScanSpec.all(new int[] {1, 6}));
                for (Batch batch = cursor.next(); batch != null; batch = cursor.next()) {
                    for (int row = 0; row < batch.size(); row++) {
                        found.add(
                                batch.column(0).get(row) + " " + batch.column(1).get(row));
                    }
                }
                assertThat(found).containsExactlyInAnyOrder("S0 OLD", "NEW XNAS");
            }
        }
    }

    @Test
    void aSavepointUndoesAChangeOfColumns() {
        commit(transaction -> {
            Transaction.Savepoint before = transaction.savepoint();
            transaction.alterTable(ticks, table().schema().withKey(Ticks.SIZE));
            append(transaction, 1);
            transaction.rollBackTo(before);
            append(transaction, 2);
        });
        assertThat(Ticks.read(table())).extracting(Ticks.Row::time).containsExactly(0L, 2L);
    }

    @Test
    void aWriterOutlivesANewNameAndSoDoesItsCommitACrash() {
        try (Transaction writer = store.begin()) {
            append(writer, 1);
            commit(transaction -> transaction.alterTable(ticks, table().schema().withName("trades")));
            writer.commit();
        }
        Path remains = WatchedDisk.copy(root.resolve("db"), root.resolve("killed"));
        try (Store recovered = Store.open(remains, OPTIONS);
                Snapshot snapshot = recovered.snapshot()) {
            assertThat(snapshot.table("ticks")).isNull();
            assertThat(snapshot.table("trades").rowCount()).isEqualTo(2);
        }
    }

    @Test
    void droppingAPartitionLosesOnlyToAWriteInThatPartition() {
        try (Transaction dropper = store.begin()) {
            dropper.dropPartitions(ticks, 0, 0);
            commit(transaction -> append(transaction, 1));
            assertFails(Kind.CONFLICT, "wrote to the same partition", dropper::commit);
        }
        try (Transaction dropper = store.begin()) {
            dropper.dropPartitions(ticks, 0, 0);
            commit(transaction -> append(transaction, Ticks.DAY));
            store.compact();
            dropper.commit();
        }
        assertThat(Ticks.read(table())).extracting(Ticks.Row::time).containsExactly(Ticks.DAY);
    }

    @Test
    void aDeleteLosesToATruncation() {
        try (Transaction deleter = store.begin()) {
            Ticks.delete(deleter, table(), Ticks.read(table()));
            commit(transaction -> transaction.truncate(ticks));
            assertFails(Kind.CONFLICT, "changed the same rows", deleter::commit);
        }
    }

    @Test
    void reshapingAndDerivingNeverMissEachOther() {
        Consumer<Transaction> derive =
                transaction -> transaction.createDerivedTable(Ticks.schema("copy"), List.of(ticks));
        Consumer<Transaction> drop = transaction -> transaction.dropPartitions(ticks, 0, 0);
        try (Transaction loser = store.begin()) {
            derive.accept(loser);
            commit(drop);
            assertFails(Kind.CONFLICT, "altered or dropped a table", loser::commit);
        }
        try (Transaction loser = store.begin()) {
            drop.accept(loser);
            commit(derive);
            assertFails(Kind.CONFLICT, "altered or dropped a table", loser::commit);
        }
    }

    @Test
    void theIdOfADroppedColumnIsNeverUsedAgain() {
        TableSchema whole = table().schema();
        commit(transaction ->
                transaction.alterTable(ticks, whole.withColumns(whole.columns().subList(0, 5))));
        store.close();
        store = Store.open(root.resolve("db"), OPTIONS);
        assertFails(
                Kind.INVALID,
                "the id of another column",
                () -> commit(transaction -> transaction.alterTable(ticks, whole)));
    }

    @Test
    void upkeepSortsOldSegmentsByANewKeyOnce() {
        store.checkpoint();
        SegmentPart old = segment();
        commit(transaction -> transaction.alterTable(ticks, table().schema().withKey(Ticks.SIZE)));
        assertThat(segment()).isEqualTo(old);
        assertThat(store.doWork()).isEqualTo(1);
        assertThat(segment().find(7, 0, 0)).isZero();
        assertThat(store.doWork()).isZero();
    }

    @Test
    void theFilesOfADroppedPartitionGoWithTheLastSnapshot() {
        store.checkpoint();
        Path file = segment().segment().path();
        try (Snapshot before = store.snapshot()) {
            commit(transaction -> transaction.dropPartitions(ticks, 0, 0));
            store.checkpoint();
            assertThat(Ticks.read(before.table(ticks))).hasSize(1);
        }
        store.doWork();
        assertThat(file).doesNotExist();
    }

    private void append(Transaction transaction, long time) {
        transaction.append(ticks, Ticks.batch(List.of(Ticks.row(time, "S" + time, 7))));
    }

    private SegmentPart segment() {
        return table().contents().at(0).segments().getFirst();
    }

    /** No file goes while a test uses this, since upkeep runs only when it is called. */
    private Table table() {
        try (Snapshot snapshot = store.snapshot()) {
            return snapshot.table(ticks);
        }
    }

    private void commit(Consumer<Transaction> work) {
        try (Transaction transaction = store.begin()) {
            work.accept(transaction);
            transaction.commit();
        }
    }
}
