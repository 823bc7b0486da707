package io.kdb.sql.exec;

import io.kdb.sql.eval.Evaluator;
import io.kdb.sql.eval.Evaluators;
import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Exprs;
import io.kdb.sql.expr.Literal;
import io.kdb.sql.expr.Variable;
import io.kdb.sql.plan.Range;
import io.kdb.store.column.Batch;
import io.kdb.store.column.LongVector;
import io.kdb.store.column.Vector;
import io.kdb.store.column.VectorBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Finds the rows of a batch that pass a condition. Comparisons with constants go first, as ranges, on the packed
 * columns where it can; whatever else there is runs only on the rows that they leave.
 */
final class RowFilter {
    private final List<RangeTest> ranges = new ArrayList<>();
    private final @Nullable Evaluator rest;
    private final int[] restColumns;
    private final VectorBuffer[] restBuffers;

    /** One bit for each row that has passed so far. */
    private final long[] mask = new long[Batch.MAX_ROWS / Long.SIZE];

    private final VectorBuffer rows = new VectorBuffer();
    private int words;
    private int count;

    RowFilter(Expr condition, List<Variable> layout) {
        Map<Variable, Range> rangeOf = new LinkedHashMap<>();
        List<Expr> others = new ArrayList<>();
        for (Expr term : Exprs.conjuncts(condition)) {
            if (Range.of(term) instanceof Range range) {
                rangeOf.merge(range.column(), range, Range::intersect);
            } else {
                others.add(term);
            }
        }
        rangeOf.forEach((column, range) -> ranges.add(new RangeTest(layout.indexOf(column), range)));
        List<Variable> restLayout = List.copyOf(Exprs.variables(Exprs.and(others)));
        rest = others.isEmpty() ? null : Evaluators.compile(Exprs.and(others), restLayout);
        restColumns = restLayout.stream().mapToInt(layout::indexOf).toArray();
        restBuffers = VectorBuffer.forColumns(restColumns.length);
    }

    RowFilter(Range range, List<Variable> layout) {
        this(Literal.TRUE, layout);
        ranges.add(new RangeTest(layout.indexOf(range.column()), range));
    }

    /** How many rows pass. */
    int test(Batch batch) {
        words = Math.ceilDiv(batch.size(), Long.SIZE);
        Arrays.fill(mask, 0, words, -1);
        mask[words - 1] = -1L >>> -batch.size();
        for (RangeTest range : ranges) {
            if (!range.narrow(batch, mask)) {
                words = 0;
                break;
            }
        }
        countBits();
        if (rest != null && count > 0) {
            testRest(rest, batch);
        }
        return count;
    }

    /** The rows that passed the last test, in order. */
    int[] rows() {
        int[] out = rows.codes(count);
        int next = 0;
        for (int word = 0; word < words; word++) {
            for (long bits = mask[word]; bits != 0; bits &= bits - 1) {
                out[next++] = word * Long.SIZE + Long.numberOfTrailingZeros(bits);
            }
        }
        return out;
    }

    private void testRest(Evaluator evaluator, Batch batch) {
        Batch columns = batch.project(restColumns);
        int[] candidates = count == batch.size() ? null : rows();
        Vector outcome =
                evaluator.evaluate(candidates == null ? columns : columns.gather(candidates, count, restBuffers));
        if (outcome.isConstant()) {
            words = outcome.isNull(0) || outcome.getLong(0) == 0 ? 0 : words;
        } else {
            LongVector passes = outcome.longs(count);
            for (int i = 0; i < count; i++) {
                int row = candidates == null ? i : candidates[i];
                long fails = passes.isNull(i) ? 1 : ~passes.values()[i] & 1;
                mask[row >>> 6] &= ~(fails << row);
            }
        }
        countBits();
    }

    private void countBits() {
        count = 0;
        for (int word = 0; word < words; word++) {
            count += Long.bitCount(mask[word]);
        }
    }
}
