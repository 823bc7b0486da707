package io.kdb.store;

import static org.assertj.core.api.Assertions.assertThat;

import io.kdb.store.Ticks.Row;
import io.kdb.store.table.Snapshot;
import io.kdb.store.table.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Transactions of many steps and savepoints against a list of rows, with their writes in memory and spilled. */
class OwnWritesTest {
    private final Random random = new Random(1);

    @TempDir
    Path root;

    private int table;
    private List<Row> model = new ArrayList<>();

    @ParameterizedTest
    @ValueSource(longs = {3_000, 1 << 24})
    void aTransactionReadsWhatItCommits(long stagingBytes) throws IOException {
        StoreOptions options = StoreOptions.defaults().withBackground(false).withStagingBytes(stagingBytes);
        try (Store store = Store.open(root.resolve("db"), options)) {
            try (Transaction creation = store.begin()) {
                table = creation.createTable(Ticks.schema("t"));
                creation.commit();
            }
            for (int round = 0; round < 4; round++) {
                if (round == 2) {
                    store.checkpoint();
                }
                try (Transaction transaction = store.begin()) {
                    work(transaction);
                    transaction.commit();
                }
                assertHoldsModel(store);
            }
            copy(root.resolve("db"), root.resolve("crashed"));
        }
        try (Store recovered = Store.open(root.resolve("crashed"), options)) {
            assertHoldsModel(recovered);
        }
    }

    private void work(Transaction transaction) {
        Transaction.Savepoint savepoint = transaction.savepoint();
        List<Row> saved = List.copyOf(model);
        for (int step = 0; step < 40; step++) {
            Table before = transaction.snapshot().table(table);
            List<Row> rowsBefore = List.copyOf(model);
            List<Row> some = model.stream().filter(_ -> random.nextInt(8) == 0).toList();
            switch (random.nextInt(7)) {
                case 0 -> {
                    savepoint = transaction.savepoint();
                    saved = rowsBefore;
                }
                case 1 -> {
                    Ticks.delete(transaction, before, some);
                    transaction.rollBackTo(savepoint);
                    model = new ArrayList<>(saved);
                }
                case 2 -> {
                    Ticks.delete(transaction, before, some);
                    model.removeAll(some);
                }
                case 3 -> update(transaction, before, some);
                default -> append(transaction, before);
            }
            transaction.step();
            model.sort(Comparator.comparingLong(Row::arrival));
            assertThat(Ticks.read(transaction.snapshot().table(table))).isEqualTo(model);
            assertThat(Ticks.read(before)).isEqualTo(rowsBefore);
        }
    }

    private void update(Transaction transaction, Table before, List<Row> rows) {
        List<Row> changed = rows.stream()
                .map(row -> (random.nextBoolean() ? newRow() : Ticks.row(row.time(), row.symbol(), row.size() + 1))
                        .withArrival(row.arrival()))
                .toList();
        Ticks.delete(transaction, before, rows);
        Ticks.replace(transaction, before, changed);
        model.removeAll(rows);
        model.addAll(changed);
    }

    private void append(Transaction transaction, Table before) {
        long first = before.definition().nextArrival();
        List<Row> rows = IntStream.range(0, 1 + random.nextInt(30))
                .mapToObj(i -> newRow().withArrival(first + i))
                .toList();
        transaction.append(table, Ticks.batch(rows));
        model.addAll(rows);
    }

    private Row newRow() {
        return Ticks.row(random.nextInt(4) * Ticks.DAY / 2, "S" + random.nextInt(3), random.nextInt(100));
    }

    private void assertHoldsModel(Store store) {
        try (Snapshot snapshot = store.snapshot()) {
            assertThat(Ticks.read(snapshot.table(table))).isEqualTo(model);
        }
    }

    private static void copy(Path from, Path to) throws IOException {
        try (Stream<Path> files = Files.walk(from)) {
            for (Path file : files.toList()) {
                Files.copy(file, to.resolve(from.relativize(file)));
            }
        }
    }
}
