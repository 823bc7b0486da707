package io.kdb.sql.exec;

import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Exprs;
import io.kdb.sql.expr.Variable;
import io.kdb.sql.join.Pairs;
import io.kdb.sql.plan.JoinKeys;
import io.kdb.store.column.Batch;
import io.kdb.store.column.BatchCursor;
import io.kdb.store.column.Vector;
import io.kdb.store.column.VectorBuffer;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Pairs the rows of one part with the held rows of a {@link HashJoin}. */
final class JoinProbe extends Operator {
    /** The columns of the part, of the held rows, and of the result. */
    record Columns(List<Variable> probing, List<Variable> held, List<Variable> result) {}

    private final QueryContext context;
    private final Projection keys;
    private final Pairs pairs;
    private final @Nullable RowFilter residual;
    private final PairColumns tested;
    private final PairColumns result;
    private final boolean keepsUnmatched;
    private final boolean @Nullable [] heldMatched;

    /** Only the residual can tell that a row has no match, so with one those rows follow the batch's last pair. */
    private final boolean @Nullable [] matched;

    private @Nullable Batch batch;

    JoinProbe(
            BatchCursor input,
            HashJoin.Shared shared,
            JoinKeys joinKeys,
            boolean keepsUnmatched,
            Columns columns,
            QueryContext context) {
        super(input);
        this.context = context;
        this.keepsUnmatched = keepsUnmatched;
        keys = new Projection(joinKeys.first(), columns.probing);
        pairs = new Pairs(shared.table());
        Expr condition = Exprs.and(joinKeys.residual());
        List<Variable> testedLayout = List.copyOf(Exprs.variables(condition));
        residual = joinKeys.residual().isEmpty() ? null : new RowFilter(condition, testedLayout);
        tested = new PairColumns(testedLayout, columns);
        result = new PairColumns(columns.result, columns);
        heldMatched = shared.matched();
        matched = keepsUnmatched && residual != null ? new boolean[Batch.MAX_ROWS] : null;
    }

    @Override
    public @Nullable Batch next() {
        while (true) {
            context.checkCancelled();
            Batch probing = batch == null ? nextProbing() : batch;
            if (probing == null) {
                return null;
            }
            if (pairs.advance(keepsUnmatched && residual == null)) {
                keepMatches(probing);
            } else {
                batch = null;
                if (matched != null) {
                    pairs.padUnmarked(matched);
                }
            }
            if (pairs.count() > 0) {
                return result.of(probing);
            }
        }
    }

    private @Nullable Batch nextProbing() {
        batch = input.next();
        if (batch != null) {
            pairs.start(keys.evaluate(batch), batch.size());
            if (matched != null) {
                Arrays.fill(matched, false);
            }
        }
        return batch;
    }

    private void keepMatches(Batch probing) {
        if (residual != null) {
            int count = residual.test(tested.of(probing));
            pairs.retain(residual.rows(), count);
        }
        if (matched != null) {
            pairs.markProbeRows(matched);
        }
        if (heldMatched != null) {
            pairs.markTableRows(heldMatched);
        }
    }

    /** Makes some columns of the current pairs. */
    private final class PairColumns {
        private final List<Variable> layout;
        private final int[] inProbing;
        private final int[] inHeld;
        private final VectorBuffer[] buffers;

        PairColumns(List<Variable> layout, Columns columns) {
            this.layout = layout;
            inProbing = layout.stream().mapToInt(columns.probing::indexOf).toArray();
            inHeld = layout.stream().mapToInt(columns.held::indexOf).toArray();
            buffers = VectorBuffer.forColumns(layout.size());
        }

        Batch of(Batch probing) {
            Vector[] columns = new Vector[buffers.length];
            for (int i = 0; i < columns.length; i++) {
                columns[i] = inProbing[i] < 0
                        ? pairs.ofTable(inHeld[i], layout.get(i).type(), buffers[i])
                        : pairs.ofProbe(probing.column(inProbing[i]), buffers[i]);
            }
            return new Batch(pairs.count(), columns);
        }
    }
}
