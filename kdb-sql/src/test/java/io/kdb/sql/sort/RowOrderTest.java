package io.kdb.sql.sort;

import static org.assertj.core.api.Assertions.assertThat;

import io.kdb.store.column.Batch;
import io.kdb.store.column.BatchBuilder;
import io.kdb.store.column.DataType;
import io.kdb.store.column.SymbolTable;
import io.kdb.store.column.Values;
import io.kdb.store.column.VectorBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class RowOrderTest {
    private static final List<DataType> TYPES =
            List.of(DataType.LONG, DataType.DOUBLE, DataType.STRING, DataType.SYMBOL);

    @Property(tries = 300, seed = "1")
    void agreesWithAStableComparisonSort(@ForAll long seed) {
        Random random = new Random(seed);
        Batch rows = rows(random);
        List<RowOrder.Key> keys = new ArrayList<>();
        Comparator<Integer> model = (_, _) -> 0;
        for (int i = random.nextInt(3); i >= 0; i--) {
            RowOrder.Key key = new RowOrder.Key(random.nextInt(4), random.nextBoolean(), random.nextBoolean());
            Comparator<Object> ascending = Values::compare;
            Comparator<Object> values = key.descending() ? ascending.reversed() : ascending;
            keys.add(key);
            model = model.thenComparing(
                    rows.column(key.column())::get,
                    key.nullsFirst() ? Comparator.nullsFirst(values) : Comparator.nullsLast(values));
        }
        int[] expected = IntStream.range(0, rows.size())
                .boxed()
                .sorted(model)
                .mapToInt(row -> row)
                .toArray();
        assertThat(RowOrder.of(rows, keys)).isEqualTo(expected);
    }

    private static Batch rows(Random random) {
        BatchBuilder builder = new BatchBuilder(TYPES);
        int distinct = 1 << random.nextInt(10);
        double nullShare = random.nextInt(3) * 0.2;
        for (int row = random.nextInt(500); row > 0; row--) {
            Object[] values = {
                (random.nextInt(distinct) - 3L) << 50,
                (random.nextInt(distinct) - 3) / 8.0,
                "t" + random.nextInt(distinct),
                "s" + random.nextInt(distinct)
            };
            Arrays.setAll(values, i -> random.nextDouble() < nullShare ? null : values[i]);
            builder.appendRow(values);
        }
        Batch rows = builder.build();
        rows.columns()[3] = new SymbolTable().encode(rows.column(3), rows.size(), new VectorBuffer());
        return rows;
    }
}
