package io.kdb.sql.function;

import io.kdb.store.column.Vector;
import io.kdb.store.column.VectorBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The marks for NULL of a kernel's result. */
final class NullMarks {
    private NullMarks() {}

    /** The rows that are NULL in either operand. An operand's own marks are shared where they are the only ones. */
    static boolean @Nullable [] union(
            boolean @Nullable [] left, boolean @Nullable [] right, int size, VectorBuffer buffer) {
        if (left == null || right == null) {
            return left == null ? right : left;
        }
        boolean[] out = buffer.nulls(size);
        for (int i = 0; i < size; i++) {
            out[i] = left[i] || right[i];
        }
        return out;
    }

    /** The same marks in an array of the buffer, to which more may be added. */
    static boolean[] writable(boolean @Nullable [] nulls, int size, VectorBuffer buffer) {
        boolean[] out = buffer.nulls(size);
        if (nulls == null) {
            Arrays.fill(out, 0, size, false);
        } else {
            System.arraycopy(nulls, 0, out, 0, size);
        }
        return out;
    }

    /** Whether an operand is one value for all rows, and that is not NULL. */
    static boolean isScalar(Vector operand) {
        return operand.isConstant() && !operand.isNull(0);
    }
}
