package io.kdb.store;

import static io.kdb.store.io.Failures.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import io.kdb.store.io.StoreException.Kind;
import io.kdb.store.io.WatchedDisk;
import io.kdb.store.table.Catalog;
import io.kdb.store.table.Snapshot;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** A derived table that is written while its source's commit waits for the disk. */
@Timeout(60)
class HeadTest {
    private final WatchedDisk disk = new WatchedDisk();

    private Store store;
    private int ticks;
    private int view;

    @BeforeEach
    void open(@TempDir Path root) {
        store = Store.open(root, StoreOptions.defaults().withBackground(false).withDisk(disk));
        try (Transaction transaction = store.begin()) {
            ticks = transaction.createTable(Ticks.schema("ticks"));
            view = transaction.createDerivedTable(Ticks.schema("view"), List.of(ticks));
            transaction.commit();
        }
    }

    @AfterEach
    void close() {
        disk.mend();
        store.close();
    }

    @Test
    void itShowsTogetherWithThatCommitAndNoSooner() throws Exception {
        List<Long> published = new CopyOnWriteArrayList<>();
        store.onPublish(() -> published.add(store.head().require(view).rowCount()));
        CompletableFuture<Void> syncBegan = new CompletableFuture<>();
        CompletableFuture<Void> syncMayEnd = new CompletableFuture<>();
        disk.watch((call, _) -> {
            if (call == WatchedDisk.Call.SYNC) {
                syncBegan.complete(null);
                syncMayEnd.join();
            }
        });
        try (var threads = Executors.newCachedThreadPool()) {
            Future<?> writer = threads.submit(() -> addRow(store.begin(), ticks));
            syncBegan.join();
            Transaction refresh = store.beginAtHead();
            List<Long> seen = rows(refresh.snapshot().catalog());
            Future<?> refresher = threads.submit(() -> addRow(refresh, view));
            while (store.head().require(view).rowCount() == 0 && !refresher.isDone()) {
                Thread.sleep(1);
            }
            List<Long> visible = visibleRows();
            syncMayEnd.complete(null);
            writer.get();
            refresher.get();

            assertThat(seen).containsExactly(1L, 0L);
            assertThat(visible).containsExactly(0L, 0L);
            assertThat(published).as("one snapshot for both").containsExactly(1L);
            assertThat(visibleRows()).containsExactly(1L, 1L);
        }
    }

    @Test
    void itNeverShowsIfTheSyncFails() {
        disk.fail(WatchedDisk.Call.SYNC, ".cq4", Kind.IO);
        store.onLogged(() -> assertFails(Kind.CONFLICT, "try again", () -> addRow(store.beginAtHead(), view)));
        assertFails(Kind.IO, "nothing was changed", () -> addRow(store.begin(), ticks));

        assertThat(rows(store.head())).containsExactly(0L, 0L);
        assertThat(visibleRows()).containsExactly(0L, 0L);
    }

    @Test
    void whatATransactionSawIsVisibleOnceItIsClosed() {
        List<List<Long>> visible = new ArrayList<>();
        store.onLogged(() -> {
            visible.add(visibleRows());
            store.beginAtHead().close();
            visible.add(visibleRows());
        });
        addRow(store.begin(), ticks);

        assertThat(visible).containsExactly(List.of(0L, 0L), List.of(1L, 0L));
    }

    private static void addRow(Transaction transaction, int table) {
        try (transaction) {
            transaction.append(table, Ticks.batch(List.of(Ticks.row(0, "A", 1))));
            transaction.commit();
        }
    }

    private List<Long> visibleRows() {
        try (Snapshot snapshot = store.snapshot()) {
            return rows(snapshot.catalog());
        }
    }

    private List<Long> rows(Catalog catalog) {
        return List.of(catalog.require(ticks).rowCount(), catalog.require(view).rowCount());
    }
}
