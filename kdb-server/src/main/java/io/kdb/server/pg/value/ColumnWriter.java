package io.kdb.server.pg.value;

import io.kdb.server.pg.wire.Bytes;
import io.kdb.server.pg.wire.Message;
import io.kdb.sql.catalog.PgType;
import io.kdb.sql.function.ArrayText;
import io.kdb.sql.function.ArrayValue;
import io.kdb.sql.function.ValueText;
import io.kdb.sql.time.Interval;
import io.kdb.sql.time.Nanos;
import io.kdb.store.column.DataType;
import io.kdb.store.column.DoubleVector;
import io.kdb.store.column.FlatVector;
import io.kdb.store.column.LongVector;
import io.kdb.store.column.Vector;
import io.kdb.store.column.VectorBuilder;
import java.math.BigDecimal;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Writes one column's values straight from a batch's arrays. Only decimals, intervals and arrays allocate. */
final class ColumnWriter {
    private final DataType type;
    private final Format format;
    private final ZoneId zone;
    private final long stepNanos;
    private final TimeText times;
    private final DoubleText numbers = new DoubleText();

    private long[] longs = {};
    private double[] doubles = {};
    private boolean @Nullable [] nulls;

    /** The column, if it holds neither longs nor doubles. */
    private @Nullable FlatVector objects;

    ColumnWriter(DataType type, Format format, ZoneId zone) {
        this.type = type;
        this.format = format;
        this.zone = zone;
        stepNanos = format == Format.EXACT_TEXT ? 1 : Nanos.MICROSECOND;
        times = new TimeText(zone);
    }

    /** Moves on to the column of the next batch. */
    void load(Vector column, int size) {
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

    boolean isNull(int row) {
        return objects != null ? objects.isNull(row) : nulls != null && nulls[row];
    }

    /** Writes a value behind its length, which is -1 for NULL. */
    void writeField(int row, Bytes out) {
        if (isNull(row)) {
            out.int32(-1);
            return;
        }
        int mark = out.openLength();
        write(row, out);
        out.closeLength(mark, 0);
    }

    /** Writes a value that is not NULL. */
    void write(int row, Bytes out) {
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
            case ARRAY -> writeBinaryArray((ArrayValue) object(row), out);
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
            case ARRAY -> writeTextArray((ArrayValue) object(row), out);
            default -> out.text(ValueText.format(object(row), type));
        }
    }

    private void writeBinaryArray(ArrayValue array, Bytes out) {
        if (type.isVector()) {
            BinaryArrays.writeVector(array, PgType.of(type), out);
            return;
        }
        BinaryArrays.writeHeading(array, PgType.of(type.element()), out);
        ColumnWriter elements = elementsOf(array);
        for (int i = 0; i < array.size(); i++) {
            elements.writeField(i, out);
        }
    }

    /** An array that was made from a vector starts at 0, and so is written with its subscripts. */
    private void writeTextArray(ArrayValue array, Bytes out) {
        if (type.isVector()) {
            out.text(ValueText.format(array, type));
            return;
        }
        if (array.lower() != 1 && array.size() > 0) {
            out.text("[" + array.lower() + ":" + (array.lower() + array.size() - 1) + "]=");
        }
        ColumnWriter elements = elementsOf(array);
        List<@Nullable String> texts = new ArrayList<>();
        int start = out.size();
        for (int i = 0; i < array.size(); i++) {
            if (elements.isNull(i)) {
                texts.add(null);
            } else {
                elements.write(i, out);
                texts.add(Message.decode(out.array(), start, out.size() - start));
                out.truncate(start);
            }
        }
        out.text(ArrayText.format(ArrayValue.of(texts), String.class::cast));
    }

    private ColumnWriter elementsOf(ArrayValue array) {
        VectorBuilder values = VectorBuilder.of(type.element());
        array.elements().forEach(values::appendValue);
        ColumnWriter elements = new ColumnWriter(type.element(), format, zone);
        elements.load(values.build(), array.size());
        return elements;
    }

    private Object object(int row) {
        return Objects.requireNonNull(Objects.requireNonNull(objects).get(row));
    }
}
