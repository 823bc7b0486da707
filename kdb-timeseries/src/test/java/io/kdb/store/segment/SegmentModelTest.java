package io.kdb.store.segment;

import static org.assertj.core.api.Assertions.assertThat;

import io.kdb.store.column.BatchCursor;
import io.kdb.store.column.Values;
import io.kdb.store.schema.KeyFilter;
import io.kdb.store.schema.ScanSpec;
import io.kdb.store.schema.TableSchema;
import io.kdb.store.schema.ValueRange;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Holds every way of reading a segment to a list of boxed rows. */
class SegmentModelTest {
    private static final int[] ALL = RandomTable.allColumns();

    @TempDir
    Path directory;

    private RandomTable table;
    private Random random;
    private Segment segment;
    private SegmentScan context;

    static LongStream seeds() {
        return LongStream.range(0, 100).map(i -> new SplittableRandom(i).nextLong());
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void readsWhatWasWritten(long seed) {
        table = new RandomTable(seed, seed % 8 == 0 ? 9000 : 500);
        random = table.random;
        segment = table.write(directory.resolve("segment"));
        context = table.context();

        assertThat(RandomTable.drain(segment.scan(context, ScanSpec.all(ALL), DeletedRows.NONE)))
                .isEqualTo(RandomTable.project(table.rows, ALL));
        assertThat(segment.info().minTime()).isEqualTo(times().min().orElseThrow());
        assertThat(segment.info().maxTime()).isEqualTo(times().max().orElseThrow());
        for (int round = 0; round < 6; round++) {
            DeletedRows deleted = someDeleted();
            ScanSpec spec = someSpec();
            checkScan(spec, deleted);
            checkScan(shortStretch(spec), deleted);
            checkLastRows(spec, deleted);
            checkHints(RandomTable.LONG + round % 2);
            checkFind();
        }
        segment.verify();
        assertThat(segment.release()).isTrue();
    }

    private void checkScan(ScanSpec spec, DeletedRows deleted) {
        assertThat(RandomTable.drain(segment.scan(context, spec, deleted)))
                .isEqualTo(RandomTable.project(matching(spec, deleted), spec.columns()));
    }

    private void checkLastRows(ScanSpec spec, DeletedRows deleted) {
        List<RandomTable.Row> expected = new ArrayList<>();
        Map<Long, RandomTable.Row> last = new TreeMap<>();
        for (RandomTable.Row row : matching(spec, deleted)) {
            if (row.key() == TableSchema.NULL_KEY) {
                expected.add(row);
            } else {
                last.put(row.key(), row);
            }
        }
        Collections.reverse(expected);
        expected.addAll(last.values());
        List<Long> found = new ArrayList<>();

        BatchCursor cursor = segment.lastRows(context, spec, deleted, found::add);

        assertThat(found).isEqualTo(List.copyOf(last.keySet()));
        assertThat(RandomTable.drain(cursor)).isEqualTo(RandomTable.project(expected, spec.columns()));
    }

    /** A hint may let other rows through, but must lose none. */
    private void checkHints(int column) {
        if (table.anyRow().get(column) instanceof Number value) {
            long bound = ordered(value);
            ScanSpec all = ScanSpec.all(ScanSpec.ARRIVAL);
            List<ValueRange> ranges = List.of(new ValueRange(column, bound, bound));
            List<RandomTable.Row> equal = table.rows.stream()
                    .filter(row -> row.get(column) instanceof Number other && ordered(other) == bound)
                    .toList();
            for (ScanSpec spec : List.of(
                    new ScanSpec(all.columns(), all.from(), all.to(), null, ranges),
                    all.withKeys(new KeyFilter(column, new long[] {bound})))) {
                Set<List<Object>> seen =
                        new HashSet<>(RandomTable.drain(segment.scan(context, spec, DeletedRows.NONE)));
                assertThat(RandomTable.project(equal, all.columns())).allMatch(seen::contains);
            }
        }
    }

    private void checkFind() {
        for (int i = 0; i < 20; i++) {
            int index = random.nextInt(table.rows.size());
            RandomTable.Row row = table.rows.get(index);
            assertThat(segment.find(row.key(), row.time(), row.arrival())).isEqualTo(index);
            assertThat(segment.find(row.key() + 1, row.time(), row.arrival())).isEqualTo(Segment.NO_ROW);
            assertThat(segment.find(row.key(), row.time() - 1, row.arrival())).isEqualTo(Segment.NO_ROW);
            assertThat(segment.find(row.key(), row.time(), -1)).isEqualTo(Segment.NO_ROW);
        }
    }

    private List<RandomTable.Row> matching(ScanSpec spec, DeletedRows deleted) {
        return IntStream.range(0, table.rows.size())
                .filter(index -> !deleted.contains(index))
                .mapToObj(table.rows::get)
                .filter(row -> row.time() >= spec.from() && row.time() <= spec.to())
                .filter(row -> spec.keys() == null || spec.keys().contains(row.key()))
                .toList();
    }

    private ScanSpec someSpec() {
        long one = table.anyRow().time() + random.nextInt(-1, 2);
        long other = random.nextInt(4) == 0 ? one : table.anyRow().time() + random.nextInt(-1, 2);
        long from = random.nextInt(3) == 0 ? Long.MIN_VALUE : Math.min(one, other);
        long to = random.nextInt(3) == 0 ? Long.MAX_VALUE : Math.max(one, other);
        KeyFilter keys = null;
        if (table.schema.keyColumn() != TableSchema.NO_COLUMN && random.nextBoolean()) {
            LongStream wanted = LongStream.generate(() -> table.anyRow().key() + random.nextInt(4) / 3)
                    .flatMap(key -> LongStream.iterate(key, next -> next + 1).limit(1 + random.nextInt(4)));
            keys = new KeyFilter(
                    table.schema.keyColumn(),
                    wanted.limit(random.nextInt(12)).sorted().distinct().toArray());
        }
        int[] columns = Arrays.stream(ALL).filter(_ -> random.nextBoolean()).toArray();
        return new ScanSpec(columns, from, to, keys, List.of());
    }

    /** So short that most runs have no more than a few rows in it. */
    private ScanSpec shortStretch(ScanSpec spec) {
        long[] times = times().sorted().toArray();
        int first = random.nextInt(times.length);
        return spec.between(times[first], times[Math.min(times.length - 1, first + random.nextInt(60))]);
    }

    private DeletedRows someDeleted() {
        int rows = table.rows.size();
        int[] counts = {0, 0, 1, rows / 2, rows * 4};
        return DeletedRows.NONE.with(
                random.ints(counts[random.nextInt(counts.length)], 0, rows).toArray());
    }

    private LongStream times() {
        return table.rows.stream().mapToLong(RandomTable.Row::time);
    }

    private static long ordered(Number value) {
        return value instanceof Double number ? Values.orderedBits(number) : value.longValue();
    }
}
