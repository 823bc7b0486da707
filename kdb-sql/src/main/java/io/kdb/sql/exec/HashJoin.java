package io.kdb.sql.exec;

import io.kdb.sql.expr.Exprs;
import io.kdb.sql.expr.Variable;
import io.kdb.sql.join.JoinTable;
import io.kdb.sql.plan.JoinKeys;
import io.kdb.sql.plan.Plan;
import io.kdb.sql.saved.Reader;
import io.kdb.store.column.Batch;
import io.kdb.store.column.BatchCursor;
import io.kdb.store.column.ConstantVector;
import io.kdb.store.column.Vector;
import io.kdb.store.column.VectorBuffer;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One run of a {@link Plan.Join}. It holds one side in a {@link JoinTable}, which the parts of the other side share.
 * Those stay the join's parts, unless held rows without a match are kept: they are known only after the last part.
 */
final class HashJoin {
    private static final double ROOM_TO_SPARE = 1.05;

    /** Room for expected rows is taken ahead only while the query has this much free for each. */
    private static final int FREE_BYTES_PER_ROW = 512;

    private final Plan.Join plan;
    private final Parts probing;
    private final Parts held;
    private final @Nullable HeldKeys heldKeys;
    private final int expectedRows;
    private final JoinKeys keys;
    private final List<Variable> heldColumns;
    private final List<Variable> layout;
    private final QueryContext context;

    // Guarded by this object's lock.
    private final Reservation memory;
    private @Nullable Shared shared;
    private int partsClosed;

    /** @param matched a mark for each held row that was paired, if those that were not are kept */
    record Shared(JoinTable table, boolean @Nullable [] matched) {}

    /**
     * The side that is held.
     *
     * @param keys is told its keys
     * @param expectedRows how many it is known to have, roughly, or 0
     */
    record Held(Parts rows, @Nullable HeldKeys keys, long expectedRows) {}

    private HashJoin(Plan.Join plan, Parts probing, Held side, Set<Variable> wanted, QueryContext context) {
        this.plan = plan;
        this.probing = probing;
        held = side.rows;
        heldKeys = side.keys;
        expectedRows =
                (int) Math.min(side.expectedRows * ROOM_TO_SPARE, context.freeBytes() / (double) FREE_BYTES_PER_ROW);
        this.context = context;
        keys = JoinKeys.of(plan.conditions(), plan.probing(), plan.held());
        Set<Variable> tested = Exprs.variables(Exprs.and(keys.residual()));
        heldColumns = held.layout().stream()
                .filter(column -> wanted.contains(column) || tested.contains(column))
                .toList();
        layout = Stream.concat(probing.layout().stream(), held.layout().stream())
                .filter(wanted::contains)
                .toList();
        memory = new Reservation(context);
    }

    static Parts parts(Plan.Join plan, Parts probing, Held held, Set<Variable> wanted, QueryContext context) {
        HashJoin join = new HashJoin(plan, probing, held, wanted, context);
        if (probing.count() == 1 || plan.keepsHeld()) {
            return Parts.single(join.layout, () -> join.new Whole());
        }
        return new Parts(join.layout, probing.count(), part -> new Operator(join.probe(part)) {
            private boolean closed;

            @Override
            public @Nullable Batch next() {
                return input.next();
            }

            @Override
            public void close() {
                super.close();
                if (!closed) {
                    closed = true;
                    join.partClosed();
                }
            }
        });
    }

    private BatchCursor probe(int part) {
        Shared built = shared();
        if (built.table.size() == 0 && !plan.keepsProbing()) {
            return BatchCursor.EMPTY;
        }
        JoinProbe.Columns columns = new JoinProbe.Columns(probing.layout(), heldColumns, layout);
        return new JoinProbe(probing.open(part), built, keys, plan.keepsProbing(), columns, context);
    }

    private synchronized Shared shared() {
        if (shared == null) {
            JoinTable table = build();
            shared = new Shared(table, plan.keepsHeld() ? new boolean[table.size() + 1] : null);
        }
        return shared;
    }

    private JoinTable build() {
        JoinTable.Builder builder =
                new JoinTable.Builder(Exprs.types(keys.second()), Exprs.types(heldColumns), expectedRows);
        Projection keysOfRows = new Projection(keys.second(), held.layout());
        int[] kept = held.indexesOf(heldColumns);
        HeldKeys.Reader seen = heldKeys == null ? null : heldKeys.new Reader();
        try (BatchCursor rows = held.gathered(context).open(0)) {
            for (Batch batch = rows.next(); batch != null; batch = rows.next()) {
                Vector[] values = keysOfRows.evaluate(batch);
                if (seen != null) {
                    seen.add(values, batch.size());
                }
                builder.add(values, batch.project(kept));
                memory.resize(builder.bytes());
            }
        }
        if (seen != null) {
            seen.finish();
        }
        return builder.build(plan.keepsProbing());
    }

    private synchronized void partClosed() {
        if (++partsClosed == probing.count()) {
            release();
        }
    }

    private synchronized void release() {
        partsClosed = 0;
        shared = null;
        memory.close();
    }

    /** All pairs as one part, and then the held rows without a match if those are kept. */
    private final class Whole implements BatchCursor {
        private final VectorBuffer[] buffers = VectorBuffer.forColumns(layout.size());
        private final VectorBuffer unmatched = new VectorBuffer();
        private @Nullable BatchCursor pairs;
        private int heldRow;

        @Override
        public @Nullable Batch next() {
            if (pairs == null) {
                pairs = new Parts(layout, probing.count(), HashJoin.this::probe)
                        .gathered(context)
                        .open(0);
            }
            Batch batch = pairs.next();
            return batch == null && plan.keepsHeld() ? nextUnmatched(shared()) : batch;
        }

        private @Nullable Batch nextUnmatched(Shared built) {
            context.checkCancelled();
            boolean[] matched = Objects.requireNonNull(built.matched);
            int[] rows = unmatched.codes(Batch.MAX_ROWS);
            int count = 0;
            for (; heldRow < built.table.size() && count < Batch.MAX_ROWS; heldRow++) {
                rows[count] = heldRow;
                count += matched[heldRow] ? 0 : 1;
            }
            if (count == 0) {
                return null;
            }
            Vector[] columns = new Vector[layout.size()];
            for (int i = 0; i < columns.length; i++) {
                int column = heldColumns.indexOf(layout.get(i));
                columns[i] = column < 0
                        ? new ConstantVector(layout.get(i).type(), null)
                        : built.table.column(column).gather(rows, count, buffers[i]);
            }
            return new Batch(count, columns);
        }

        @Override
        public void close() {
            if (pairs != null) {
                pairs.close();
            }
            release();
        }
    }
}
