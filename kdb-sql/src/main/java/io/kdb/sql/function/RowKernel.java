package io.kdb.sql.function;

import io.kdb.sql.budget.Allowance;
import io.kdb.sql.error.SqlException;
import io.kdb.sql.error.SqlState;
import io.kdb.sql.expr.Operation.Kernel;
import io.kdb.store.column.DataType;
import io.kdb.store.column.DoubleVector;
import io.kdb.store.column.LongVector;
import io.kdb.store.column.ObjectVector;
import io.kdb.store.column.PackedVector;
import io.kdb.store.column.TextVector;
import io.kdb.store.column.Vector;
import io.kdb.store.column.VectorBuffer;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Runs a function that is written for one row. It boxes each result, so the hot functions have loops of their own. */
public final class RowKernel implements Kernel {
    /** How many characters are read between two looks at whether the statement is to stop. */
    private static final int CHARS_BETWEEN_CHECKS = 1 << 16;

    private static final int ELEMENT_BYTES = 48;

    private final DataType type;
    private final boolean strict;
    private final Body body;
    private final Object site;
    private final Row row;
    private final VectorBuffer buffer = new VectorBuffer();

    /** A function of one row. A number of any class, or a Boolean, is converted to the form of the result's type. */
    @FunctionalInterface
    public interface Body {
        @Nullable
        Object apply(Row row);
    }

    /** A strict function gives NULL where any argument is NULL, without its body being asked. */
    RowKernel(DataType type, ZoneId zone, boolean strict, Body body) {
        this(type, zone, strict, body, body);
    }

    /** Kernels of one site follow each other on a thread, so the results of only the last count as held. */
    RowKernel(DataType type, ZoneId zone, boolean strict, Body body, Object site) {
        this.site = site;
        this.type = type;
        this.strict = strict;
        this.body = body;
        this.row = new Row(zone);
    }

    @Override
    public Vector apply(Vector[] arguments, int size) {
        Vector[] decoded = new Vector[arguments.length];
        Arrays.setAll(
                decoded,
                i -> arguments[i] instanceof PackedVector || arguments[i] instanceof TextVector
                        ? arguments[i].flat(size)
                        : arguments[i]);
        @Nullable Object[] results = buffer.objects(size);
        Vector[] nullable = strict ? thoseWithNulls(decoded) : new Vector[0];
        long bytes = 0;
        long held = 0;
        try {
            for (int i = 0; i < size; i++) {
                row.moveTo(decoded, i);
                results[i] = anyNull(nullable, i) ? null : body.apply(row);
                bytes += bytesOf(results[i]);
                if (bytes > held + Allowance.STEP_BYTES) {
                    held = bytes;
                    Allowance.current().hold(site, held);
                }
                if (row.hasRead(CHARS_BETWEEN_CHECKS)) {
                    Allowance.current().checkCancelled();
                }
            }
        } catch (ArithmeticException e) {
            throw Failures.outOfRange(type).causedBy(e);
        } catch (DateTimeException e) {
            throw new SqlException(SqlState.DATETIME_FIELD_OVERFLOW, "not a valid date or time: " + e.getMessage())
                    .causedBy(e);
        }
        return switch (type.form()) {
            case LONG -> new LongVector(unboxLongs(results, size), nulls(results, size));
            case DOUBLE -> new DoubleVector(unboxDoubles(results, size), nulls(results, size));
            case TEXT, OBJECT -> new ObjectVector(results);
        };
    }

    /** The memory of a value whose size has no small bound. */
    private static long bytesOf(@Nullable Object value) {
        if (value instanceof ArrayValue array) {
            return array.elements().stream()
                    .mapToLong(element -> ELEMENT_BYTES + bytesOf(element))
                    .sum();
        }
        return value instanceof String text ? 2L * text.length() : 0;
    }

    private static Vector[] thoseWithNulls(Vector[] arguments) {
        Vector[] found = new Vector[arguments.length];
        int count = 0;
        for (Vector argument : arguments) {
            if (!argument.isFreeOfNulls()) {
                found[count++] = argument;
            }
        }
        return Arrays.copyOf(found, count);
    }

    private static boolean anyNull(Vector[] arguments, int index) {
        for (Vector argument : arguments) {
            if (argument.isNull(index)) {
                return true;
            }
        }
        return false;
    }

    private long[] unboxLongs(@Nullable Object[] results, int size) {
        long[] out = buffer.longs(size);
        for (int i = 0; i < size; i++) {
            out[i] = results[i] instanceof Number number ? number.longValue() : Boolean.TRUE.equals(results[i]) ? 1 : 0;
        }
        return out;
    }

    private double[] unboxDoubles(@Nullable Object[] results, int size) {
        double[] out = buffer.doubles(size);
        for (int i = 0; i < size; i++) {
            out[i] = results[i] instanceof Number number ? number.doubleValue() : 0;
        }
        return out;
    }

    private boolean @Nullable [] nulls(@Nullable Object[] results, int size) {
        boolean[] nulls = buffer.nulls(size);
        boolean any = false;
        for (int i = 0; i < size; i++) {
            nulls[i] = results[i] == null;
            any |= nulls[i];
        }
        return any ? nulls : null;
    }
}
