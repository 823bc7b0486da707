package io.kdb.server.arrow;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.kdb.sql.columnar.Times;
import io.kdb.sql.function.ArrayValue;
import io.kdb.sql.function.Decimals;
import io.kdb.sql.function.ValueText;
import io.kdb.sql.time.Interval;
import io.kdb.store.column.DataType;
import io.kdb.store.column.FlatVector;
import io.kdb.store.column.VectorBuilder;
import java.math.BigDecimal;
import java.util.List;
import java.util.Objects;
import org.apache.arrow.vector.BigIntVector;
import org.apache.arrow.vector.BitVector;
import org.apache.arrow.vector.DateDayVector;
import org.apache.arrow.vector.DecimalVector;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.Float8Vector;
import org.apache.arrow.vector.IntVector;
import org.apache.arrow.vector.IntervalMonthDayNanoVector;
import org.apache.arrow.vector.TimeStampVector;
import org.apache.arrow.vector.VarCharVector;
import org.apache.arrow.vector.complex.ListVector;
import org.apache.arrow.vector.types.DateUnit;
import org.apache.arrow.vector.types.FloatingPointPrecision;
import org.apache.arrow.vector.types.IntervalUnit;
import org.apache.arrow.vector.types.TimeUnit;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.FieldType;

/** One column in Arrow's terms. */
record ArrowColumn(String name, DataType type, Times times) {
    private static final int DECIMAL_BITS = 128;

    /** Copies a value that is not NULL. */
    private interface Copier {
        void copy(int row, int target);
    }

    Field field() {
        return fieldNamed(name);
    }

    /** Copies rows into an Arrow vector, whose places are NULL until they are set. */
    void append(FlatVector source, int rows, FieldVector vector, int firstTarget) {
        Copier copier = copier(source, vector);
        for (int row = 0; row < rows; row++) {
            if (!source.isNull(row)) {
                copier.copy(row, firstTarget + row);
            }
        }
    }

    private Field fieldNamed(String fieldName) {
        List<Field> children = type.isArray() ? List.of(elements().fieldNamed("item")) : List.of();
        return new Field(fieldName, FieldType.nullable(arrowType()), children);
    }

    private ArrowColumn elements() {
        return new ArrowColumn(name, type.element(), times);
    }

    private ArrowType arrowType() {
        return switch (type.kind()) {
            case BOOLEAN -> ArrowType.Bool.INSTANCE;
            case INT -> new ArrowType.Int(Integer.SIZE, true);
            case LONG -> new ArrowType.Int(Long.SIZE, true);
            case DOUBLE -> new ArrowType.FloatingPoint(FloatingPointPrecision.DOUBLE);
            case DECIMAL -> new ArrowType.Decimal(type.precision(), type.scale(), DECIMAL_BITS);
            case TIMESTAMP ->
                new ArrowType.Timestamp(times == Times.NANOS ? TimeUnit.NANOSECOND : TimeUnit.MICROSECOND, "UTC");
            case DATE -> new ArrowType.Date(DateUnit.DAY);
            case INTERVAL -> new ArrowType.Interval(IntervalUnit.MONTH_DAY_NANO);
            case ARRAY -> ArrowType.List.INSTANCE;
            case STRING, SYMBOL, RECORD, OBJECT_ID, NULL -> ArrowType.Utf8.INSTANCE;
        };
    }

    private Copier copier(FlatVector from, FieldVector vector) {
        return switch (vector) {
            case BitVector to -> (row, at) -> to.setSafe(at, (int) from.getLong(row));
            case IntVector to -> (row, at) -> to.setSafe(at, (int) from.getLong(row));
            case BigIntVector to -> (row, at) -> to.setSafe(at, from.getLong(row));
            case Float8Vector to -> (row, at) -> to.setSafe(at, from.getDouble(row));
            case DecimalVector to -> (row, at) -> to.setSafe(at, Decimals.fit((BigDecimal) value(from, row), type));
            case TimeStampVector to -> (row, at) -> to.setSafe(at, times.convert(from.getLong(row), name));
            case DateDayVector to -> (row, at) -> to.setSafe(at, Times.convertDate(from.getLong(row), name));
            case IntervalMonthDayNanoVector to -> (row, at) -> put((Interval) value(from, row), to, at);
            case ListVector to -> (row, at) -> put((ArrayValue) value(from, row), to, at);
            case VarCharVector to ->
                (row, at) ->
                        to.setSafe(at, ValueText.format(from.get(row), type).getBytes(UTF_8));
            default -> throw new IllegalStateException("no column is a " + vector.getMinorType());
        };
    }

    private static Object value(FlatVector from, int row) {
        return Objects.requireNonNull(from.get(row));
    }

    private static void put(Interval interval, IntervalMonthDayNanoVector vector, int target) {
        vector.setSafe(target, interval.months(), interval.days(), interval.nanos());
    }

    private void put(ArrayValue array, ListVector vector, int target) {
        VectorBuilder values = VectorBuilder.of(type.element());
        array.elements().forEach(values::appendValue);
        elements().append(values.build(), array.size(), vector.getDataVector(), vector.startNewValue(target));
        vector.endValue(target, array.size());
    }
}
