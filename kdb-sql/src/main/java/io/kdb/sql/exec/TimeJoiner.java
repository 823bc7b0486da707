package io.kdb.sql.exec;

import io.kdb.sql.expr.Variable;
import io.kdb.sql.plan.Plan;
import io.kdb.sql.plan.TimeMatch;
import io.kdb.store.column.Batch;
import io.kdb.store.column.BatchCursor;
import io.kdb.store.column.Vector;
import io.kdb.store.column.VectorBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Joins by time. It takes a stretch of left batches, has a {@link TimeSearch} read the right rows of just their keys and
 * times, and passes the batches on as they came, packed ones still packed, with the new columns beside them.
 */
final class TimeJoiner extends Operator {
    /** Enough left rows to repay the reads of the right side, and few enough for their index to stay in the cache. */
    private static final int STRETCH_ROWS = 1 << 18;

    /** Under a tight limit on memory a stretch is shorter, and leaves this much for each row to all threads and steps. */
    private static final int LIMIT_BYTES_PER_ROW = 4096;

    private final Setup setup;
    private final QueryContext context;
    private final Reservation memory;
    private final VectorBuffer[] buffers;
    private final Deque<Batch> stretch = new ArrayDeque<>();
    private TimeSearch.Result result = (_, count) -> new Batch(count, new Vector[0]);
    private int position;

    /**
     * What the parts of one join share.
     *
     * @param matching the places of the keys and then of the time in a left batch
     * @param passed the places of the left columns that are read above the join
     * @param values the right columns that are passed on, or aggregated
     */
    private record Setup(
            TimeMatch match, int leftColumns, int[] matching, int[] passed, RightRows right, List<Variable> values) {}

    private TimeJoiner(BatchCursor input, Setup setup, QueryContext context) {
        super(input);
        this.setup = setup;
        this.context = context;
        memory = new Reservation(context);
        buffers = VectorBuffer.forColumns(setup.leftColumns);
    }

    static Parts parts(Parts left, Plan.TimeJoin join, Set<Variable> wanted, QueryContext context) {
        TimeMatch match = join.match().keeping(wanted);
        List<Variable> added =
                match.added(join.right()).stream().filter(wanted::contains).toList();
        if (added.isEmpty()) {
            return left;
        }
        List<Variable> layout = new ArrayList<>(left.layout());
        layout.retainAll(wanted);
        if (RunJoiner.parts(left, join, layout, added, context) instanceof Parts merged) {
            return merged;
        }
        List<Variable> values = match.reach() instanceof TimeMatch.Window ? match.aggregated() : added;
        Set<Variable> read = new LinkedHashSet<>(values);
        read.addAll(match.right().keys());
        read.addAll(List.of(match.right().time(), match.sequence()));
        RightRows right = new RightRows(join.right(), match.right(), List.copyOf(read), context);

        List<Variable> matching = new ArrayList<>(match.left().keys());
        matching.add(match.left().time());
        Setup setup =
                new Setup(match, left.layout().size(), left.indexesOf(matching), left.indexesOf(layout), right, values);
        layout.addAll(added);
        return left.map(layout, cursor -> new TimeJoiner(cursor, setup, context));
    }

    @Override
    public @Nullable Batch next() {
        if (stretch.isEmpty() && !joinStretch()) {
            return null;
        }
        context.checkCancelled();
        Batch left = stretch.remove();
        Vector[] added = result.of(position, left.size()).columns();
        position += left.size();
        Vector[] columns = Arrays.copyOf(revive(left, setup.passed), setup.passed.length + added.length);
        System.arraycopy(added, 0, columns, setup.passed.length, added.length);
        return new Batch(left.size(), columns);
    }

    private boolean joinStretch() {
        int rows = 0;
        long enough = Math.clamp(context.limits().maxMemoryBytes() / LIMIT_BYTES_PER_ROW, 1, STRETCH_ROWS);
        while (rows < enough && input.next() instanceof Batch batch) {
            stretch.add(keep(batch));
            rows += batch.size();
        }
        if (rows == 0) {
            return false;
        }
        TimeSearch search = new TimeSearch(setup.match, rows, setup.right, setup.values, context);
        stretch.forEach(batch -> search.addLeft(new Batch(batch.size(), revive(batch, setup.matching))));
        long heldBytes = (long) rows * setup.leftColumns * Long.BYTES;
        result = search.run(bytes -> memory.resize(heldBytes + bytes));
        position = 0;
        return true;
    }

    /** All but constants and rows in a file need a copy to outlive their cursor's next call. The latter must be {@link #revive}d. */
    private static Batch keep(Batch batch) {
        Vector[] columns = batch.columns().clone();
        for (int i = 0; i < columns.length; i++) {
            if (!columns[i].outlivesCursor()) {
                columns[i] = columns[i].flat(batch.size()).slice(0, batch.size(), new VectorBuffer());
            }
        }
        return new Batch(batch.size(), columns);
    }

    private Vector[] revive(Batch kept, int[] columns) {
        Vector[] vectors = kept.project(columns).columns();
        for (int i = 0; i < vectors.length; i++) {
            vectors[i] = vectors[i].decodingInto(buffers[columns[i]]);
        }
        return vectors;
    }

    @Override
    public void close() {
        memory.close();
        super.close();
    }
}
