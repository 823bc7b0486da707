package io.kdb.sql.sort;

import io.kdb.store.column.DoubleVector;
import io.kdb.store.column.FlatVector;
import io.kdb.store.column.LongVector;
import io.kdb.store.column.ObjectVector;
import io.kdb.store.column.SymbolTable;
import io.kdb.store.column.SymbolVector;
import io.kdb.store.column.Values;
import io.kdb.store.column.VectorBuffer;
import java.util.Arrays;
import org.agrona.collections.Object2IntHashMap;

/** Longs that order as the values of a column do, so that one integer sort serves every type. */
final class Ranks {
    private Ranks() {}

    static LongVector of(FlatVector values, int size, boolean descending) {
        LongVector ranks = switch (values) {
            case LongVector _, DoubleVector _ -> Values.ordered(values, size, new VectorBuffer());
            case SymbolVector coded
            when coded.symbols().isRanked() || coded.symbols().size() <= 4L * size -> ofSymbols(coded, size);
            case SymbolVector _, ObjectVector _ -> ofObjects(values, size);
        };
        if (!descending) {
            return ranks;
        }
        long[] inverted = new long[size];
        Arrays.setAll(inverted, row -> ~ranks.values()[row]);
        return new LongVector(inverted, ranks.nulls());
    }

    /** Goes by the dictionary, which is ranked already or not much longer than the column. */
    private static LongVector ofSymbols(SymbolVector coded, int size) {
        long[] rankOfCode = coded.symbols().ranks();
        int[] codes = coded.codes();
        long[] ranks = new long[size];
        boolean[] nulls = new boolean[size];
        for (int row = 0; row < size; row++) {
            ranks[row] = rankOfCode[codes[row]];
            nulls[row] = codes[row] == SymbolTable.NULL_CODE;
        }
        return new LongVector(ranks, Values.marksIfAny(nulls, size));
    }

    private static LongVector ofObjects(FlatVector values, int size) {
        Object2IntHashMap<Object> rankOf = new Object2IntHashMap<>(-1);
        for (int row = 0; row < size; row++) {
            if (values.get(row) instanceof Object value) {
                rankOf.put(value, 0);
            }
        }
        Object[] distinct = rankOf.keySet().toArray();
        Arrays.sort(distinct, Values::compare);
        for (int i = 0, rank = 0; i < distinct.length; i++) {
            rank += i > 0 && Values.compare(distinct[i - 1], distinct[i]) != 0 ? 1 : 0;
            rankOf.put(distinct[i], rank);
        }
        long[] ranks = new long[size];
        boolean[] nulls = new boolean[size];
        for (int row = 0; row < size; row++) {
            Object value = values.get(row);
            nulls[row] = value == null;
            ranks[row] = value == null ? 0 : rankOf.getValue(value);
        }
        return new LongVector(ranks, Values.marksIfAny(nulls, size));
    }
}
