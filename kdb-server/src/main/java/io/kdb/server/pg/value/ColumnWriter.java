package io.kdb.server.pg.value;

import io.kdb.server.pg.wire.Bytes;
import io.kdb.sql.function.ValueText;
import io.kdb.sql.time.Interval;
import io.kdb.sql.time.Nanos;
import io.kdb.store.column.DataType;
import io.kdb.store.column.DoubleVector;
import io.kdb.store.column.FlatVector;
import io.kdb.store.column.LongVector;
import io.kdb.store.column.Vector;
import java.math.BigDecimal;
import java.time.ZoneId;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Writes one column's values straight from a batch's arrays. Only decimals and intervals allocate. */
public final class ColumnWriter {
    private final DataType type;
    private final Format format;
    private final long stepNanos;
    private final TimeText times;
    private final DoubleText numbers = new DoubleText();

    private long[] longs = {};
    private double[] doubles = {};
    private boolean @Nullable [] nulls;

    /** The column, if it holds neither longs nor doubles. */
    private @Nullable FlatVector objects;

    public ColumnWriter(DataType type, Format format, ZoneId zone) {
        this.type = type;
        this.format = format;
        stepNanos = format == Format.EXACT_TEXT ? 1 : Nanos.MICROSECOND;
        times = new TimeText(zone);
    }

    /** Moves on to the column of the next batch. */
    public void load(Vector column, int size) {
        FlatVector flat = column.flat(size);
        objects = null;
        switch (flat) {
            case LongVector(long[] values, boolean[] marks) -> {
                longs = values;
                nulls = marks;
            }
            case DoubleVector(double[] values, boolean[] marks) -> {
                doubles = values;
                nulls = marks;
            }
            default -> objects = flat;
        }
    }

    public boolean isNull(int row) {
        return objects != null ? objects.isNull(row) : nulls != null && nulls[row];
    }

    /** Writes a value behind its length, which is -1 for NULL. */
    public void writeField(int row, Bytes out) {
        if (isNull(row)) {
            out.int32(-1);
            return;
        }
        int mark = out.openLength();
        write(row, out);
        out.closeLength(mark, 0);
    }

    /** Writes a value that is not NULL. */
    public void write(int row, Bytes out) {
        if (format == Format.BINARY) {
            writeBinary(row, out);
        } else {
            writeText(row, out);
        }
    }

    private void writeBinary(int row, Bytes out) {
        switch (type.kind()) {
            case BOOLEAN -> out.int8((int) longs[row]);
            case INT -> out.int32((int) longs[row]);
            case LONG -> out.int64(longs[row]);
            case DOUBLE -> out.int64(Double.doubleToLongBits(doubles[row]));
            case TIMESTAMP -> out.int64(Epoch.micros(longs[row]));
            case DATE -> out.int32(Math.toIntExact(longs[row] - Epoch.DAYS));
            case DECIMAL -> Numerics.write((BigDecimal) object(row), out);
            case INTERVAL -> {
                Interval span = (Interval) object(row);
                out.int64(span.nanos() / Nanos.MICROSECOND).int32(span.days()).int32(span.months());
            }
            default -> writeText(row, out);
        }
    }

    private void writeText(int row, Bytes out) {
        switch (type.kind()) {
            case BOOLEAN -> out.int8(longs[row] != 0 ? 't' : 'f');
            case INT, LONG -> out.decimal(longs[row]);
            case DOUBLE -> numbers.write(doubles[row], out);
            case TIMESTAMP -> times.writeTime(longs[row], stepNanos, out);
            case DATE -> times.writeDate(longs[row], out);
            case STRING, SYMBOL -> out.text((String) object(row));
            case INTERVAL -> {
                Interval span = (Interval) object(row);
                out.text(new Interval(span.months(), span.days(), span.nanos() / stepNanos * stepNanos).toString());
            }
            default -> out.text(ValueText.format(object(row), type));
        }
    }

    private Object object(int row) {
        return Objects.requireNonNull(Objects.requireNonNull(objects).get(row));
    }
}
