package io.kdb.sql.exec;

import io.kdb.sql.expr.Exprs;
import io.kdb.sql.expr.Variable;
import io.kdb.sql.plan.Plan;
import io.kdb.sql.plan.TimeMatch;
import io.kdb.sql.rule.RuleSwitches;
import io.kdb.sql.time.Nanos;
import io.kdb.sql.timejoin.RunMerge;
import io.kdb.store.column.Batch;
import io.kdb.store.column.BatchCursor;
import io.kdb.store.column.FlatVector;
import io.kdb.store.column.LongVector;
import io.kdb.store.column.PackedVector;
import io.kdb.store.column.SymbolTable;
import io.kdb.store.column.SymbolVector;
import io.kdb.store.column.Vector;
import io.kdb.store.column.VectorBuffer;
import io.kdb.store.table.KeyHistory;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * {@code ASOF} and {@code LT JOIN} with a {@link StoredRight}. It merges each run of a left batch with the stored rows of
 * the run's key, and so holds nothing but that batch.
 */
final class RunJoiner extends Operator {
    private static final int NO_KEY = -1;

    private final Setup setup;
    private final KeyHistory.Cursor history;

    /** The rows of {@code history}, counted as read. */
    private final BatchCursor rightRows;

    private final RunMerge merge;
    private final VectorBuffer pointBuffer = new VectorBuffer();

    /** What the parts of one join share. The integers are places in a left batch. */
    private record Setup(
            Plan rightPlan,
            StoredRight right,
            TimeMatch.Last reach,
            List<Variable> added,
            int key,
            int time,
            int[] passed) {}

    private RunJoiner(BatchCursor input, Setup setup, QueryContext context) {
        super(input);
        this.setup = setup;
        KeyHistory.Cursor cursor = setup.right.history().open();
        history = cursor;
        rightRows = context.measure(setup.rightPlan, Parts.single(setup.added, () -> new TableScan(cursor, context)))
                .open(0);
        merge = new RunMerge(Exprs.types(setup.added));
    }

    /** The {@code passed} columns of the left side and then the {@code added}, or {@code null} if the join is of another kind. */
    static @Nullable Parts parts(
            Parts left, Plan.TimeJoin join, List<Variable> passed, List<Variable> added, QueryContext context) {
        if (!(join.match().reach() instanceof TimeMatch.Last reach
                && RuleSwitches.MERGE_RUNS.isOn()
                && StoredRight.of(join, added) instanceof StoredRight right)) {
            return null;
        }
        TimeMatch.Side side = join.match().left();
        int key = side.keys().isEmpty()
                ? NO_KEY
                : left.layout().indexOf(side.keys().getFirst());
        Setup setup = new Setup(
                join.right(), right, reach, added, key, left.layout().indexOf(side.time()), left.indexesOf(passed));
        List<Variable> layout = new ArrayList<>(passed);
        layout.addAll(added);
        return left.map(layout, cursor -> new RunJoiner(cursor, setup, context));
    }

    @Override
    public @Nullable Batch next() {
        Batch left = input.next();
        if (left == null) {
            return null;
        }
        Vector[] added = match(left).columns();
        int passed = setup.passed.length;
        Vector[] columns = Arrays.copyOf(left.project(setup.passed).columns(), passed + added.length);
        System.arraycopy(added, 0, columns, passed, added.length);
        return new Batch(left.size(), columns);
    }

    private Batch match(Batch left) {
        int size = left.size();
        Vector time = left.column(setup.time);
        LongVector times = time.longs(size);
        long[] points = pointsOf(times.values(), size);
        Vector keys = setup.key == NO_KEY ? null : left.column(setup.key);
        FlatVector varyingKeys = keys == null || keys.isConstant() ? null : keys.flat(size);
        boolean ascending =
                time instanceof PackedVector packed && packed.packing().ascending();
        merge.beginBatch(points, size);
        for (int from = 0, to; from < size; from = to) {
            to = varyingKeys == null ? size : endOfKey(varyingKeys, from, size);
            int key = keys == null ? 0 : setup.right.keyOf((String) keys.get(from));
            if (key != SymbolTable.ABSENT) {
                for (int start = from, end; start < to; start = end) {
                    end = ascending ? to : endOfAscent(times, start, to);
                    if (!times.isNull(start)) {
                        matchRun(key, times.values(), points, start, end);
                    }
                }
            }
        }
        if (setup.reach.toleranceNanos() != TimeMatch.Last.ANY_AGE
                || setup.right.bounds().from() > Long.MIN_VALUE) {
            merge.dropBefore(row -> earliestMatch(times.values()[row]));
        }
        return merge.finish();
    }

    private void matchRun(int key, long[] times, long[] points, int from, int to) {
        long earliest = earliestMatch(times[from]);
        merge.beginRun(from, to);
        history.seek(key, points[from], points[to - 1]);
        history.stopAt(earliest);
        while (rightRows.next() instanceof Batch batch) {
            merge.add(batch);
            history.stopAt(Math.max(earliest, merge.earliestOfUse()));
        }
    }

    /** The latest time that each row's match may have. */
    private long[] pointsOf(long[] times, int size) {
        long gap = setup.reach.strict() ? 1 : 0;
        long limit = setup.right.bounds().to();
        long[] points = pointBuffer.longs(size);
        for (int row = 0; row < size; row++) {
            points[row] = Math.min(Math.max(times[row], Long.MIN_VALUE + gap) - gap, limit);
        }
        return points;
    }

    private long earliestMatch(long time) {
        long tolerance = setup.reach.toleranceNanos();
        long from = setup.right.bounds().from();
        return tolerance == TimeMatch.Last.ANY_AGE ? from : Math.max(from, Nanos.saturatedAdd(time, -tolerance));
    }

    private static int endOfKey(FlatVector keys, int from, int size) {
        int to = from + 1;
        if (keys instanceof SymbolVector coded) {
            int[] codes = coded.codes();
            while (to < size && codes[to] == codes[from]) {
                to++;
            }
        } else {
            while (to < size && Objects.equals(keys.get(to), keys.get(from))) {
                to++;
            }
        }
        return to;
    }

    /** A NULL stands alone. */
    private static int endOfAscent(LongVector times, int from, int limit) {
        long[] values = times.values();
        int to = from + 1;
        while (to < limit && values[to - 1] <= values[to] && !times.isNull(to) && !times.isNull(from)) {
            to++;
        }
        return to;
    }

    @Override
    public void close() {
        rightRows.close();
        super.close();
    }
}
