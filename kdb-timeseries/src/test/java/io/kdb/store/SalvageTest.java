package io.kdb.store;

import static io.kdb.store.io.Failures.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import io.kdb.store.io.StoreException.Kind;
import io.kdb.store.io.WatchedDisk;
import io.kdb.store.table.Snapshot;
import io.kdb.store.table.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A killed database whose commits 2 and 4 are in segments, and whose commit 5 deletes a row of commit 4. */
class SalvageTest {
    private final WatchedDisk disk = new WatchedDisk();
    private final StoreOptions options = StoreOptions.defaults()
            .withDisk(disk)
            .withBackground(false)
            .withCommitBytes(10_000)
            .withLogFileBytes(1);

    private Path directory;
    private int ticks;

    @BeforeEach
    void kill(@TempDir Path root) {
        try (Store store = Store.open(root.resolve("db"), options)) {
            try (Transaction transaction = store.begin()) {
                ticks = transaction.createTable(Ticks.schema("ticks"));
                transaction.commit();
            }
            append(store, 2, 1000);
            append(store, 3, 1);
            append(store, 4, 1000);
            try (Transaction transaction = store.begin()) {
                Table table = transaction.snapshot().table(ticks);
                Ticks.delete(transaction, table, List.of(Ticks.read(table).getLast()));
                transaction.commit();
            }
            directory = WatchedDisk.copy(root.resolve("db"), root.resolve("killed"));
        }
    }

    @Test
    void itKeepsTheCommitsBeforeTheDamageAndSetsTheRestAside() throws IOException {
        Path third = Path.of("log/0000000000000000002/19700101F.cq4");
        Files.writeString(directory.resolve(third), "ruined");
        assertFails(Kind.DAMAGED, directory.resolve(third).toString(), this::commits);
        assertFails(Kind.DAMAGED, "kdb salvage", this::commits);

        Path aside = Salvage.run(disk, directory);

        assertThat(aside).isEqualTo(directory.resolve("damaged-after-2"));
        try (Store store = Store.open(directory, options)) {
            append(store, 6, 1);
        }
        assertThat(commits()).containsExactly(2L, 6L);
        assertThat(aside.resolve(third)).hasContent("ruined");
        assertThat(disk.list(aside.resolve("log"))).hasSize(4);
        assertThat(disk.list(aside.resolve("segments"))).containsExactly(aside.resolve("segments/1.seg"));
    }

    @Test
    void aMissingSegmentThatOnlyACommitNamesFailsItsReaders() {
        disk.delete(directory.resolve("segments/0.seg"));
        try (Store store = Store.open(directory, options);
                Snapshot snapshot = store.snapshot()) {
            assertFails(Kind.DAMAGED, "0.seg", () -> Ticks.read(snapshot.table(ticks)));
        }
    }

    @Test
    void aDamagedSegmentThatALaterCommitDeletesFromKeepsTheDatabaseFromOpening() throws IOException {
        Files.writeString(directory.resolve("segments/1.seg"), "ruined");
        assertFails(Kind.DAMAGED, "1.seg", this::commits);

        assertThat(Salvage.run(disk, directory)).isEqualTo(directory.resolve("damaged-after-4"));
        Store.open(directory, options).close();
    }

    @Test
    void aSoundLogIsLeftAlone() {
        assertThat(Salvage.run(disk, directory)).isNull();
        assertThat(commits()).containsExactly(2L, 3L, 4L);
    }

    private void append(Store store, long commit, int rows) {
        try (Transaction transaction = store.begin()) {
            Ticks.Row row = Ticks.row(commit * Ticks.DAY, "A", commit);
            transaction.append(ticks, Ticks.batch(Collections.nCopies(rows, row)));
            transaction.commit();
        }
    }

    private List<Long> commits() {
        try (Store store = Store.open(directory, options);
                Snapshot snapshot = store.snapshot()) {
            return Ticks.read(snapshot.table(ticks)).stream()
                    .map(Ticks.Row::size)
                    .distinct()
                    .toList();
        }
    }
}
