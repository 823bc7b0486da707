package io.kdb.sql.window;

import io.kdb.sql.expr.Exprs;
import io.kdb.sql.expr.Variable;
import io.kdb.sql.sort.RowOrder;
import io.kdb.store.column.Batch;
import io.kdb.store.column.BatchBuilder;
import io.kdb.store.column.DataType;
import io.kdb.store.column.FlatVector;
import io.kdb.store.column.LongVector;
import io.kdb.store.column.Vector;
import io.kdb.store.column.VectorBuffer;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Computes a window's calls over rows that come partition by partition, in the window's order. A row comes out as soon
 * as all its frames are known, and is let go once no frame can reach it, so only the look-back and the look-ahead are
 * ever held.
 */
public final class WindowStream {
    private final WindowLayout layout;
    private final Breaks partitions;
    private final Breaks peers;
    private final Map<Frame, Framer> framers = new LinkedHashMap<>();
    private final List<Column> columns = new ArrayList<>();
    private final VectorBuffer[] buffers;
    private final VectorBuffer peerNumbers = new VectorBuffer();
    private final List<DataType> types;
    private final Runnable checkCancelled;
    private final BatchBuilder builder;
    private Batch held;
    private long peerNumber;

    // Positions in the stream.
    private long base;
    private long emitted;
    private long partitionStart;
    private long oldestNeeded;

    private record Column(FrameKernel kernel, int[] inputs, Frame frame, Framer framer) {}

    /**
     * Starts a stream.
     *
     * @param input the columns of the input's batches
     * @param order the window's ORDER BY, among those columns
     */
    public WindowStream(
            WindowLayout layout,
            List<Variable> input,
            int[] partitionColumns,
            List<RowOrder.Key> order,
            Runnable checkCancelled) {
        this.layout = layout;
        partitions = new Breaks(partitionColumns);
        peers = new Breaks(
                layout.needsPeers()
                        ? order.stream().mapToInt(RowOrder.Key::column).toArray()
                        : new int[0]);
        for (WindowCall call : layout.calls()) {
            Framer framer = framers.computeIfAbsent(call.frame(), frame -> switch (frame) {
                case Frame.Rows rows -> new Framer.OfRows(rows);
                case Frame.Range range ->
                    new Framer.OfRange(edge(range.start(), false, input, order), edge(range.end(), true, input, order));
            });
            int[] inputs =
                    WindowLayout.inputs(call).stream().mapToInt(layout::indexOf).toArray();
            columns.add(new Column(WindowLayout.kernel(call, checkCancelled), inputs, call.frame(), framer));
        }
        this.checkCancelled = checkCancelled;
        types = Exprs.types(layout.held());
        if (layout.needsPeers()) {
            types.add(DataType.LONG);
        }
        builder = new BatchBuilder(types);
        held = builder.build();
        buffers = VectorBuffer.forColumns(layout.passedCount());
    }

    /** Takes the next rows, with their values of {@link WindowLayout#held}. */
    public void add(Batch rows, Vector[] values) {
        discardUnneeded();
        long first = base + held.size();
        builder.append(new Batch(rows.size(), layout.needsPeers() ? withPeers(rows, values) : values));
        held = builder.build();
        int breaks = partitions.find(rows);
        for (Framer framer : framers.values()) {
            framer.reserve(held.size());
            long start = partitionStart;
            for (int i = 0; i < breaks; i++) {
                framer.extend(held, base, start, first + partitions.row(i), true);
                start = first + partitions.row(i);
            }
            framer.extend(held, base, start, first + rows.size(), false);
        }
        partitionStart = breaks == 0 ? partitionStart : first + partitions.row(breaks - 1);
    }

    /** Says that no more rows will come. */
    public void finish() {
        framers.values().forEach(framer -> framer.extend(held, base, partitionStart, base + held.size(), true));
    }

    /** The next rows that are ready, as the passed columns and then the results; {@code null} if none is. */
    public @Nullable Batch poll() {
        long ready = base + held.size();
        for (Column column : columns) {
            ready = Math.min(ready, column.framer.next);
        }
        int count = (int) Math.min(Batch.MAX_ROWS, ready - emitted);
        if (count == 0) {
            return null;
        }
        int from = (int) (emitted - base);
        Vector[] out = new Vector[buffers.length + columns.size()];
        for (int i = 0; i < buffers.length; i++) {
            out[i] = heldColumn(i).slice(from, count, buffers[i]);
        }
        emitted += count;
        oldestNeeded = emitted;
        for (int i = 0; i < columns.size(); i++) {
            out[buffers.length + i] = compute(columns.get(i), from, count);
        }
        return new Batch(count, out);
    }

    /** Where a stream of one partition stands once it is finished and all its rows have been polled. */
    WindowState save() {
        BatchBuilder needed = new BatchBuilder(types);
        needed.append(held, (int) (oldestNeeded - base), held.size());
        List<@Nullable FrameKernel> kernels = new ArrayList<>();
        columns.forEach(column -> kernels.add(column.kernel.copy()));
        return new WindowState(emitted, peerNumber, needed, kernels);
    }

    /**
     * Goes on with a saved partition, or starts one. The next row must not tie with the last. A kernel without a copy
     * starts anew, and finds all the rows of its moving frame held.
     */
    void resume(@Nullable WindowState state) {
        builder.discardFirst(builder.size());
        if (state != null) {
            builder.append(state.held());
        }
        held = builder.build();
        emitted = state == null ? 0 : state.rows();
        peerNumber = state == null ? 0 : state.peerNumber() + 1;
        base = emitted - held.size();
        oldestNeeded = base;
        framers.values().forEach(framer -> framer.resume(base, emitted));
        for (int i = 0; i < columns.size(); i++) {
            Column column = columns.get(i);
            FrameKernel kernel = state != null && state.kernel(i) instanceof FrameKernel saved
                    ? saved
                    : WindowLayout.kernel(layout.calls().get(i), checkCancelled);
            columns.set(i, new Column(kernel, column.inputs, column.frame, column.framer));
        }
    }

    /** About how much of the heap the stream takes. */
    public long bytes() {
        long bytes = builder.bytes();
        for (Framer framer : framers.values()) {
            bytes += framer.bytes();
        }
        for (Column column : columns) {
            bytes += column.kernel.bytes();
        }
        return bytes;
    }

    private FlatVector compute(Column column, int from, int count) {
        FlatVector[] arguments = new FlatVector[column.inputs.length];
        Arrays.setAll(arguments, i -> heldColumn(column.inputs[i]));
        Frames frames = new Frames(column.framer.starts, column.framer.ends, from, count, base);
        FlatVector result = column.kernel.compute(frames, arguments);
        long reach = column.frame.isUnboundedBefore() ? frames.end(count - 1) : frames.start(count - 1);
        oldestNeeded = Math.min(oldestNeeded, Math.min(reach, column.kernel.oldestNeeded()));
        return result;
    }

    /** Waits until half of the rows can go, so that no row is moved more than about once. */
    private void discardUnneeded() {
        int count = (int) (oldestNeeded - base);
        if (count > held.size() / 2) {
            builder.discardFirst(count);
            held = builder.build();
            framers.values().forEach(framer -> framer.discard(base, count));
            base = oldestNeeded;
        }
    }

    private Vector[] withPeers(Batch rows, Vector[] values) {
        long[] numbers = peerNumbers.longs(rows.size());
        int breaks = peers.find(rows);
        for (int row = 0, next = 0; row < rows.size(); row++) {
            if (next < breaks && peers.row(next) == row) {
                next++;
                peerNumber++;
            }
            numbers[row] = peerNumber;
        }
        Vector[] all = Arrays.copyOf(values, values.length + 1);
        all[values.length] = new LongVector(numbers);
        return all;
    }

    private FlatVector heldColumn(int index) {
        return (FlatVector) held.column(index);
    }

    private @Nullable RangeEdge edge(Frame.Edge edge, boolean isEnd, List<Variable> input, List<RowOrder.Key> order) {
        return switch (edge) {
            case Frame.Edge.Unbounded _ -> null;
            case Frame.Edge.Peers _ -> {
                RowOrder.Key numbers = new RowOrder.Key(layout.indexOf(WindowLayout.PEERS), false, false);
                yield new RangeEdge(numbers, new Frame.Edge.Offset(0L, false, ZoneOffset.UTC), isEnd);
            }
            case Frame.Edge.Offset offset -> {
                RowOrder.Key key = order.getFirst();
                int column = layout.indexOf(input.get(key.column()));
                yield new RangeEdge(new RowOrder.Key(column, key.descending(), key.nullsFirst()), offset, isEnd);
            }
        };
    }
}
