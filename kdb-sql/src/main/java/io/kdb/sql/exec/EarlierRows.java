package io.kdb.sql.exec;

import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Exprs;
import io.kdb.sql.expr.Literal;
import io.kdb.sql.expr.Variable;
import io.kdb.sql.group.Grouper;
import io.kdb.sql.plan.LookBack;
import io.kdb.sql.plan.Plan;
import io.kdb.sql.plan.Plans;
import io.kdb.sql.plan.ScanBounds;
import io.kdb.sql.rule.TimeRanges;
import io.kdb.sql.sort.RowOrder;
import io.kdb.sql.time.Nanos;
import io.kdb.sql.window.LastValues;
import io.kdb.store.column.Batch;
import io.kdb.store.column.BatchBuilder;
import io.kdb.store.column.BatchCursor;
import io.kdb.store.column.DataType;
import io.kdb.store.column.Vector;
import io.kdb.store.column.VectorBuffer;
import io.kdb.store.table.PartitionInfo;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.agrona.collections.IntArrayList;

/**
 * Finds each partition's last row in a {@link LookBack}. It reads back in spans of time that double, and asks in each
 * only for the key values of the partitions that are still missing.
 */
final class EarlierRows {
    private static final long LEAST_SPAN_NANOS = Nanos.DAY / 24;
    private static final int FEW_VALUES = 16;

    /** Each part of a scan takes in the whole list, so a longer one would cost more than the rows that it spares. */
    private static final int MOST_VALUES = Batch.MAX_ROWS;

    private final Plan.Window window;
    private final LookBack lookBack;
    private final QueryContext context;
    private final Variable time;
    private final List<Variable> layout;
    private final int[] keyColumns;
    private final VectorBuffer[] buffers;
    private final int[] picked = new int[Batch.MAX_ROWS];

    /** It numbers the other partitions that are met too, after the wanted ones, until they are many. */
    private final Grouper partitions;

    /** For each wanted partition, whether it has had a row, and the latest time of one. */
    private final boolean[] found;

    private final long[] latest;
    private int missing;

    /** The rows that were their partition's latest when they were read, and those partitions. */
    private final BatchBuilder candidates;

    private final IntArrayList partitionOfCandidate = new IntArrayList();

    private EarlierRows(Plan.Window window, LookBack lookBack, Grouper partitions, QueryContext context) {
        this.window = window;
        this.lookBack = lookBack;
        this.partitions = partitions;
        this.context = context;
        time = window.orderBy().getFirst().variable();
        layout = window.reads().stream().distinct().toList();
        keyColumns = window.partitionBy().stream().mapToInt(layout::indexOf).toArray();
        buffers = VectorBuffer.forColumns(layout.size());
        found = new boolean[partitions.size()];
        missing = found.length;
        latest = new long[partitions.size()];
        Arrays.fill(latest, Long.MIN_VALUE);
        candidates = new BatchBuilder(Exprs.types(layout));
    }

    /** The arguments of the window's lags in the last earlier row of each partition that has been numbered. */
    static LastValues find(Plan.Window window, LookBack lookBack, Grouper partitions, QueryContext context) {
        EarlierRows search = new EarlierRows(window, lookBack, partitions, context);
        try (Reservation memory = new Reservation(context)) {
            search.readBack(memory);
            return search.lastValues();
        }
    }

    private void readBack(Reservation memory) {
        long earliest = earliestStoredTime();
        long span = Math.max(LEAST_SPAN_NANOS, Clocks.longestBucketNanos(lookBack.rows()));
        long keyBytes = partitions.bytes();
        for (long end = lookBack.before(); end > Long.MIN_VALUE && missing > 0; ) {
            long start = Nanos.saturatedAdd(end, -span);
            start = start <= earliest ? Long.MIN_VALUE : start;
            Plan rows = TimeRanges.narrowed(lookBack.rows(), time, start, end - 1, missingKeys());
            Parts parts = context.measure(lookBack.rows(), new Planner(context).parts(rows, layout));
            // The latest part comes first, so that few candidates are overtaken. But in a union, the order of the
            // parts is all that decides between rows of equal times.
            Parts inTurn = hasUnion(rows) ? parts : parts.reversed();
            try (BatchCursor cursor = inTurn.gathered(context).open(0)) {
                for (Batch batch = cursor.next(); batch != null; batch = cursor.next()) {
                    consider(batch);
                    memory.resize(candidates.bytes() + partitions.bytes() - keyBytes);
                }
            }
            end = start;
            span = Nanos.saturatedAdd(span, span);
        }
    }

    private static boolean hasUnion(Plan plan) {
        return plan instanceof Plan.Union || Plans.inputs(plan).stream().anyMatch(EarlierRows::hasUnion);
    }

    private long earliestStoredTime() {
        return Plans.scans(lookBack.rows()).stream()
                .filter(scan -> scan.table().schema().isTimeSeries())
                .flatMap(scan -> ScanBounds.of(scan).partitions(scan.table()).stream())
                .mapToLong(PartitionInfo::minTime)
                .min()
                .orElse(Long.MAX_VALUE);
    }

    /** For each key, a list of its values in the missing partitions. A list cannot ask for NULL. */
    private List<Expr> missingKeys() {
        List<Expr> conditions = new ArrayList<>();
        for (int column = 0; column < keyColumns.length; column++) {
            Variable key = window.partitionBy().get(column);
            if (key.type().isText() || key.type().form() == DataType.Form.LONG) {
                List<Literal> values = missingValues(column, key.type());
                if (values.size() <= MOST_VALUES
                        && isWorthTesting(values)
                        && values.stream().allMatch(value -> value.value() != null)) {
                    conditions.add(new Expr.In(key, values));
                }
            }
        }
        return conditions;
    }

    /** A symbol is tested once for each code. Numbers are tested row by row, which pays only if many rows fail. */
    private boolean isWorthTesting(List<Literal> values) {
        return values.getFirst().type().isText() || values.size() <= FEW_VALUES || metManyOthers();
    }

    private boolean metManyOthers() {
        return partitions.size() > 2L * found.length;
    }

    private boolean isWanted(int partition) {
        return partition >= 0 && partition < found.length;
    }

    private List<Literal> missingValues(int column, DataType type) {
        Grouper distinct = new Grouper(List.of(type), 0);
        VectorBuffer all = new VectorBuffer();
        VectorBuffer gathered = new VectorBuffer();
        for (int from = 0; from < found.length; from += Batch.MAX_ROWS) {
            int size = Math.min(Batch.MAX_ROWS, found.length - from);
            int count = 0;
            for (int i = 0; i < size; i++) {
                picked[count] = i;
                count += found[from + i] ? 0 : 1;
            }
            if (count > 0) {
                Vector values = partitions.keys(column, from, size, all).gather(picked, count, gathered);
                distinct.group(new Vector[] {values}, count);
            }
        }
        Vector values = distinct.keys(0, 0, distinct.size(), all);
        return IntStream.range(0, distinct.size())
                .mapToObj(i -> new Literal(values.get(i), type))
                .toList();
    }

    private void consider(Batch batch) {
        int size = batch.size();
        Vector[] keys = batch.project(keyColumns).columns();
        int[] partition = metManyOthers()
                ? partitions.find(keys, size)
                : partitions.group(keys, size).groups();
        long[] times = batch.column(layout.indexOf(time)).longs(size).values();
        for (int row = 0; row < size; row++) {
            if (isWanted(partition[row])) {
                latest[partition[row]] = Math.max(latest[partition[row]], times[row]);
                missing -= found[partition[row]] ? 0 : 1;
                found[partition[row]] = true;
            }
        }
        int count = 0;
        for (int row = 0; row < size; row++) {
            if (isWanted(partition[row]) && times[row] == latest[partition[row]]) {
                picked[count++] = row;
                partitionOfCandidate.addInt(partition[row]);
            }
        }
        if (count > 0) {
            candidates.append(batch.gather(picked, count, buffers));
        }
    }

    /** Goes through the candidates in the window's order, so that each partition ends with its last. */
    private LastValues lastValues() {
        List<Expr> lagged = Lagger.argumentsOf(window);
        LastValues values = new LastValues(Exprs.types(lagged));
        if (candidates.size() == 0) {
            return values;
        }
        Projection arguments = new Projection(lagged, layout);
        Batch rows = candidates.build();
        int[] order = RowOrder.of(rows, Ordering.of(layout, window.fullOrder()).keys());
        int[] partition = new int[Batch.MAX_ROWS];
        for (int from = 0; from < rows.size(); from += Batch.MAX_ROWS) {
            context.checkCancelled();
            int count = Math.min(Batch.MAX_ROWS, rows.size() - from);
            for (int i = 0; i < count; i++) {
                picked[i] = order[from + i];
                partition[i] = partitionOfCandidate.getInt(picked[i]);
            }
            values.shift(partition, new Batch(count, arguments.evaluate(rows.gather(picked, count, buffers))));
        }
        return values;
    }
}
