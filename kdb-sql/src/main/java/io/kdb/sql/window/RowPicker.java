package io.kdb.sql.window;

import io.kdb.store.column.DataType;
import io.kdb.store.column.DoubleVector;
import io.kdb.store.column.FlatVector;
import io.kdb.store.column.LongVector;
import io.kdb.store.column.ObjectVector;
import io.kdb.store.column.SymbolTable;
import io.kdb.store.column.SymbolVector;
import io.kdb.store.column.Values;
import io.kdb.store.column.VectorBuffer;
import io.kdb.store.column.VectorBuilder;
import org.agrona.collections.LongArrayQueue;
import org.jspecify.annotations.Nullable;

/** Copies the argument from one row of each frame. */
final class RowPicker implements FrameKernel {
    private static final long NONE = -1;

    private final WindowOperation.NthValue nth;
    private final DataType type;
    private final VectorBuffer buffer = new VectorBuffer();
    private final VectorBuffer picks = new VectorBuffer();

    /** Where NULLs are skipped: the positions of the first or last values of the frame, up to the wanted one. */
    private final LongArrayQueue values = new LongArrayQueue(NONE);

    private long newestValue;
    private long examined;

    /** The last result. A frame that is unbounded before goes on picking its row after that is no longer held. */
    private @Nullable Object latest;

    RowPicker(WindowOperation.NthValue nth, DataType type) {
        this.nth = nth;
        this.type = type;
    }

    @Override
    public FlatVector compute(Frames frames, FlatVector[] arguments) {
        int count = frames.count();
        int[] rows = picks.codes(count);
        boolean[] missing = picks.nulls(count);
        int repeats = 0;
        for (int row = 0; row < count; row++) {
            long pick = nth.skipNulls()
                    ? pickValue(frames, row, arguments[0])
                    : pickRow(frames.start(row), frames.end(row));
            missing[row] = pick == NONE;
            repeats += pick != NONE && pick < frames.base() ? 1 : 0;
            rows[row] = frames.index(Math.max(pick, frames.base()));
        }
        FlatVector result = arguments[0].gather(rows, count, buffer);
        if (Values.marksIfAny(missing, count) != null) {
            result = withNulls(result, missing, count);
        }
        if (repeats > 0) {
            VectorBuilder patched = VectorBuilder.of(type);
            patched.repeat(latest, repeats);
            patched.append(result, repeats, count);
            result = patched.build();
        }
        latest = result.get(count - 1);
        return result;
    }

    @Override
    public FrameKernel copy() {
        RowPicker copy = new RowPicker(nth, type);
        copy.newestValue = newestValue;
        copy.examined = examined;
        copy.latest = latest;
        values.forEachLong(copy.values::addLong);
        return copy;
    }

    @Override
    public long oldestNeeded() {
        return nth.fromEnd() && nth.place() > 1 && !values.isEmpty() ? values.peekLong() : Long.MAX_VALUE;
    }

    private long pickRow(long start, long end) {
        if (end - start < nth.place()) {
            return NONE;
        }
        return nth.fromEnd() ? end - nth.place() : start + nth.place() - 1;
    }

    private long pickValue(Frames frames, int row, FlatVector column) {
        while (!values.isEmpty() && values.peekLong() < frames.start(row)) {
            values.pollLong();
        }
        examined = Math.max(examined, frames.start(row));
        for (; examined < frames.end(row) && (nth.fromEnd() || values.size() < nth.place()); examined++) {
            if (!column.isNull(frames.index(examined))) {
                values.addLong(examined);
                newestValue = examined;
            }
            if (values.size() > nth.place()) {
                values.pollLong();
            }
        }
        if (values.size() < nth.place()) {
            return NONE;
        }
        return nth.fromEnd() ? values.peekLong() : newestValue;
    }

    /** Makes the marked rows NULL, in arrays that are this kernel's own. */
    private static FlatVector withNulls(FlatVector own, boolean[] marks, int count) {
        for (int row = 0; row < count; row++) {
            marks[row] |= own.isNull(row);
            if (marks[row] && own instanceof SymbolVector coded) {
                coded.codes()[row] = SymbolTable.NULL_CODE;
            } else if (marks[row] && own instanceof ObjectVector objects) {
                objects.values()[row] = null;
            }
        }
        return switch (own) {
            case LongVector longs -> new LongVector(longs.values(), marks);
            case DoubleVector doubles -> new DoubleVector(doubles.values(), marks);
            case SymbolVector _, ObjectVector _ -> own;
        };
    }
}
