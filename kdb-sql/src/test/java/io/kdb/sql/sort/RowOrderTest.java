package io.kdb.sql.sort;

import static org.assertj.core.api.Assertions.assertThat;

import io.kdb.store.column.Batch;
import io.kdb.store.column.BatchBuilder;
import io.kdb.store.column.DataType;
import io.kdb.store.column.SymbolTable;
import io.kdb.store.column.Values;
import io.kdb.store.column.VectorBuffer;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class RowOrderTest {
    private static final List<DataType> TYPES =
            List.of(DataType.LONG, DataType.DOUBLE, DataType.STRING, DataType.SYMBOL);

    @Property(tries = 300, seed = "1")
    void agreesWithAStableComparisonSort(@ForAll long seed) {
        Random random = new Random(seed);
        Batch rows = rows(random);
        List<RowOrder.Key> keys = keys(random);
        int[] expected = IntStream.range(0, rows.size())
                .boxed()
                .sorted(model(rows, keys))
                .mapToInt(row -> row)
                .toArray();

        assertThat(RowOrder.of(rows, keys)).isEqualTo(expected);
    }

    @Property(tries = 300, seed = "1")
    void aRowsPileIsTheNumberOfSplittersBeforeIt(@ForAll long seed) {
        Random random = new Random(seed);
        Batch rows = rows(random);
        List<RowOrder.Key> keys = keys(random);
        Comparator<Integer> model = model(rows, keys);
        int[] chosen = Arrays.stream(RowOrder.of(rows, keys))
                .filter(_ -> random.nextInt(20) == 0)
                .toArray();
        Batch splitters = rows.project(
                        keys.stream().mapToInt(RowOrder.Key::column).toArray())
                .gather(chosen, chosen.length, VectorBuffer.forColumns(keys.size()));

        int[] piles = new Splitters(splitters, keys).pilesOf(rows);

        for (int row = 0; row < rows.size(); row++) {
            int tested = row;
            assertThat((long) piles[row])
                    .isEqualTo(Arrays.stream(chosen)
                            .filter(splitter -> model.compare(splitter, tested) < 0)
                            .count());
        }
    }

    private static List<RowOrder.Key> keys(Random random) {
        return Stream.generate(() -> new RowOrder.Key(random.nextInt(4), random.nextBoolean(), random.nextBoolean()))
                .limit(1 + random.nextInt(3))
                .toList();
    }

    private static Comparator<Integer> model(Batch rows, List<RowOrder.Key> keys) {
        Comparator<Integer> model = (_, _) -> 0;
        for (RowOrder.Key key : keys) {
            Comparator<Object> ascending = Values::compare;
            Comparator<Object> values = key.descending() ? ascending.reversed() : ascending;
            model = model.thenComparing(
                    rows.column(key.column())::get,
                    key.nullsFirst() ? Comparator.nullsFirst(values) : Comparator.nullsLast(values));
        }
        return model;
    }

    private static Batch rows(Random random) {
        BatchBuilder builder = new BatchBuilder(TYPES);
        int distinct = 1 << random.nextInt(10);
        double nullShare = random.nextInt(3) * 0.2;
        for (int row = random.nextInt(500); row > 0; row--) {
            Object[] values = {
                random.nextInt(9) == 0 ? Long.MAX_VALUE + random.nextInt(2) : (random.nextInt(distinct) - 3L) << 50,
                (random.nextInt(distinct) - 3) / (random.nextInt(9) == 0 ? 0.0 : -7.0),
                "t" + random.nextInt(distinct),
                "s" + random.nextInt(distinct)
            };
            Arrays.setAll(values, i -> random.nextDouble() < nullShare ? null : values[i]);
            builder.appendRow(values);
        }
        Batch rows = builder.build();
        // Ranks that were taken before the dictionary grew must not be used.
        SymbolTable symbols = new SymbolTable();
        symbols.intern("s5");
        symbols.ranks();
        rows.columns()[3] = symbols.encode(rows.column(3), rows.size(), new VectorBuffer());
        return rows;
    }
}
