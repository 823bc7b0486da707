package io.kdb.store;

import static org.assertj.core.api.Assertions.assertThat;

import io.kdb.store.Ticks.Row;
import io.kdb.store.column.SymbolTable;
import io.kdb.store.io.WatchedDisk;
import io.kdb.store.io.WatchedDisk.Call;
import io.kdb.store.schema.ColumnSchema;
import io.kdb.store.schema.KeyFilter;
import io.kdb.store.schema.ScanSpec;
import io.kdb.store.schema.TableSchema;
import io.kdb.store.table.Change;
import io.kdb.store.table.PartitionInfo;
import io.kdb.store.table.Snapshot;
import io.kdb.store.table.Table;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Random writes, alterations, upkeep, reopenings and kills, against a list of rows. A derived copy of the table is kept up from its
 * pending changes alone. The thresholds are tiny, so that staging, sealing and compaction happen all the time.
 */
class StoreModelTest {
    private static final int SEEDS = Integer.getInteger("kdb.seeds", 4);
    private static final int STEPS = 120;
    private static final int NONE = TableSchema.NO_COLUMN;
    private static final int[][] TIME_AND_KEY = {{0, 1}, {0, 3}, {0, NONE}, {NONE, NONE}};

    private final WatchedDisk disk = new WatchedDisk();
    private final NavigableMap<Long, Row> model = new TreeMap<>();

    @TempDir
    Path root;

    private Random random;
    private TableSchema schema;
    private Path directory;
    private Store store;
    private int kills;
    private boolean writing;

    static IntStream seeds() {
        return IntStream.range(0, SEEDS);
    }

    @AfterEach
    void close() {
        disk.mend();
        store.close();
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void tablesEqualTheModel(int seed) {
        random = new Random(seed);
        int[] shape = TIME_AND_KEY[seed % TIME_AND_KEY.length];
        schema = Ticks.schema("ticks", shape[0], shape[1]);
        directory = root.resolve("db");
        open();
        try (Transaction transaction = store.begin()) {
            TableSchema copy = Ticks.schema("copy", shape[0], shape[1]);
            transaction.createDerivedTable(copy, List.of(transaction.createTable(schema)));
            transaction.commit();
        }
        for (int step = 0; step < STEPS; step++) {
            step();
            try (Snapshot snapshot = store.snapshot()) {
                checkScans(snapshot.table("ticks"));
            }
        }
    }

    private void step() {
        switch (random.nextInt(29)) {
            case 0 -> keepingASnapshot(store::checkpoint);
            case 1 -> keepingASnapshot(store::compact);
            case 2, 3, 4, 5 -> keepingASnapshot(store::doWork);
            case 6 -> {
                store.close();
                open();
            }
            case 7 -> kill(copyDirectory());
            case 8 -> killDuringCheckpoint();
            case 9, 10, 11 -> refreshCopy();
            case 12 -> keepingASnapshot(this::setKey, 0);
            case 13, 14 -> keepingASnapshot(this::replaceColumn, 0);
            case 15 -> keepingASnapshot(random.nextInt(3) == 0 ? this::truncate : this::dropPartition, 0);
            default -> write();
        }
    }

    private void open() {
        store = Store.open(
                directory,
                StoreOptions.defaults()
                        .withDisk(disk)
                        .withBackground(false)
                        .withTailRows(64)
                        .withTailBytes(20_000)
                        .withStagingBytes(30_000)
                        .withCommitBytes(5_000)
                        .withCheckpointBytes(30_000));
    }

    /** Runs upkeep with commits in the middle of its rewrites, under a snapshot that must not notice. */
    private void keepingASnapshot(Runnable upkeep) {
        keepingASnapshot(upkeep, random.nextInt(3));
    }

    private void keepingASnapshot(Runnable upkeep, int writes) {
        List<Row> before = List.copyOf(model.values());
        AtomicInteger writesLeft = new AtomicInteger(writes);
        try (Snapshot snapshot = store.snapshot()) {
            disk.watch((call, file) -> {
                boolean rewriting = call == Call.WRITE && file.toString().endsWith(".seg") && !writing;
                if (rewriting
                        && snapshot.table("ticks").contents().tailBytes() < 20_000
                        && writesLeft.getAndDecrement() > 0) {
                    write();
                }
            });
            upkeep.run();
            disk.mend();
            assertThat(Ticks.read(snapshot.table("ticks"))).isEqualTo(before);
        }
    }

    private void setKey() {
        int key = new int[] {Ticks.SYMBOL, Ticks.SIZE, NONE}[random.nextInt(3)];
        alter(old -> old.withKey(key));
    }

    /** Drops a column, and adds one of the same name whose old rows hold one value. */
    private void replaceColumn() {
        int index = random.nextInt(1, schema.columns().size());
        Object initial = randomRow().values()[index];
        List<ColumnSchema> columns = new ArrayList<>(schema.columns());
        ColumnSchema old = columns.get(index);
        try (Snapshot snapshot = store.snapshot()) {
            columns.set(
                    index, new ColumnSchema(snapshot.table("ticks").nextColumnId(), old.name(), old.type(), initial));
        }
        alter(before -> before.withColumns(columns));
        model.replaceAll((_, row) -> row.with(index, initial));
    }

    private void alter(UnaryOperator<TableSchema> change) {
        changeBoth((transaction, table) -> transaction.alterTable(table.id(), change.apply(table.schema())));
        schema = change.apply(schema);
    }

    private void dropPartition() {
        long start = schema.partitioning().floor(randomTime());
        changeBoth((transaction, table) -> transaction.dropPartitions(table.id(), start, start));
        model.values().removeIf(row -> schema.partitioning().floor(row.clock(schema)) == start);
    }

    private void truncate() {
        try (Transaction transaction = store.begin()) {
            transaction.truncate(transaction.snapshot().table("ticks").id());
            transaction.commit();
        }
        model.clear();
    }

    private void changeBoth(BiConsumer<Transaction, Table> change) {
        try (Transaction transaction = store.begin()) {
            transaction.snapshot().tables().forEach(table -> change.accept(transaction, table));
            transaction.commit();
        }
    }

    private Path copyDirectory() {
        return WatchedDisk.copy(directory, root.resolve("killed" + kills++));
    }

    private void kill(Path remains) {
        store.close();
        directory = remains;
        open();
    }

    private void killDuringCheckpoint() {
        AtomicInteger callsLeft = new AtomicInteger(random.nextInt(1, 30));
        AtomicReference<Path> remains = new AtomicReference<>();
        disk.watch((_, _) -> {
            if (callsLeft.decrementAndGet() == 0) {
                remains.set(copyDirectory());
            }
        });
        store.checkpoint();
        disk.mend();
        if (remains.get() != null) {
            kill(remains.get());
        }
    }

    private void write() {
        writing = true;
        try (Transaction transaction = store.begin()) {
            Table table = transaction.snapshot().table("ticks");
            int share = random.nextInt(8) == 0 ? 2 : 40;
            List<Row> deleted = model.values().stream()
                    .filter(_ -> random.nextInt(share) == 0)
                    .toList();
            List<Row> replacements = deleted.stream()
                    .filter(_ -> random.nextBoolean())
                    .map(this::update)
                    .toList();
            long firstArrival = table.definition().nextArrival();
            List<Row> appended = LongStream.range(0, random.nextInt(random.nextInt(8) == 0 ? 600 : 30))
                    .mapToObj(i -> randomRow().withArrival(firstArrival + i))
                    .toList();
            transaction.append(table.id(), Ticks.batch(appended));
            Ticks.replace(transaction, table, replacements);
            Ticks.delete(transaction, table, deleted);
            if (random.nextInt(10) > 0) {
                transaction.commit();
                deleted.forEach(row -> model.remove(row.arrival()));
                Stream.concat(replacements.stream(), appended.stream()).forEach(row -> model.put(row.arrival(), row));
            }
        }
        writing = false;
    }

    private Row update(Row old) {
        Row fresh = randomRow().withArrival(old.arrival());
        return random.nextBoolean()
                ? fresh
                : new Row(
                        old.time(), old.symbol(), fresh.price(), old.size(), fresh.note(), fresh.fee(), old.arrival());
    }

    private Row randomRow() {
        return new Row(
                randomTime(),
                orNull("S" + random.nextInt(random.nextBoolean() ? 3 : 60)),
                orNull(random.nextInt(10_000) / 100.0),
                orNull(random.nextInt(20) == 0 ? Long.MIN_VALUE : random.nextLong(8)),
                orNull("né\uD83D\uDE00".substring(0, 2 * random.nextInt(3))),
                orNull(BigDecimal.valueOf(random.nextInt(1000), 2)),
                0);
    }

    private long randomTime() {
        return switch (random.nextInt(200)) {
            case 0 -> Long.MIN_VALUE;
            case 1 -> Long.MAX_VALUE;
            default -> random.nextInt(-1, 2) * Ticks.DAY + random.nextInt(50);
        };
    }

    private <T> T orNull(T value) {
        return random.nextInt(10) == 0 ? null : value;
    }

    private void refreshCopy() {
        try (Transaction transaction = store.begin()) {
            Snapshot snapshot = transaction.snapshot();
            Table copy = snapshot.table("copy");
            Predicate<Row> dirty = dirtyRows(copy.pending());
            Ticks.delete(
                    transaction, copy, Ticks.read(copy).stream().filter(dirty).toList());
            Ticks.replace(
                    transaction, copy, model.values().stream().filter(dirty).toList());
            transaction.caughtUp(copy.id(), snapshot.catalog().positionOf(copy));
            transaction.commit();
        }
        try (Snapshot snapshot = store.snapshot()) {
            assertThat(snapshot.table("copy").pending()).isEmpty();
            assertThat(Ticks.read(snapshot.table("copy"))).isEqualTo(List.copyOf(model.values()));
        }
    }

    private Predicate<Row> dirtyRows(List<Change> changes) {
        Set<List<Object>> points = new HashSet<>();
        List<Change.Span> spans = new ArrayList<>();
        for (Change change : changes) {
            switch (change) {
                case Change.Span span -> spans.add(span);
                case Change.Rows rows -> {
                    Ticks.read(rows.appended().cursor())
                            .forEach(row -> points.add(Arrays.asList(row.clock(schema), row.key(schema))));
                    for (int row = 0; row < rows.removed().size(); row++) {
                        points.add(Arrays.asList(
                                rows.removed().column(0).get(row),
                                rows.removed().column(1).get(row)));
                    }
                }
            }
        }
        return row -> points.contains(Arrays.asList(row.clock(schema), row.key(schema)))
                || spans.stream().anyMatch(span -> row.clock(schema) >= span.from() && row.clock(schema) <= span.to());
    }

    private void checkScans(Table table) {
        assertThat(table.schema()).isEqualTo(schema);
        assertThat(Ticks.read(table)).isEqualTo(List.copyOf(model.values()));
        assertThat(table.rowCount()).isEqualTo(model.size());
        assertThat(table.partitions(Long.MIN_VALUE, Long.MAX_VALUE).stream()
                        .mapToLong(PartitionInfo::rows)
                        .sum())
                .isEqualTo(model.size());

        long[] bounds = LongStream.generate(() -> schema.isTimeSeries() ? randomTime() : random.nextInt(2000))
                .limit(2)
                .sorted()
                .toArray();
        String symbol = "S" + random.nextInt(5);
        int code = table.symbols(Ticks.SYMBOL).find(symbol);
        boolean oneSymbol = code != SymbolTable.ABSENT && random.nextBoolean();
        KeyFilter keys = oneSymbol ? new KeyFilter(Ticks.SYMBOL, new long[] {code}) : null;
        ScanSpec spec = new ScanSpec(Ticks.COLUMNS, bounds[0], bounds[1], keys, List.of());
        Predicate<Row> wanted = row -> !oneSymbol || symbol.equals(row.symbol());
        List<Row> inRange = model.values().stream()
                .filter(row -> row.clock(schema) >= bounds[0] && row.clock(schema) <= bounds[1])
                .toList();
        assertThat(Ticks.read(table.scan(spec)).stream().filter(wanted).toList())
                .isEqualTo(inRange.stream().filter(wanted).toList());
        if (!oneSymbol || schema.keyColumn() == Ticks.SYMBOL) {
            assertThat(latest(Ticks.read(table.scanLatest(spec)), wanted)).isEqualTo(latest(inRange, wanted));
            long from = random.nextBoolean() ? Long.MIN_VALUE : bounds[0];
            List<Row> since = model.values().stream()
                    .filter(row -> row.clock(schema) >= from)
                    .toList();
            assertThat(latest(Ticks.read(table.scanLatest(spec.between(from, Long.MAX_VALUE))), wanted))
                    .isEqualTo(latest(since, wanted));
        }
    }

    private Map<Object, Row> latest(List<Row> byArrival, Predicate<Row> wanted) {
        Map<Object, Row> latest = new HashMap<>();
        byArrival.stream()
                .filter(wanted)
                .forEach(
                        row -> latest.merge(row.key(schema), row, (a, b) -> a.clock(schema) > b.clock(schema) ? a : b));
        return latest;
    }
}
