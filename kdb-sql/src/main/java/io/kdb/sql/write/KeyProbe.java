package io.kdb.sql.write;

import io.kdb.store.column.Batch;
import io.kdb.store.column.DataType;
import io.kdb.store.column.SymbolTable;
import io.kdb.store.column.Vector;
import io.kdb.store.schema.KeyFilter;
import io.kdb.store.schema.ScanSpec;
import io.kdb.store.schema.TableSchema;
import io.kdb.store.schema.ValueRange;
import io.kdb.store.table.Table;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.agrona.collections.LongHashSet;
import org.jspecify.annotations.Nullable;

/**
 * Finds the rows of a table that have certain values in some columns. It needs no index: it scans the stretches of time,
 * the symbols and the blocks in which such rows can be.
 */
final class KeyProbe {
    /** Takes the rows that were found, a batch at a time. */
    @FunctionalInterface
    interface Matches {
        /** Takes rows, with the first row of the key set that has the key of each. */
        void accept(Batch rows, int[] keyRows);
    }

    private final Table table;
    private final TableSchema schema;
    private final List<Integer> columns;
    private long scanned;

    KeyProbe(Table table, List<Integer> columns) {
        this.table = table;
        this.schema = table.schema();
        this.columns = columns;
    }

    /** How many rows this probe has read. */
    long scanned() {
        return scanned;
    }

    /** How many rows of the table have each key, at the key's first row. */
    int[] count(KeySet keys) {
        int[] counts = new int[keys.size()];
        find(keys, List.of(), (_, keyRows) -> Arrays.stream(keyRows).forEach(key -> counts[key]++));
        return counts;
    }

    /** Each of the keys that the table has, once. */
    Batch present(Batch keys) {
        int[] counts = count(new KeySet(keys));
        return Rows.filter(keys, row -> counts[row] > 0);
    }

    /** Each of the keys that the table lacks, once. */
    Batch absent(Batch keys) {
        KeySet set = new KeySet(keys);
        int[] counts = count(set);
        return Rows.filter(keys, row -> counts[row] == 0 && set.first(row) == row);
    }

    /** @param wanted the columns to hand over, as a scan names them */
    void find(KeySet keys, List<Integer> wanted, Matches matches) {
        if (keys.size() == 0 || table.rowCount() == 0) {
            return;
        }
        List<Integer> read =
                Stream.concat(columns.stream(), wanted.stream()).distinct().toList();
        List<Integer> places = wanted.stream().map(read::indexOf).toList();
        ScanSpec spec = new ScanSpec(toArray(read), 0, 0, filter(keys.keys()), ranges(keys.keys()));
        if (spec.keys() != null && spec.keys().values().length == 0) {
            return;
        }
        for (LongSummaryStatistics times : stretches(keys.keys())) {
            Rows.each(table.scan(spec.between(times.getMin(), times.getMax())), batch -> {
                scanned += batch.size();
                int[] found = keys.find(Rows.columns(batch, 0, columns.size()));
                int[] hits = IntStream.range(0, found.length)
                        .filter(row -> found[row] != KeySet.ABSENT)
                        .toArray();
                if (hits.length > 0) {
                    matches.accept(
                            Rows.pick(Rows.columns(batch, places), hits),
                            Arrays.stream(hits).map(row -> found[row]).toArray());
                }
            });
        }
    }

    /** Hands over these columns of all the table's rows, in pieces that are worth a look-up each. */
    void forEachPiece(Consumer<Batch> pieces) {
        ProbeBuffer buffer =
                new ProbeBuffer(columns.stream().map(schema.types()::get).toList());
        Rows.each(table.scan(ScanSpec.all(toArray(columns))), batch -> {
            buffer.add(batch);
            if (buffer.isFull()) {
                pieces.accept(buffer.take());
            }
        });
        pieces.accept(buffer.take());
    }

    /** The first and last time of the keys in each partition, or all time if the time is no part of them. */
    private Collection<LongSummaryStatistics> stretches(Batch keys) {
        int time = columns.indexOf(schema.timeColumn());
        if (time < 0) {
            return List.of(LongStream.of(Long.MIN_VALUE, Long.MAX_VALUE).summaryStatistics());
        }
        long[] times = keys.column(time).longs(keys.size()).values();
        Map<Long, LongSummaryStatistics> byPartition = new TreeMap<>();
        LongSummaryStatistics stretch = new LongSummaryStatistics();
        long start = 0;
        long end = 0;
        for (int row = 0; row < keys.size(); row++) {
            if (times[row] < start || times[row] >= end) {
                start = schema.partitioning().floor(times[row]);
                end = schema.partitioning().next(times[row]);
                stretch = byPartition.computeIfAbsent(start, _ -> new LongSummaryStatistics());
            }
            stretch.accept(times[row]);
        }
        return byPartition.values();
    }

    /** The values of the column that rows are clustered by, or failing that of another that blocks have bounds for. */
    private @Nullable KeyFilter filter(Batch keys) {
        int place = columns.contains(schema.keyColumn())
                ? columns.indexOf(schema.keyColumn())
                : IntStream.range(0, columns.size())
                        .filter(i -> isNumbered(columns.get(i)) || isSymbol(columns.get(i)))
                        .findFirst()
                        .orElse(-1);
        if (place < 0 || hasNull(keys.column(place), keys.size())) {
            return null;
        }
        int column = columns.get(place);
        Vector values = keys.column(place);
        IntStream rows = IntStream.range(0, keys.size());
        LongHashSet distinct = new LongHashSet();
        if (isSymbol(column)) {
            rows.map(row -> table.symbols(column).find((String) values.get(row)))
                    .filter(code -> code != SymbolTable.ABSENT)
                    .forEach(distinct::add);
        } else {
            rows.mapToLong(values::getLong).forEach(distinct::add);
        }
        return new KeyFilter(
                column, distinct.stream().mapToLong(Long::longValue).sorted().toArray());
    }

    private List<ValueRange> ranges(Batch keys) {
        List<ValueRange> ranges = new ArrayList<>();
        for (int i = 0; i < columns.size(); i++) {
            if (isNumbered(columns.get(i)) && !hasNull(keys.column(i), keys.size())) {
                LongSummaryStatistics values = Arrays.stream(
                                keys.column(i).longs(keys.size()).values(), 0, keys.size())
                        .summaryStatistics();
                ranges.add(new ValueRange(columns.get(i), values.getMin(), values.getMax()));
            }
        }
        return ranges;
    }

    private boolean isNumbered(int column) {
        return column != schema.timeColumn()
                && schema.columns().get(column).type().form() == DataType.Form.LONG;
    }

    private boolean isSymbol(int column) {
        return schema.columns().get(column).type().equals(DataType.SYMBOL);
    }

    private static boolean hasNull(Vector values, int size) {
        return !values.isFreeOfNulls() && IntStream.range(0, size).anyMatch(values::isNull);
    }

    private static int[] toArray(List<Integer> values) {
        return values.stream().mapToInt(Integer::intValue).toArray();
    }
}
