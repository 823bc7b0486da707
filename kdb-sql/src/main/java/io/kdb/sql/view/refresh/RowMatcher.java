package io.kdb.sql.view.refresh;

import io.kdb.store.column.Batch;
import io.kdb.store.column.DataType;
import io.kdb.store.column.Vector;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;

/**
 * Pairs computed rows with stored ones, in any order. Doubles may differ in their last digits, since a refresh adds up in
 * another order than the query does.
 */
final class RowMatcher {
    private static final double RELATIVE_ERROR = 1e-10;

    /** For sums whose terms cancel, as a share of the column's largest value or of 1. */
    private static final double ERROR_NEAR_ZERO = 1e-13;

    private final Batch stored;
    private final List<Integer> doubles;
    private final double[] slack;
    private final RowIndex equal;
    private final RowIndex alike;
    private final BitSet paired = new BitSet();

    /** @param stored flat, and with the view's columns first */
    RowMatcher(Batch stored, List<DataType> types) {
        this.stored = stored;
        List<Integer> all = IntStream.range(0, types.size()).boxed().toList();
        List<Integer> exact = Arrays.stream(exactColumns(types)).boxed().toList();
        doubles = all.stream().filter(column -> !exact.contains(column)).toList();
        slack = new double[types.size()];
        doubles.forEach(column -> slack[column] = ERROR_NEAR_ZERO * largest(stored.column(column), stored.size()));
        equal = new RowIndex(stored, all);
        alike = new RowIndex(stored, exact);
    }

    /** The columns in which rows that pair are equal. */
    static int[] exactColumns(List<DataType> types) {
        return IntStream.range(0, types.size())
                .filter(column -> !types.get(column).equals(DataType.DOUBLE))
                .toArray();
    }

    /** Pairs a row of a flat batch, and returns whether a stored row was left for it. */
    boolean pair(Batch computed, int row) {
        int partner = equal.claim(computed, row, each -> !paired.get(each));
        if (partner == RowIndex.NONE) {
            partner = alike.claim(computed, row, each -> !paired.get(each) && isClose(each, computed, row));
        }
        if (partner != RowIndex.NONE) {
            paired.set(partner);
        }
        return partner != RowIndex.NONE;
    }

    IntStream unpaired() {
        return IntStream.range(0, stored.size()).filter(row -> !paired.get(row));
    }

    private boolean isClose(int storedRow, Batch computed, int row) {
        for (int column : doubles) {
            Object one = stored.column(column).get(storedRow);
            Object other = computed.column(column).get(row);
            if (!Objects.equals(one, other)
                    && !(one instanceof Double x
                            && other instanceof Double y
                            && Math.abs(x - y) <= RELATIVE_ERROR * Math.min(Math.abs(x), Math.abs(y)) + slack[column]
                            && Double.isFinite(x - y))) {
                return false;
            }
        }
        return true;
    }

    private static double largest(Vector column, int size) {
        return IntStream.range(0, size)
                .filter(row -> !column.isNull(row))
                .mapToDouble(row -> Math.abs(column.getDouble(row)))
                .filter(Double::isFinite)
                .reduce(1, Math::max);
    }
}
