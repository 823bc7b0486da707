package io.kdb.sql.group;

import static org.assertj.core.api.Assertions.assertThat;

import io.kdb.sql.aggregate.Grouping;
import io.kdb.store.column.ConstantVector;
import io.kdb.store.column.DataType;
import io.kdb.store.column.DoubleVector;
import io.kdb.store.column.SymbolTable;
import io.kdb.store.column.Vector;
import io.kdb.store.column.VectorBuffer;
import io.kdb.store.column.VectorBuilder;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class GrouperTest {
    private static final List<DataType> TYPES = List.of(DataType.LONG, DataType.DOUBLE, DataType.SYMBOL);

    /** Batches vary between constants, runs, few values and many, and between two dictionaries and plain text. */
    @Property(tries = 400, seed = "1")
    void rowsShareAGroupExactlyWhereTheirKeysAreEqual(@ForAll long seed, @ForAll boolean onlySymbol) {
        List<DataType> types = onlySymbol ? List.of(DataType.SYMBOL) : TYPES;
        Random random = new Random(seed);
        List<SymbolTable> dictionaries = List.of(new SymbolTable(), new SymbolTable());
        Grouper grouper = new Grouper(types, 0);
        Map<List<Object>, Integer> model = new HashMap<>();
        for (int round = 0; round < 6; round++) {
            int size = 1 + random.nextInt(300);
            Vector[] keys = new Vector[types.size()];
            Arrays.setAll(keys, i -> column(random, types.get(i), size, dictionaries));
            if (random.nextBoolean()) {
                int[] found = grouper.find(keys, size);
                for (int row = 0; row < size; row++) {
                    assertThat(found[row]).isEqualTo(model.getOrDefault(rowOf(keys, row), -1));
                }
            }
            int[] groups = grouper.group(keys, size).groups();
            for (int row = 0; row < size; row++) {
                assertThat(groups[row]).isEqualTo(model.computeIfAbsent(rowOf(keys, row), _ -> model.size()));
            }
        }
        Vector[] kept = new Vector[types.size()];
        Arrays.setAll(kept, i -> grouper.keys(i, 0, grouper.size(), new VectorBuffer()));
        assertThat(grouper.size()).isEqualTo(model.size());
        model.forEach((key, group) -> assertThat(rowOf(kept, group)).isEqualTo(key));
    }

    @Test
    void theTwoZerosAreOneKeyAndSoAreAllNaNs() {
        double[] values = {0.0, -0.0, Double.NaN, Double.longBitsToDouble(-1)};
        Grouping grouping = new Grouper(List.of(DataType.DOUBLE), 0).group(new Vector[] {new DoubleVector(values)}, 4);
        assertThat(grouping.groups()).startsWith(0, 0, 1, 1);
    }

    private static List<Object> rowOf(Vector[] columns, int row) {
        return Arrays.stream(columns).map(column -> column.get(row)).toList();
    }

    private static Vector column(Random random, DataType type, int size, List<SymbolTable> dictionaries) {
        int distinct = 1 << random.nextInt(12);
        boolean nulls = random.nextBoolean();
        if (random.nextInt(3) == 0) {
            return new ConstantVector(type, value(random, type, distinct, nulls));
        }
        int longestRun = random.nextBoolean() ? 1 : 60;
        VectorBuilder builder = VectorBuilder.of(type);
        while (builder.size() < size) {
            builder.repeat(value(random, type, distinct, nulls), 1 + random.nextInt(longestRun));
        }
        return type.isText() && random.nextInt(4) > 0
                ? dictionaries.get(random.nextInt(4) / 3).encode(builder.build(), size, new VectorBuffer())
                : builder.build();
    }

    private static Object value(Random random, DataType type, int distinct, boolean nulls) {
        long number = random.nextInt(distinct);
        if (nulls && random.nextInt(5) == 0) {
            return null;
        }
        return switch (type.form()) {
            case LONG -> Long.valueOf(number == 7 ? Long.MIN_VALUE : number);
            case DOUBLE -> Double.valueOf(number / 4.0 - 1);
            case TEXT, OBJECT -> "s" + number;
        };
    }
}
