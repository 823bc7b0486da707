package io.kdb.store.segment;

import io.kdb.store.column.Batch;
import io.kdb.store.column.DataType;
import io.kdb.store.column.DoubleVector;
import io.kdb.store.column.LongVector;
import io.kdb.store.column.SymbolTable;
import io.kdb.store.column.SymbolVector;
import io.kdb.store.column.Vector;
import io.kdb.store.io.Disk;
import io.kdb.store.schema.ColumnSchema;
import io.kdb.store.schema.Partitioning;
import io.kdb.store.schema.TableSchema;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** A day of trades in time order: 500 symbols with frequency 1/rank, microsecond times, prices as random walks. */
final class TradingDay {
    static final TableSchema SCHEMA = new TableSchema(
            "trades",
            List.of(
                    new ColumnSchema(0, "ts", DataType.TIMESTAMP),
                    new ColumnSchema(1, "symbol", DataType.SYMBOL),
                    new ColumnSchema(2, "buyer", DataType.SYMBOL),
                    new ColumnSchema(3, "seller", DataType.SYMBOL),
                    new ColumnSchema(4, "price", DataType.DOUBLE),
                    new ColumnSchema(5, "size", DataType.LONG)),
            0,
            1,
            Partitioning.DAY,
            Map.of());

    private static final int SYMBOLS = 500;
    private static final int BROKERS = 90;
    private static final long MIDNIGHT_MICROS = 1_788_220_800_000_000L;
    private static final long DAY_MICROS = 86_400_000_000L;

    final SymbolTable names = new SymbolTable();
    final Batch rows;
    final long[] arrivals;

    TradingDay(int count) {
        SplittableRandom random = new SplittableRandom(1);
        IntStream.range(0, SYMBOLS).forEach(i -> names.intern("N" + i));
        double[] weights = IntStream.rangeClosed(1, SYMBOLS)
                .mapToDouble(rank -> 1.0 / rank)
                .toArray();
        Arrays.parallelPrefix(weights, Double::sum);
        int[] symbols = random.doubles(count, 0, weights[SYMBOLS - 1])
                .mapToInt(weight -> Math.abs(Arrays.binarySearch(weights, weight)))
                .toArray();
        long[] cents = random.longs(SYMBOLS + 1, 10_000, 100_000).toArray();
        double[] prices = Arrays.stream(symbols)
                .mapToDouble(symbol -> (cents[symbol] += random.nextInt(-10, 11)) / 100.0)
                .toArray();
        long[] times = random.longs(count, 0, DAY_MICROS)
                .sorted()
                .map(micros -> (MIDNIGHT_MICROS + micros) * 1000)
                .toArray();
        rows = new Batch(count, new Vector[] {
            new LongVector(times),
            new SymbolVector(symbols, names),
            new SymbolVector(random.ints(count, 1, BROKERS + 1).toArray(), names),
            new SymbolVector(random.ints(count, 1, BROKERS + 1).toArray(), names),
            new DoubleVector(prices),
            new LongVector(random.longs(count, 1, 501).map(lots -> lots * 10).toArray())
        });
        arrivals = LongStream.range(0, count).map(row -> 40_000_000 + row).toArray();
    }

    Segment write(Path path) {
        return new Segment(Disk.local(), path, SegmentWriter.write(Disk.local(), path, SCHEMA, rows, arrivals));
    }

    SegmentScan context() {
        return new SegmentScan(SCHEMA, _ -> names);
    }
}
