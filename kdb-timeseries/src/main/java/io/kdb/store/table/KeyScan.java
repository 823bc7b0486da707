package io.kdb.store.table;

import io.kdb.store.column.Batch;
import io.kdb.store.column.BatchBuilder;
import io.kdb.store.column.BatchCursor;
import io.kdb.store.column.DataType;
import io.kdb.store.column.LongVector;
import io.kdb.store.column.SymbolTable;
import io.kdb.store.column.Vector;
import io.kdb.store.column.VectorBuffer;
import io.kdb.store.schema.KeyFilter;
import io.kdb.store.schema.ScanSpec;
import io.kdb.store.schema.TableSchema;
import io.kdb.store.segment.SegmentScan;
import io.kdb.store.sort.RadixSort;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.LongUnaryOperator;
import java.util.stream.IntStream;
import org.agrona.collections.IntArrayList;
import org.jspecify.annotations.Nullable;

/**
 * Reads a table key by key, and each key's rows by time and arrival, without sorting more than a few thousand rows at
 * once. The keys are cut into ranges of similar size that any thread can read on its own; the cuts depend only on the
 * stored rows.
 */
public final class KeyScan {
    private static final int ENOUGH_RANGES = 16;
    private static final long LEAST_RANGE_ROWS = 1 << 16;

    /** Below this many rows for each part, a key does not repay cursors of its own, and is read with its neighbours. */
    private static final int THIN_RUN_ROWS = 32;

    private static final int MOST_SORTED_ROWS = 1 << 15;

    private final RowLayout layout;
    private final ScanSpec spec;

    /** The parts in time order. Those of one stretch may overlap; two stretches never do. */
    private final List<List<Part>> stretches;

    /** Gives a number that orders the keys as they are read. */
    private final LongUnaryOperator rankOfKey;

    private final long[] keys;
    private final long[] keyRows;
    private final long thinKeyRows;

    /** The index of the first key of each range, and then the number of keys. */
    private final IntArrayList cuts;

    private KeyScan(RowLayout layout, ScanSpec spec, List<Part> parts, KeyCounts rowsOfKey, Order order) {
        this.layout = layout;
        this.spec = spec;
        stretches = stretchesOf(parts);
        int key = layout.schema().keyColumn();
        boolean byText = order == Order.ASCENDING && layout.isSymbol(key);
        rankOfKey = byText ? ranksOfTexts(layout.symbols().apply(key)) : LongUnaryOperator.identity();
        keys = byText ? ranked(rowsOfKey.keys()) : rowsOfKey.keys();
        keyRows = Arrays.stream(keys).map(rowsOfKey::rowsOf).toArray();
        thinKeyRows = Math.min((long) THIN_RUN_ROWS * parts.size(), MOST_SORTED_ROWS);
        cuts = cutsInto(ENOUGH_RANGES);
    }

    /** The order of the keys. */
    public enum Order {
        /** Whichever is cheapest. */
        ANY,
        /** As SQL sorts them: symbols by their texts, and NULL last. */
        ASCENDING
    }

    private static LongUnaryOperator ranksOfTexts(SymbolTable symbols) {
        long[] ranks = symbols.ranks();
        return code -> code == SymbolTable.NULL_CODE ? ranks.length : ranks[(int) code];
    }

    private long[] ranked(long[] codes) {
        int[] order = RadixSort.identity(codes.length);
        if (codes.length > 0) {
            RadixSort.sort(Arrays.stream(codes).map(rankOfKey).toArray(), order, codes.length);
        }
        return Arrays.stream(order).mapToLong(i -> codes[i]).toArray();
    }

    private KeyFilter keysBetween(int from, int to) {
        return KeyFilter.among(layout.schema().keyColumn(), Arrays.copyOfRange(keys, from, to), to - from);
    }

    /** Some neighbouring keys, and how many rows they have. */
    public record Share(KeyFilter keys, long rows) {}

    /** All keys that have rows, in about so many shares of similar size; fewer if they would be small. */
    public List<Share> shares(int count) {
        IntArrayList starts = cutsInto(count);
        List<Share> shares = new ArrayList<>();
        for (int i = 0; i + 1 < starts.size(); i++) {
            int from = starts.getInt(i);
            int to = starts.getInt(i + 1);
            shares.add(new Share(
                    keysBetween(from, to), Arrays.stream(keyRows, from, to).sum()));
        }
        return shares;
    }

    private IntArrayList cutsInto(int count) {
        long rangeRows = Math.max(LEAST_RANGE_ROWS, Arrays.stream(keyRows).sum() / count);
        IntArrayList starts = new IntArrayList();
        starts.addInt(0);
        long rows = 0;
        for (int i = 0; i + 1 < keys.length; i++) {
            rows += keyRows[i];
            if (rows >= rangeRows) {
                starts.addInt(i + 1);
                rows = 0;
            }
        }
        starts.addInt(keys.length);
        return starts;
    }

    /** The scan, or {@code null} if the stored rows do not keep the table's keys apart. */
    public static @Nullable KeyScan of(Table table, ScanSpec spec, Order order) {
        table.definition().requireTexts(spec.columns());
        RowLayout layout = table.definition().layout();
        if (!layout.isKeyed()) {
            return null;
        }
        List<Part> parts = new ArrayList<>();
        int key = layout.schema().keyColumn();
        KeyCounts rowsOfKey =
                new KeyCounts(layout.isSymbol(key) && spec.keys() == null ? table.symbolCount(key) + 1 : 0);
        SegmentScan context = layout.newScan();
        for (Partition partition : table.between(spec.from(), spec.to())) {
            for (Part part : partition.parts()) {
                if (!part.overlaps(spec.from(), spec.to()) || part.liveRows() == 0) {
                    continue;
                }
                parts.add(part);
                if (part instanceof Tail tail) {
                    tail.countKeys(spec, rowsOfKey::add);
                } else if (!((SegmentPart) part).segment().countKeys(context, spec, rowsOfKey::add)) {
                    return null;
                }
            }
        }
        // That key stands for two values, whose rows are mixed.
        return rowsOfKey.rowsOf(TableSchema.NULL_KEY) > 0 ? null : new KeyScan(layout, spec, parts, rowsOfKey, order);
    }

    /** How many ranges of keys there are; at least one. */
    public int ranges() {
        return cuts.size() - 1;
    }

    public BatchCursor open(int range) {
        return new RangeCursor(cuts.getInt(range), cuts.getInt(range + 1));
    }

    private static List<List<Part>> stretchesOf(List<Part> parts) {
        List<List<Part>> stretches = new ArrayList<>();
        long end = Long.MIN_VALUE;
        for (Part part :
                parts.stream().sorted(Comparator.comparingLong(Part::minTime)).toList()) {
            if (stretches.isEmpty() || part.minTime() > end) {
                stretches.add(new ArrayList<>());
            }
            stretches.getLast().add(part);
            end = Math.max(end, part.maxTime());
        }
        return stretches;
    }

    /** Reads one key after another, and for each of them one stretch after another. */
    private final class RangeCursor implements BatchCursor {
        private final List<SegmentScan> contexts = new ArrayList<>();
        private final int endKey;
        private int nextKey;
        private int nextStretch = stretches.size();
        private ScanSpec ofKey = spec;
        private BatchCursor current = EMPTY;

        RangeCursor(int firstKey, int endKey) {
            this.nextKey = firstKey;
            this.endKey = endKey;
        }

        @Override
        public @Nullable Batch next() {
            Batch batch = current.next();
            while (batch == null && (nextStretch < stretches.size() || nextKey < endKey)) {
                current = nextStretch < stretches.size() ? read(stretches.get(nextStretch++)) : startKeys();
                batch = current.next();
            }
            return batch;
        }

        private BatchCursor startKeys() {
            int first = nextKey;
            long rows = 0;
            while (nextKey < endKey && keyRows[nextKey] < thinKeyRows && rows < MOST_SORTED_ROWS) {
                rows += keyRows[nextKey++];
            }
            nextKey = Math.max(nextKey, first + 1);
            ofKey = spec.withKeys(keysBetween(first, nextKey));
            if (nextKey - first > 1) {
                return readTogether();
            }
            nextStretch = 0;
            return EMPTY;
        }

        private BatchCursor read(List<Part> stretch) {
            if (stretch.size() == 1) {
                return scan(stretch.getFirst(), ofKey, 0);
            }
            ScanSpec wider = with(layout.schema().clockColumn(), ScanSpec.ARRIVAL);
            List<BatchCursor> sources = new ArrayList<>();
            for (Part part : stretch) {
                sources.add(scan(part, wider, sources.size()));
            }
            return new MergeCursor(sources, typesOf(spec));
        }

        private BatchCursor readTogether() {
            int keyColumn = layout.schema().keyColumn();
            boolean overlaps = stretches.stream().anyMatch(stretch -> stretch.size() > 1);
            ScanSpec wider =
                    overlaps ? with(ScanSpec.ARRIVAL, layout.schema().clockColumn(), keyColumn) : with(keyColumn);
            BatchBuilder builder = new BatchBuilder(typesOf(wider));
            for (List<Part> stretch : stretches) {
                for (Part part : stretch) {
                    BatchCursor cursor = scan(part, wider, 0);
                    for (Batch batch = cursor.next(); batch != null; batch = cursor.next()) {
                        builder.append(batch);
                    }
                }
            }
            Batch rows = builder.build();
            int[] order = RadixSort.identity(rows.size());
            int wanted = spec.columns().length;
            for (int column = wanted; column < rows.columns().length && rows.size() > 0; column++) {
                RadixSort.sort(ranks(rows.column(column), rows.size()), order, rows.size());
            }
            return rows.project(RadixSort.identity(wanted))
                    .gather(order, rows.size(), VectorBuffer.forColumns(wanted))
                    .cursor();
        }

        private long[] ranks(Vector column, int size) {
            if (column instanceof LongVector longs) {
                return longs.values();
            }
            SymbolTable symbols = layout.symbols().apply(layout.schema().keyColumn());
            int[] codes = symbols.encode(column, size, new VectorBuffer()).codes();
            return Arrays.stream(codes, 0, size).asLongStream().map(rankOfKey).toArray();
        }

        /** Cursors that are open at the same time need different slots. */
        private BatchCursor scan(Part part, ScanSpec wanted, int slot) {
            if (slot == contexts.size()) {
                contexts.add(layout.newScan());
            }
            return switch (part) {
                case SegmentPart file -> file.segment().scan(contexts.get(slot), wanted, file.deleted());
                case Tail tail -> tail.scan(wanted);
            };
        }

        private ScanSpec with(int... more) {
            int[] columns = IntStream.concat(Arrays.stream(spec.columns()), Arrays.stream(more))
                    .toArray();
            return new ScanSpec(columns, spec.from(), spec.to(), ofKey.keys(), spec.ranges());
        }

        private List<DataType> typesOf(ScanSpec wanted) {
            return Arrays.stream(wanted.columns())
                    .mapToObj(column -> column == ScanSpec.ARRIVAL
                            ? DataType.LONG
                            : layout.schema().columns().get(column).type())
                    .toList();
        }
    }
}
