package io.kdb.store;

import static io.kdb.store.io.Failures.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import io.kdb.store.io.StoreException.Kind;
import io.kdb.store.io.WatchedDisk;
import io.kdb.store.table.Snapshot;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The files of a dictionary. */
class DictionaryTest {
    private static final int PER_FILE = 65_536;

    private final WatchedDisk disk = new WatchedDisk();
    private final StoreOptions options = StoreOptions.defaults().withDisk(disk).withBackground(false);

    @TempDir
    Path root;

    @Test
    void aNewSymbolRewritesOnlyTheLastFile() {
        List<Path> written = new ArrayList<>();
        try (Store store = Store.open(root, options)) {
            add(store, 0, PER_FILE + 1);
            store.checkpoint();
            add(store, PER_FILE + 1, PER_FILE + 2);
            disk.watch((call, file) -> written.addAll(call == WatchedDisk.Call.WRITE ? List.of(file) : List.of()));
        }
        assertThat(written)
                .filteredOn(file -> file.toString().endsWith(".sym"))
                .containsExactly(root.resolve("symbols/1-1-65538.sym"));
        assertThat(symbols(root)).isEqualTo(names(0, PER_FILE + 2));
    }

    @Test
    void whatTheLogAddedToALostFileWaitsInTheManifestForItsReturn() throws IOException {
        Path crashed = root.resolve("crashed");
        try (Store store = Store.open(root.resolve("db"), options)) {
            add(store, 0, 2);
            store.checkpoint();
            add(store, 2, PER_FILE + 1);
            WatchedDisk.copy(root.resolve("db"), crashed);
        }
        Path file = crashed.resolve("symbols/1-1-2.sym");
        Files.move(file, root.resolve("aside"));
        assertFails(Kind.DAMAGED, file + " is damaged: it is missing", () -> symbols(crashed));
        assertThat(crashed.resolve("log")).isEmptyDirectory();

        Files.move(root.resolve("aside"), file);
        try (Store store = Store.open(crashed, options)) {
            add(store, PER_FILE + 1, PER_FILE + 2);
        }
        assertThat(symbols(crashed)).isEqualTo(names(0, PER_FILE + 2));
    }

    private static void add(Store store, int from, int to) {
        try (Transaction transaction = store.begin()) {
            int table = from == 0
                    ? transaction.createTable(Ticks.schema("t"))
                    : transaction.snapshot().table("t").id();
            transaction.append(
                    table,
                    Ticks.batch(names(from, to).stream()
                            .map(name -> Ticks.row(0, name, 1))
                            .toList()));
            transaction.commit();
        }
    }

    private List<String> symbols(Path directory) {
        try (Store store = Store.open(directory, options);
                Snapshot snapshot = store.snapshot()) {
            return Ticks.read(snapshot.table("t")).stream()
                    .map(Ticks.Row::symbol)
                    .toList();
        }
    }

    private static List<String> names(int from, int to) {
        return IntStream.range(from, to).mapToObj(number -> "S" + number).toList();
    }
}
