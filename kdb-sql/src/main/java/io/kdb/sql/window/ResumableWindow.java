package io.kdb.sql.window;

import io.kdb.sql.expr.Expr;
import io.kdb.sql.expr.Exprs;
import io.kdb.sql.expr.Literal;
import io.kdb.sql.expr.Variable;
import io.kdb.sql.sort.RowOrder;
import io.kdb.store.column.Batch;
import io.kdb.store.column.BatchBuilder;
import io.kdb.store.column.DataType;
import io.kdb.store.column.LongVector;
import io.kdb.store.column.Vector;
import io.kdb.store.column.VectorBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Computes a window's calls for one run of a partition's rows at a time, from the state that the run before has left. It
 * drives the same {@link WindowStream} as a query does, and so gives the same values however the runs are cut.
 */
public final class ResumableWindow {
    private final WindowStream stream;
    private final List<Expr> inputs;
    private final int heldCount;
    private final int[] orderColumns;
    private final int[] positionColumns;
    private final VectorBuffer[] buffers;

    /** @param keys how each of the {@code order} columns is sorted, with its place among them */
    public ResumableWindow(
            List<WindowCall> calls, List<Variable> order, List<RowOrder.Key> keys, Runnable checkCancelled) {
        WindowLayout layout = new WindowLayout(calls, List.of(), order);
        List<Expr> held = layout.held();
        stream = new WindowStream(layout, order, new int[0], keys, checkCancelled);
        Map<Variable, Expr> anyPosition = Map.of(WindowCall.POSITION, new Literal(0L, DataType.LONG));
        inputs = Stream.<Expr>concat(held.stream().map(value -> Exprs.substitute(value, anyPosition)), order.stream())
                .toList();
        heldCount = held.size();
        orderColumns = IntStream.range(heldCount, inputs.size()).toArray();
        positionColumns = IntStream.range(0, heldCount)
                .filter(column -> readsPosition(held.get(column)))
                .toArray();
        buffers = VectorBuffer.forColumns(inputs.size());
    }

    /** Whether a call reads no later row, and what it needs of the earlier ones does not grow with their number. */
    public static boolean suits(WindowCall call) {
        return !call.frame().readsLaterRows()
                && call.arguments().stream()
                        .allMatch(argument -> argument.equals(WindowCall.POSITION) || !readsPosition(argument))
                && (!call.frame().isUnboundedBefore()
                        || WindowLayout.kernel(call, () -> {}).copy() != null);
    }

    /** The values to compute from each row. */
    public List<Expr> inputs() {
        return inputs;
    }

    /**
     * Appends the calls' results for some rows, and returns the state after them.
     *
     * @param state absent at the start of the partition
     * @param rows with the {@link #inputs} first; those from {@code from} to just before {@code to} are the partition's
     *     next, in order, and tie with none outside
     */
    public WindowState advance(@Nullable WindowState state, Batch rows, int from, int to, BatchBuilder results) {
        stream.resume(state);
        Batch source = new Batch(rows.size(), Arrays.copyOf(rows.columns(), inputs.size()));
        long firstPosition = state == null ? 0 : state.rows();
        for (int row = from; row < to; row += Batch.MAX_ROWS) {
            Batch some = source.slice(row, Math.min(Batch.MAX_ROWS, to - row), buffers);
            Vector[] values = Arrays.copyOf(some.columns(), heldCount);
            for (int column : positionColumns) {
                long position = firstPosition + row - from;
                values[column] = new LongVector(
                        LongStream.range(position, position + some.size()).toArray());
            }
            stream.add(some.project(orderColumns), values);
            drain(results);
        }
        stream.finish();
        drain(results);
        return stream.save();
    }

    private void drain(BatchBuilder results) {
        for (Batch ready = stream.poll(); ready != null; ready = stream.poll()) {
            results.append(ready);
        }
    }

    private static boolean readsPosition(Expr value) {
        return Exprs.contains(value, WindowCall.POSITION::equals);
    }
}
