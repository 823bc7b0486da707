package io.kdb.sql.function;

import io.kdb.sql.expr.Operation.Kernel;
import io.kdb.store.column.DataType;
import io.kdb.store.column.TextVector;
import io.kdb.store.column.Vector;
import io.kdb.store.column.VectorBuffer;
import java.time.ZoneOffset;

/** LIKE and ILIKE. Stored texts are matched as their bytes where the pattern is constant and plain, and else row by row. */
final class LikeKernel implements Kernel {
    private final boolean anyCase;
    private final Row row = new Row(ZoneOffset.UTC);
    private final RowKernel byRow;
    private final VectorBuffer buffer = new VectorBuffer();

    LikeKernel(boolean anyCase) {
        this.anyCase = anyCase;
        byRow = new RowKernel(
                DataType.BOOLEAN, ZoneOffset.UTC, true, each -> patternOf(each).matches(each.text(0)));
    }

    @Override
    public Vector apply(Vector[] arguments, int size) {
        if (arguments[0] instanceof TextVector texts
                && NullMarks.isScalar(arguments[1])
                && NullMarks.isScalar(arguments[2])) {
            row.moveTo(arguments, 0);
            if (patternOf(row).literal() instanceof LiteralPattern literal) {
                return literal.test(texts, size, true, buffer);
            }
        }
        return byRow.apply(arguments, size);
    }

    private LikePattern patternOf(Row call) {
        return call.prepared(
                call.text(1), call.text(2), (pattern, escape) -> new LikePattern(pattern, escape, anyCase));
    }
}
