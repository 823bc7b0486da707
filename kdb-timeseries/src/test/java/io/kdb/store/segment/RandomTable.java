package io.kdb.store.segment;

import static org.assertj.core.api.Assertions.assertThat;

import io.kdb.store.column.Batch;
import io.kdb.store.column.BatchBuilder;
import io.kdb.store.column.BatchCursor;
import io.kdb.store.column.DataType;
import io.kdb.store.column.SymbolTable;
import io.kdb.store.column.VectorBuffer;
import io.kdb.store.io.Disk;
import io.kdb.store.schema.ColumnSchema;
import io.kdb.store.schema.Partitioning;
import io.kdb.store.schema.ScanSpec;
import io.kdb.store.schema.TableSchema;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** A seeded table with a column of every stored type, kept as boxed rows: the model that segments are held to. */
final class RandomTable {
    static final int TIME = 0;
    static final int SYMBOL = 1;
    static final int LONG = 2;
    static final int DOUBLE = 3;
    static final List<DataType> TYPES = List.of(
            DataType.TIMESTAMP,
            DataType.SYMBOL,
            DataType.LONG,
            DataType.DOUBLE,
            DataType.INT,
            DataType.BOOLEAN,
            DataType.STRING,
            DataType.decimal(38, 4));

    private static final long[] EXTREME_LONGS = {Long.MIN_VALUE, Long.MIN_VALUE + 1, -1, 0, Long.MAX_VALUE};
    private static final double[] EXTREME_DOUBLES = {
        Double.NaN,
        Double.longBitsToDouble(0xFFF8_0000_0000_0001L),
        Double.NEGATIVE_INFINITY,
        Double.POSITIVE_INFINITY,
        Double.MAX_VALUE,
        Double.MIN_VALUE,
        0x1p53,
        0.0,
        -0.0
    };

    final Random random;
    final SymbolTable symbols = new SymbolTable();
    final TableSchema schema;
    /** In the order in which a segment must keep them. */
    final List<Row> rows = new ArrayList<>();

    record Row(long key, long time, long arrival, List<Object> values) {
        Object get(int column) {
            return column == ScanSpec.ARRIVAL ? Long.valueOf(arrival) : values.get(column);
        }
    }

    RandomTable(long seed, int maxRows) {
        random = new Random(seed);
        boolean plain = random.nextInt(5) == 0;
        int keyColumn = pick(SYMBOL, SYMBOL, LONG, TableSchema.NO_COLUMN);
        List<ColumnSchema> columns = IntStream.range(0, TYPES.size())
                .mapToObj(i -> new ColumnSchema(20 - i, "c" + i, TYPES.get(i)))
                .toList();
        schema = new TableSchema(
                "t", columns, plain ? TableSchema.NO_COLUMN : TIME, keyColumn, Partitioning.NONE, Map.of());
        List<Supplier<Object>> sources = List.of(
                times(),
                withNulls(symbolTexts()),
                withNulls(longs()),
                withNulls(doubles()),
                withNulls(() -> (long) random.nextInt()),
                withNulls(() -> random.nextLong(2)),
                withNulls(() -> pick("", "a", "é€😀", "\0").repeat(random.nextInt(4))),
                withNulls(decimals()));
        int count = pick(1, 2, 1 + random.nextInt(maxRows), 1 + random.nextInt(maxRows), maxRows);
        for (int i = 0; i < count; i++) {
            List<Object> values = sources.stream().map(Supplier::get).toList();
            long arrival = 3L * i + random.nextInt(3);
            rows.add(new Row(keyOf(values), plain ? arrival : (Long) values.get(TIME), arrival, values));
        }
        rows.sort(
                Comparator.comparingLong(Row::key).thenComparingLong(Row::time).thenComparingLong(Row::arrival));
    }

    /** Writes the rows in key order, arrival order or none. */
    Segment write(Path path) {
        List<Row> input = new ArrayList<>(rows);
        int order = random.nextInt(3);
        if (order == 1) {
            input.sort(Comparator.comparingLong(Row::arrival));
        } else if (order == 2) {
            Collections.shuffle(input, random);
        }
        BatchBuilder builder = new BatchBuilder(TYPES);
        input.forEach(row -> builder.appendRow(row.values().toArray()));
        Batch batch = builder.build();
        batch.columns()[SYMBOL] = symbols.encode(batch.column(SYMBOL), batch.size(), new VectorBuffer());
        long[] arrivals = input.stream().mapToLong(Row::arrival).toArray();
        return new Segment(Disk.local(), path, SegmentWriter.write(Disk.local(), path, schema, batch, arrivals));
    }

    SegmentScan context() {
        return new SegmentScan(schema, _ -> symbols);
    }

    Row anyRow() {
        return rows.get(random.nextInt(rows.size()));
    }

    static int[] allColumns() {
        return IntStream.concat(IntStream.of(ScanSpec.ARRIVAL), IntStream.range(0, TYPES.size()))
                .toArray();
    }

    /** Some columns of rows, in the form that {@link #drain} gives. */
    static List<List<Object>> project(List<Row> rows, int[] columns) {
        return rows.stream()
                .map(row -> Arrays.stream(columns)
                        .mapToObj(column -> exact(row.get(column)))
                        .toList())
                .toList();
    }

    /** The rows of a cursor, each value read both alone and from its vector's flat form. */
    static List<List<Object>> drain(BatchCursor cursor) {
        List<List<Object>> drained = new ArrayList<>();
        for (Batch batch = cursor.next(); batch != null; batch = cursor.next()) {
            assertThat(batch.size()).isBetween(1, Batch.MAX_ROWS);
            List<List<Object>> alone = rowsOf(batch);
            assertThat(rowsOf(batch.copy())).isEqualTo(alone);
            drained.addAll(alone);
        }
        assertThat(cursor.next()).isNull();
        return drained;
    }

    private static List<List<Object>> rowsOf(Batch batch) {
        return IntStream.range(0, batch.size())
                .mapToObj(row -> Arrays.stream(batch.columns())
                        .map(column -> exact(column.get(row)))
                        .toList())
                .toList();
    }

    /** Tells apart even two NaNs. */
    private static Object exact(Object value) {
        return value instanceof Double number ? List.of(Double.doubleToRawLongBits(number)) : value;
    }

    private long keyOf(List<Object> values) {
        return switch (schema.keyColumn()) {
            case SYMBOL -> symbols.intern((String) values.get(SYMBOL));
            case LONG -> Objects.requireNonNullElse((Long) values.get(LONG), TableSchema.NULL_KEY);
            default -> 0;
        };
    }

    private Supplier<Object> times() {
        long[] clock = {random.nextInt() * 1_000_000_000L};
        return pick(
                () -> clock[0] += 1000 * random.nextLong(5000),
                () -> clock[0] += 60,
                () -> clock[0] + random.nextInt(3),
                () -> clock[0] + random.nextLong(1L << 46),
                this::extremeLong);
    }

    private Supplier<Object> symbolTexts() {
        int count = pick(1, 3, 60, 5000);
        return () -> "S" + (int) Math.pow(count, random.nextDouble());
    }

    private Supplier<Object> longs() {
        int shift = random.nextInt(Long.SIZE);
        long step = 1 + (random.nextLong() >>> random.nextInt(8, Long.SIZE));
        long base = random.nextLong();
        return pick(
                () -> random.nextLong() >> shift,
                () -> random.nextLong() >>> shift,
                () -> base + step * random.nextInt(20),
                () -> 10 * random.nextLong(-2, 500),
                this::extremeLong);
    }

    private Object extremeLong() {
        return EXTREME_LONGS[random.nextInt(EXTREME_LONGS.length)];
    }

    private Supplier<Object> doubles() {
        double power = Math.pow(10, random.nextInt(24));
        int shift = random.nextInt(8, Long.SIZE);
        return pick(
                () -> random.nextInt(-500, 90_000) / 100.0,
                () -> (double) (random.nextLong() >> shift) / power,
                () -> random.nextInt(300) == 0 ? -0.0 : random.nextInt(9),
                () -> Double.longBitsToDouble(random.nextLong()),
                () -> EXTREME_DOUBLES[random.nextInt(EXTREME_DOUBLES.length)],
                random::nextGaussian);
    }

    private Supplier<Object> decimals() {
        int bits = pick(10, 63, 64, 126);
        return () -> new BigDecimal(new BigInteger(bits, random).multiply(BigInteger.valueOf(pick(1, -1))), 4);
    }

    private Supplier<Object> withNulls(Supplier<Object> source) {
        double share = pick(0.0, 0.0, 0.0, 0.001, 0.3, 0.99, 1.0);
        return () -> random.nextDouble() < share ? null : source.get();
    }

    @SafeVarargs
    private <T> T pick(T... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
