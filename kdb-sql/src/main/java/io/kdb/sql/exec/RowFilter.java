package io.kdb.sql.exec;

import io.kdb.sql.eval.Condition;
import io.kdb.sql.eval.Selection;
import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Exprs;
import io.kdb.sql.expr.Literal;
import io.kdb.sql.expr.Variable;
import io.kdb.sql.plan.Range;
import io.kdb.store.column.Batch;
import io.kdb.store.column.VectorBuffer;
import java.util.ArrayList;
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
    private final @Nullable Condition rest;
    private final Selection passed = new Selection();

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
        rest = others.isEmpty() ? null : Condition.compile(Exprs.and(others), layout);
    }

    RowFilter(Range range, List<Variable> layout) {
        this(Literal.TRUE, layout);
        ranges.add(new RangeTest(layout.indexOf(range.column()), range));
    }

    /** How many rows pass. */
    int test(Batch batch) {
        passed.selectAll(batch.size());
        for (RangeTest range : ranges) {
            if (!range.narrow(batch, passed.mask())) {
                passed.clear();
                return 0;
            }
        }
        passed.recount();
        if (rest != null && passed.count() > 0) {
            rest.narrow(batch, passed);
        }
        return passed.count();
    }

    /** The rows that passed the last test, in order. */
    int[] rows() {
        return passed.rows();
    }

    /** Those rows, of which there is at least one, of some columns of the batch. */
    Batch passed(Batch columns, VectorBuffer[] into) {
        return passed.of(columns, into);
    }
}
